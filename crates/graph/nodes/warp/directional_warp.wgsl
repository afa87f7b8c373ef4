fn moved(position: vec3f, amount: f32, angle: f32, strength: f32) -> vec3f {
    return displaced(position, vec3f(turn(vec2f(-1.0, 0.0), angle) * amount, 0.0), strength);
}

fn position(moved: vec3f) -> vec3f {
    return moved;
}

fn result(moved: vec3f) -> T {
    return input_at(moved);
}
