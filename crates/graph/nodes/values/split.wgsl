fn parts(input: vec4f) -> vec3f {
    if MODEL == MODEL_SRGB {
        return srgb_from_linear(input.rgb);
    } else if MODEL == MODEL_HSV {
        return hsv_from_rgb(input.rgb);
    } else if MODEL == MODEL_OKLAB {
        return oklab_from_linear(input.rgb);
    }
    return input.rgb;
}

fn x(parts: vec3f) -> f32 {
    return parts.x;
}

fn y(parts: vec3f) -> f32 {
    return parts.y;
}

fn z(parts: vec3f) -> f32 {
    return parts.z;
}

fn alpha(input: vec4f) -> f32 {
    return input.a;
}
