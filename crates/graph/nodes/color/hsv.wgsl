fn color(input: vec4f, hue: f32, saturation: f32, value: f32) -> vec4f {
    let old = hsv_from_rgb(input.rgb);
    let adjusted = vec3f(old.x + hue / 360.0, old.y * saturation, clamp(old.z * value, 0.0, LARGEST));
    return vec4f(rgb_from_hsv(adjusted), input.a);
}
