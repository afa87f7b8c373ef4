fn vector(x: f32, y: f32, z: f32) -> vec3f {
    let parts = vec3f(x, y, z);
    if MODEL == MODEL_SRGB {
        return linear_from_srgb(parts);
    } else if MODEL == MODEL_HSV {
        return rgb_from_hsv(parts);
    } else if MODEL == MODEL_OKLAB {
        return linear_from_oklab(clamp(parts, vec3f(-1e10), vec3f(1e10)));
    }
    return parts;
}

fn color(vector: vec3f, alpha: f32) -> vec4f {
    return vec4f(vector, alpha);
}
