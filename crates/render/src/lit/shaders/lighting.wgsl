// glTF's metallic-roughness model under a panorama and one shadowed key light. Light that
// bounces more than once between microfacets is given back (Fdez-Agüera, 2019).

@group(2) @binding(0) var panorama: texture_2d<f32>;
@group(2) @binding(1) var panorama_sampler: sampler;
@group(2) @binding(2) var reflectance_table: texture_2d<f32>;
@group(2) @binding(3) var shadow_map: texture_depth_2d;
@group(2) @binding(4) var shadow_sampler: sampler_comparison;

const DIELECTRIC_F0 = 0.04;
const SHADOW_TAPS = 6;

struct Surface {
    position: vec3f,
    // Of the mesh before displacement.
    mesh_normal: vec3f,
    normal: vec3f,
    color: vec3f,
    occlusion: f32,
    roughness: f32,
    metallic: f32,
    // The share of the key light left by relief too fine for the shadow map.
    unshadowed: f32,
}

fn surroundings(direction: vec3f, roughness: f32) -> vec3f {
    let lod = pow(max(roughness, 1e-6), 1.0 / LEVEL_POWER) * f32(textureNumLevels(panorama) - 1u);
    let place = panorama_place(direction) + vec2f(frame.environment_turn, 0.0);
    return textureSampleLevel(panorama, panorama_sampler, place, lod).rgb;
}

// How much of the key light reaches a point. The taps lie on a cone that opens towards the light,
// so a wide filter does not make a slope shadow itself.
fn key_visibility(surface: Surface, noise: f32) -> f32 {
    let basis = basis_around(frame.key_direction);
    let start = surface.position + 0.002 * surface.mesh_normal + 0.003 * frame.key_direction;
    let spread = 0.003 + 0.045 * frame.key_radius;
    var sum = 0.0;
    for (var i = 0; i < SHADOW_TAPS; i++) {
        let radius = spread * sqrt((f32(i) + 0.5) / f32(SHADOW_TAPS));
        let angle = TAU * (f32(i) * GOLDEN_RATIO + noise);
        let offset = basis * vec3f(cos(angle), sin(angle), 1.0) + 0.6 * surface.mesh_normal;
        let tap = frame.shadow_from_world * vec4f(start + radius * offset, 1.0);
        sum += textureSampleCompareLevel(shadow_map, shadow_sampler, tap.xy * vec2f(0.5, -0.5) + 0.5, tap.z);
    }
    return min(sum / f32(SHADOW_TAPS), surface.unshadowed);
}

// The shares of a white sky that a specular lobe returns after one bounce, and after more.
struct Reflectance {
    first: vec3f,
    later: vec3f,
}

fn reflectance(f0: vec3f, terms: vec2f) -> Reflectance {
    let first = f0 * terms.x + terms.y;
    let missed = 1.0 - terms.x - terms.y;
    let mean_fresnel = f0 + (1.0 - f0) / 21.0;
    return Reflectance(first, first * mean_fresnel * missed / (1.0 - mean_fresnel * missed));
}

// The key light's highlight per unit of irradiance. A smooth surface mirrors its disc;
// on a rough one the disc only widens the lobe.
fn highlight(normal: vec3f, view: vec3f, alpha: f32, f0: vec3f, mirrored: vec3f) -> vec3f {
    let radius = frame.key_radius;
    let half_vector = normalize(view + frame.key_direction * 0.9999);
    let n_dot_l = saturate(dot(normal, frame.key_direction));
    let widened = min(sqrt(alpha * alpha + 0.1 * radius * radius), 1.0);
    let lobe = ggx_distribution(dot(normal, half_vector), widened)
        * ggx_visibility(n_dot_l, dot(normal, view), alpha) * n_dot_l;
    let fresnel = mix(f0, vec3f(1.0), fresnel_rise(dot(view, half_vector)));

    let off_centre = distance(reflect(-view, normal), frame.key_direction);
    let blur = min(0.08 * radius + 3.0 * alpha, radius);
    let inside = 1.0 - smoothstep(radius - blur, radius + blur, off_centre);
    let disc = inside / (PI * (radius * radius + 0.2 * blur * blur));
    return mix(mirrored * disc, fresnel * lobe, smoothstep(0.0, 0.3 * radius, alpha));
}

// The light that a surface reflects towards the eye.
fn reflected(surface: Surface, noise: f32) -> vec3f {
    let view = normalize(frame.eye - surface.position);
    // A mapped normal can face away from the eye, where the model has no answer.
    let normal = normalize(surface.normal + view * max(0.02 - dot(surface.normal, view), 0.0));
    let n_dot_v = saturate(dot(normal, view));
    let alpha = surface.roughness * surface.roughness;

    let table_size = vec2f(textureDimensions(reflectance_table));
    let entry = (vec2f(sqrt(n_dot_v), surface.roughness) * (table_size - 1.0) + 0.5) / table_size;
    let terms = textureSampleLevel(reflectance_table, panorama_sampler, entry, 0.0).rg;
    let coat = reflectance(vec3f(DIELECTRIC_F0), terms);
    let metal = reflectance(surface.color, terms);
    let specular = mix(coat.first, metal.first, surface.metallic);
    let under_coat = surface.color * (1.0 - coat.first - coat.later);
    let scattered = mix(coat.later + under_coat, metal.later, surface.metallic);

    // A rough lobe leans from the mirror direction towards the normal.
    let lobe_axis = normalize(mix(reflect(-view, normal), normal, alpha));
    // Crevices hide less of a narrow lobe seen head-on, and pale ones light themselves.
    let open = surface.occlusion;
    let lobe_open = saturate(pow(n_dot_v + open, exp2(-16.0 * alpha - 1.0)) - 1.0 + open);
    let scatter_open = open / (1.0 - 0.8 * scattered * (1.0 - open));
    let all_round = surroundings(normal, 1.0);
    // A reflection aimed into the mesh sees the neighbouring surface, not the lights beyond it.
    let escapes = smoothstep(-0.3, 0.0, dot(reflect(-view, normal), surface.mesh_normal));
    let mirrored = mix(all_round, surroundings(lobe_axis, surface.roughness), escapes);
    let ambient = specular * mirrored * lobe_open + scattered * all_round * scatter_open;

    let f0 = mix(vec3f(DIELECTRIC_F0), surface.color, surface.metallic);
    let direct = highlight(normal, view, alpha, f0, specular)
        + scattered * saturate(dot(normal, frame.key_direction)) / PI;
    return ambient + direct * frame.key_irradiance * key_visibility(surface, noise);
}
