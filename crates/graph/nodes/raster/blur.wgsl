fn rows(texel: vec2i, size: vec2i, radius: f32, region: vec4f) -> T {
    return as_generic(gaussian_pass(input_texture, 0, texel, size, radius, region));
}

fn columns(texel: vec2i, size: vec2i, radius: f32, region: vec4f) -> T {
    return as_generic(gaussian_pass(rows_texture, 1, texel, size, radius, region));
}

fn result(here: vec3f, radius: f32, region: vec4f) -> T {
    return from_filtering(gaussian_result(columns_texture, here, radius, region));
}
