// Each cell holds a turned, lopsided pyramid with a slanting top, and the highest one shows.

struct Summit {
    height: f32,
    hash: u32,
}

// `offset` runs from the block's middle, in cells.
fn block_height(offset: vec2f, hash: u32, flatness: f32) -> f32 {
    let luck = signed_draws(next_draws(hash));
    let shape = signed_draws(next_draws(next_draws(hash)));
    let p = seen_along(offset, luck.xy * inverseSqrt(max(dot(luck.xy, luck.xy), 1e-12)));
    let across = abs(p.x + 0.3 * shape.x * p.y) + 0.25 * shape.y * p.x;
    let along = abs(p.y + 0.3 * shape.y * p.x) + 0.25 * shape.z * p.y;
    let sides = 0.85 + 0.15 * luck.z - max(across, 0.8 * along) * (0.9 + 0.3 * flatness);
    let top = 1.0 - flatness * (0.5 - 0.16 * luck.z) + 0.25 * dot(p, shape.zx);
    return min(sides, top);
}

fn summit(position: vec3f, octave: Octave, flatness: f32) -> Summit {
    let scatter = scatter_points(position, cells_of(octave.scale), octave.seed, 0.8, 0.0, 0u, 2.0);
    var best = Summit(-NO_DISTANCE, 0u);
    // unroll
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

fn base_octave(scale: vec3f, seed: u32) -> Octave {
    return first_octave(scale, seed, 0.0, 0.0, 0.0);
}

fn base_summit(position: vec3f, base_octave: Octave, flatness: f32) -> Summit {
    return summit(position, base_octave, saturate(flatness));
}

fn value(position: vec3f, base_octave: Octave, base_summit: Summit, flatness: f32, gain: f32, lacunarity: f32) -> f32 {
    var sum = base_summit.height;
    var weight = 1.0;
    var octave = base_octave;
    for (var i = 1; i < OCTAVES; i++) {
        octave = next_octave(octave, gain, lacunarity);
        sum += octave.amplitude * summit(position, octave, saturate(flatness)).height;
        weight += octave.amplitude;
    }
    return saturate(sum / weight);
}

fn id(base_summit: Summit) -> f32 {
    return id_of(base_summit.hash);
}
