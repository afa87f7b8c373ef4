fn rows(texel: vec2i, size: vec2i, radius: f32, region: vec4f) -> f32 {
    return gaussian_pass(height_texture, 0, texel, size, radius, region).x;
}

fn columns(texel: vec2i, size: vec2i, radius: f32, region: vec4f) -> f32 {
    return gaussian_pass(rows_texture, 1, texel, size, radius, region).x;
}

// From -1 to 1. A crease stands above its blurred self by 0.4 radii for each unit by which its slope changes.
fn bend(here: vec3f, depth: f32, radius: f32, strength: f32, region: vec4f) -> f32 {
    let above = height_at(here) - gaussian_result(columns_texture, here, radius, region).x;
    let factors = clamp(vec3f(above, depth, strength), vec3f(-1e4), vec3f(1e4));
    let amount = 1.5 * factors.x * factors.y * factors.z / max(abs(radius), 1e-4);
    return amount * inverseSqrt(1.0 + amount * amount);
}

fn curvature(bend: f32) -> f32 {
    return saturate(0.5 + 0.5 * bend);
}

fn convex(bend: f32) -> f32 {
    return saturate(bend);
}

fn concave(bend: f32) -> f32 {
    return saturate(-bend);
}
