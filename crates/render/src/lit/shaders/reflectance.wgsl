// Tabulates how much of a white sky one bounce off the specular lobe returns: F0 · r + g.
// Across is the square root of n·v, and down is roughness; both reach 0 and 1 at texel centres.

@group(0) @binding(0) var table: texture_storage_2d<rgba16float, write>;

const SAMPLES = 512u;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2f(id.xy) / vec2f(textureDimensions(table) - 1u);
    let n_dot_v = max(place.x * place.x, 1e-3);
    let alpha = place.y * place.y;
    let view = vec3f(sqrt(1.0 - n_dot_v * n_dot_v), 0.0, n_dot_v);
    var sum = vec2f(0.0);
    for (var i = 0u; i < SAMPLES; i++) {
        let half_vector = ggx_half_vector(i, SAMPLES, alpha);
        let v_dot_h = saturate(dot(view, half_vector));
        let n_dot_l = saturate(2.0 * v_dot_h * half_vector.z - n_dot_v);
        let weight = 4.0 * ggx_visibility(n_dot_l, n_dot_v, alpha) * n_dot_l * v_dot_h / half_vector.z;
        let rise = fresnel_rise(v_dot_h);
        sum += weight * vec2f(1.0 - rise, rise);
    }
    textureStore(table, id.xy, vec4f(sum / max(f32(SAMPLES), sum.x + sum.y), 0.0, 1.0));
}
