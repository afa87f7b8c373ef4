fn normal(here: vec3f, depth: f32, spacing: f32) -> vec3f {
    let reach = clamp(spacing, 1e-5, 1.0);
    var rise = vec2f(0.0);
    var side = vec2f(1.0, 0.0);
    for (var tap = 0; tap < 4; tap++) {
        rise += side * height_at(here + vec3f(side * reach, 0.0));
        side = quarter_turn(side);
    }
    return normal_from_slope(clamp(rise * depth, vec2f(-LARGEST), vec2f(LARGEST)) * (0.5 / reach));
}

fn steepness(normal: vec3f) -> f32 {
    return length(normal.xy);
}
