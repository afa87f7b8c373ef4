fn moved(position: vec3f, offset: vec3f, strength: f32) -> vec3f {
    return displaced(position, offset, strength);
}

fn position(moved: vec3f) -> vec3f {
    return moved;
}

fn result(moved: vec3f) -> T {
    return input_at(moved);
}
