struct Copy {
    source: vec3f,
    // The input's axes on screen.
    x_axis: vec2f,
    y_axis: vec2f,
    hash: u32,
}

fn copy(position: vec3f, count: vec3f, stagger: f32, random_offset: f32, seed: u32) -> Copy {
    let group = select(1.0, 2.0, MODE == MODE_MIRROR);
    let cells = vec3f(repeats(count.x, group), repeats(count.y, select(group, 2.0, stagger > 0.0)), repeats(count.z, group));
    var at = in_space(vec3f(grid_point(position, cells.xy), grid_point(position.zzz, cells.zz).x));
    at.x -= saturate(stagger) * cycled(floor(at.y), 2.0);
    let cell = floor(at);
    let hash = hash_cell_3d(bitcast<vec3i>(wrapped_index(cell, cells)), seed);

    var signs = vec3f(1.0);
    var is_swapped = false;
    if MODE == MODE_MIRROR {
        signs = 1.0 - 4.0 * fract(0.5 * cell);
    } else if MODE == MODE_RANDOM {
        let luck = signed_draws(hash);
        signs = vec3f(select(vec2f(1.0), vec2f(-1.0), luck.xy < vec2f(0.0)), 1.0);
        is_swapped = luck.z < 0.0;
    }
    let flipped = (at - cell - 0.5) * signs;
    let source = 0.5 + select(flipped, flipped.yxz, is_swapped) + 0.5 * random_offset * signed_draws(next_draws(hash));
    let right = vec2f(signs.x, 0.0);
    let down = vec2f(0.0, signs.y);
    return Copy(in_space(source), select(right, down, is_swapped), select(down, right, is_swapped), hash);
}

fn result(copy: Copy) -> T {
    return reoriented(input_at(copy.source), copy.x_axis, copy.y_axis);
}

fn position(copy: Copy) -> vec3f {
    return copy.source;
}

fn id(copy: Copy) -> f32 {
    return id_of(copy.hash);
}
