// The slides are undone in the opposite order.
fn moved(position: vec3f, slant_x: f32, slant_y: f32) -> vec3f {
    let level = displaced(position, vec3f(0.0, -position.x, 0.0), slant_y);
    return displaced(level, vec3f(-level.y, 0.0, 0.0), slant_x);
}

fn position(moved: vec3f) -> vec3f {
    return moved;
}

fn result(moved: vec3f) -> T {
    return input_at(moved);
}
