fn result(a: f32, b: f32, c: f32, d: f32, position: vec3f, time: f32) -> f32 {
    return formula_of(a, b, c, d, position.x, position.y, position.z, time);
}
