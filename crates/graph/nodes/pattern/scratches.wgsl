struct Scratch {
    depth: f32,
    hash: u32,
}

fn deepest(
    position: vec3f,
    count: f32,
    density: f32,
    size: f32,
    width: f32,
    rotation: f32,
    random_rotation: f32,
    bend: f32,
    variation: f32,
    seed: u32,
) -> Scratch {
    let cells = vec2f(repeats(count, 1.0));
    let at = grid_point(position, cells);
    let main_axis = turn(vec2f(1.0, 0.0), rotation);
    let stray = clamp(random_rotation / 360.0, -0.5, 0.5);
    let widest = clamp(0.5 * width, 1e-6, 0.25);
    // A scratch stays within one cell of its middle, so the 3 x 3 cells around hold all that reach here.
    let longest = max(0.97 * saturate(size), 1e-6);
    let curve = 0.25 * saturate(bend);
    var best = Scratch(0.0, 0u);
    for (var layer = 0; layer < LAYERS; layer++) {
        let layer_seed = rehash(seed, u32(layer));
        for (var row = -1; row <= 1; row++) {
            // unroll
            for (var column = -1; column <= 1; column++) {
                let cell = floor(at) + vec2f(vec2i(column, row));
                let hash = grid_hash(cell, cells, layer_seed);
                let place = signed_draws(hash);
                let form = signed_draws(next_draws(hash));
                let luck = 0.5 + 0.5 * signed_draws(next_draws(next_draws(hash)));
                let p = seen_along(seen_along(at - cell - 0.5 - 0.5 * place.xy, main_axis), unit_at_turn(place.z * stray));
                // Most scratches are slight and a few are bold.
                let kept = 1.0 - saturate(variation) * (1.0 - luck.xy * luck.xy);
                let reach = max(longest * kept.x, 1e-6);
                let t = clamp(p.x / reach, -1.0, 1.0);
                // A tool bites in quickly and trails off, so the deepest point is off centre.
                let taper = (1.0 - t * t) * (1.0 + 0.6 * form.y * t) * 0.92;
                let path = reach * curve * (form.x * t * t + 0.5 * form.z * t * (1.0 - t * t));
                let groove = taper - abs(p.y - path) / (widest * (0.4 + 0.6 * kept.y));
                let depth = groove * kept.y * saturate((density * 1.1 - luck.z) * 10.0);
                best = Scratch(max(best.depth, depth), select(best.hash, hash, depth > best.depth));
            }
        }
    }
    return best;
}

fn value(deepest: Scratch) -> f32 {
    return min(deepest.depth, 1.0);
}

fn id(deepest: Scratch) -> f32 {
    return select(0.0, id_of(deepest.hash), deepest.depth > 0.0);
}
