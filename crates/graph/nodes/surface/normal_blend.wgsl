fn normal(base: vec3f, detail: vec3f, strength: f32) -> vec3f {
    return blend_normals(steepen(base, 1.0), steepen(detail, strength));
}
