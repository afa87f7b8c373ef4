// Blurs a panorama by the specular lobe of one roughness. At roughness 1 that lobe is the cosine,
// so the last level also lights diffuse surfaces.

struct Level {
    // 0 for the sharpest level and 1 for the last.
    share: f32,
    samples: u32,
}

@group(0) @binding(0) var<uniform> level: Level;
@group(0) @binding(1) var sharp: texture_2d<f32>;
@group(0) @binding(2) var panorama_sampler: sampler;
@group(0) @binding(3) var blurred: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let basis = basis_around(panorama_direction(place_of(id.xy, textureDimensions(blurred))));
    let alpha = pow(level.share, 2.0 * LEVEL_POWER);
    let texel_angle = TAU / f32(textureDimensions(sharp).x);
    var sum = vec4f(0.0);
    for (var i = 0u; i < level.samples; i++) {
        let half_vector = ggx_half_vector(i, level.samples, alpha);
        let light = 2.0 * half_vector.z * half_vector - vec3f(0.0, 0.0, 1.0);
        // Each sample reads a mip level as coarse as the solid angle that it stands for.
        let solid_angle = 4.0 / (ggx_distribution(half_vector.z, alpha) * f32(level.samples));
        let lod = log2(sqrt(solid_angle) / texel_angle);
        let radiance = textureSampleLevel(sharp, panorama_sampler, panorama_place(basis * light), lod);
        sum += max(light.z, 0.0) * vec4f(radiance.rgb, 1.0);
    }
    textureStore(blurred, id.xy, sum / sum.a);
}
