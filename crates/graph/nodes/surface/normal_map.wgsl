fn normal(input: vec3f, strength: f32) -> vec3f {
    let green = select(1.0, -1.0, CONVENTION == CONVENTION_DIRECTX);
    return steepen((input - 0.5) * vec3f(1.0, green, 1.0), strength);
}
