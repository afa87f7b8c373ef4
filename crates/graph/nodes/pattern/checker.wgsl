fn value(position: vec3f, count: vec3f) -> f32 {
    let cells = vec3f(repeats(count.x, 2.0), repeats(count.y, 2.0), repeats(count.z, 2.0));
    let square = in_space(locate(position, cells, vec3f(0.0)).cell);
    return 2.0 * fract(0.5 * (square.x + square.y + square.z));
}
