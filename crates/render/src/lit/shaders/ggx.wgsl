// The microfacet terms of glTF's specular lobe. `alpha` is roughness squared.

fn ggx_distribution(n_dot_h: f32, alpha: f32) -> f32 {
    let cos_squared = min(n_dot_h * n_dot_h, 1.0);
    let ratio = alpha / (1.0 - cos_squared + cos_squared * alpha * alpha);
    return ratio * ratio / PI;
}

// Height-correlated Smith masking, divided by 4 (n·l) (n·v).
fn ggx_visibility(n_dot_l: f32, n_dot_v: f32, alpha: f32) -> f32 {
    let alpha_squared = alpha * alpha;
    let from_view = n_dot_l * sqrt(mix(n_dot_v * n_dot_v, 1.0, alpha_squared));
    let from_light = n_dot_v * sqrt(mix(n_dot_l * n_dot_l, 1.0, alpha_squared));
    return 0.5 / max(from_view + from_light, 1e-6);
}

// How far Schlick's Fresnel term has risen from its head-on value towards 1.
fn fresnel_rise(cosine: f32) -> f32 {
    let x = saturate(1.0 - cosine);
    return x * x * x * x * x;
}

// One of `count` microfacet normals about +z, distributed as D(h) (n·h).
fn ggx_half_vector(index: u32, count: u32, alpha: f32) -> vec3f {
    let share = (f32(index) + 0.5) / f32(count);
    let angle = TAU * fract(f32(index) * GOLDEN_RATIO);
    let sin_squared = alpha * alpha * share / (1.0 - share + alpha * alpha * share);
    return vec3f(sqrt(sin_squared) * vec2f(cos(angle), sin(angle)), sqrt(1.0 - sin_squared));
}

// A panorama's mip levels run from a mirror to roughness 1, crowded at the smooth end by this power.
const LEVEL_POWER = 1.5;
