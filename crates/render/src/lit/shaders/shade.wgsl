// Turns what raster.wgsl recorded into light, premultiplied by how much of the pixel is covered.

@group(0) @binding(1) var places: texture_2d_array<f32>;
@group(0) @binding(2) var orientations: texture_2d_array<u32>;
@group(0) @binding(3) var depths: texture_depth_2d_array;
@group(0) @binding(4) var radiance: texture_storage_2d<rgba16float, write>;

// `texel.normal` is in world space here.
fn shade(pixel: vec2u, depth: f32, packed_normal: u32, texel: Texel) -> vec4f {
    let side = unpack_sign(packed_normal);
    let surface = Surface(
        unproject(place_of(pixel, textureDimensions(radiance)), depth),
        side * unpack_direction(packed_normal),
        side * normalize(texel.normal.xyz),
        saturate(texel.color.rgb),
        saturate(texel.orm.r),
        saturate(texel.orm.g),
        saturate(texel.orm.b),
    );
    let light = reflected(surface, pixel_noise(pixel)) + max(texel.emission, vec3f(0.0));
    return vec4f(min(light * frame.exposure, vec3f(BRIGHTEST)), 1.0) * saturate(texel.color.a);
}

fn from_tangent_space(mapped: vec3f, normal: vec3f, right: vec3f, handedness: f32) -> vec3f {
    let crossed = cross(normal, right);
    let up = crossed / max(length(crossed), 1e-6);
    return mapped.x * cross(up, normal) + mapped.y * handedness * up + max(mapped.z, 1e-3) * normal;
}

// Averaging normals shortens them. The bumps lost that way come back as roughness (Toksvig).
fn roughen(roughness: f32, normal_length: f32) -> f32 {
    // The margin is the rounding of a unit vector to half floats.
    let variance = max(0.998 / max(normal_length, 0.1) - 1.0, 0.0);
    let alpha = roughness * roughness;
    return sqrt(sqrt(alpha * alpha + min(variance, 0.25)));
}

fn tiled_texel(place: vec4f, orientation: vec4u) -> Texel {
    let overlap = sample_maps(bitcast<vec2f>(orientation.xy), place.xy, place.z, place.w);
    let normal = unpack_direction(orientation.z);
    let right = unpack_direction(orientation.w);
    let on_body = from_tangent_space(overlap.body.normal.xyz, normal, right, unpack_sign(orientation.w));
    let on_cap = from_tangent_space(overlap.cap.normal.xyz, normal, vec3f(1.0, 0.0, 0.0), 1.0);
    var texel = merge(overlap);
    texel.normal = vec4f(mix(on_body, on_cap, overlap.cap_share), 0.0);
    texel.orm.g = roughen(texel.orm.g, mix(length(on_body), length(on_cap), overlap.cap_share));
    return texel;
}

@compute @workgroup_size(8, 8)
fn tiled(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(radiance)) {
        return;
    }
    var sum = vec4f(0.0);
    var layer = 0;
    var depth = textureLoad(depths, id.xy, 0, 0);
    while depth < 1.0 {
        let orientation = textureLoad(orientations, id.xy, layer, 0);
        let texel = tiled_texel(textureLoad(places, id.xy, layer, 0), orientation);
        sum += (1.0 - sum.a) * shade(id.xy, depth, orientation.z, texel);
        layer++;
        depth = textureLoad(depths, id.xy, 1, 0);
        if layer == 2 || sum.a > 0.998 {
            break;
        }
    }
    textureStore(radiance, id.xy, sum);
}

@compute @workgroup_size(8, 8)
fn solid(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(radiance)) {
        return;
    }
    let depth = textureLoad(depths, id.xy, 0, 0);
    var light = vec4f(0.0);
    if depth < 1.0 {
        let packed_normal = textureLoad(orientations, id.xy, 0, 0).z;
        let normal = unpack_direction(packed_normal);
        var texel = load_maps(id.xy);
        // Only the slope along the surface tilts it.
        let gradient = texel.normal.xyz * SOLID_AXES;
        texel.normal = vec4f(normal - gradient + normal * dot(gradient, normal), 0.0);
        light = shade(id.xy, depth, packed_normal, texel);
    }
    textureStore(radiance, id.xy, light);
}
