// Each cell holds a turned, lopsided pyramid with a slanting top, and the highest one shows.

struct Summit {
    height: f32,
    hash: u32,
}

// `offset` runs from the block's middle, in cells. Draws are scaled where they meet a constant.
fn block_height(offset: vec2f, hash: u32, flatness: f32) -> f32 {
    let luck = draws(next_draws(hash));
    let shape = draws(next_draws(next_draws(hash)));
    let p = seen_along(offset, luck.xy) * inverseSqrt(max(dot(luck.xy, luck.xy), 1.0));
    let leans = p * (0.25 * DRAW_UNIT);
    let across = abs(p.x + 1.2 * shape.x * leans.y) + shape.y * leans.x;
    let along = abs(p.y + 1.2 * shape.y * leans.x) + shape.z * leans.y;
    let sides = 0.85 + (0.15 * DRAW_UNIT) * luck.z - max(across, 0.8 * along) * (0.9 + 0.3 * flatness);
    let top = 1.0 - 0.5 * flatness + (0.16 * DRAW_UNIT * flatness) * luck.z + dot(leans, shape.zx);
    return min(sides, top);
}

fn summit(position: vec3f, octave: Octave, flatness: f32) -> Summit {
    let scatter = scatter_points(position, cells_of(octave.scale), octave.seed, 0.8, 0.0, 0u, 2.0);
    var best = Summit(-NO_DISTANCE, 0u);
    for (var y = -1; y <= 1; y++) {
        // unroll
        for (var x = -1; x <= 1; x++) {
            let steps = vec3f(vec3i(x, y, 0));
            let hash = inner_cell_hash(scatter, steps);
            let offset = offset_to_point(scatter, steps, hash).xy;
            // Points outside these nine cells are at least 1.1 away, so a block must end by then.
            let height = min(block_height(offset, hash, flatness), 1.21 - dot(offset, offset));
            best = Summit(max(height, best.height), select(best.hash, hash, height > best.height));
        }
    }
    return Summit(max(best.height, 0.0), best.hash);
}

// The octaves' mean height, and the first one's block. One loop holds them all, which compiles sooner.
fn stack(position: vec3f, scale: vec3f, seed: u32, flatness: f32, gain: f32, lacunarity: f32) -> Summit {
    var octave = first_octave(scale, seed, 0.0, 0.0, 0.0);
    var sum = Summit(0.0, 0u);
    var weight = 0.0;
    for (var i = 0; i < select(1, OCTAVES, USES_VALUE); i++) {
        let layer = summit(position, octave, saturate(flatness));
        sum = Summit(sum.height + octave.amplitude * layer.height, select(sum.hash, layer.hash, i == 0));
        weight += octave.amplitude;
        octave = next_octave(octave, gain, lacunarity);
    }
    return Summit(sum.height / weight, sum.hash);
}

fn value(stack: Summit) -> f32 {
    return saturate(stack.height);
}

fn id(stack: Summit) -> f32 {
    return id_of(stack.hash);
}
