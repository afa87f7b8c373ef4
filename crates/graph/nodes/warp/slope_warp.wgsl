fn moved(position: vec3f, strength: f32, angle: f32, spacing: f32) -> vec3f {
    let reach = clamp(spacing, 1e-5, 1.0);
    var rise = vec3f();
    var side = vec3f(1.0, 0.0, 0.0);
    for (var tap = 0; tap < select(4, 6, SOLID); tap++) {
        rise += side * clamp(height_at(position + side * reach), -1e20, 1e20);
        side = -select(side.yxz * vec3f(1.0, -1.0, 1.0), side.zxy, SOLID);
    }
    return displaced(position, vec3f(turn(rise.xy, angle), rise.z) * (0.5 / reach), strength);
}

fn position(moved: vec3f) -> vec3f {
    return moved;
}

fn result(moved: vec3f) -> T {
    return input_at(moved);
}
