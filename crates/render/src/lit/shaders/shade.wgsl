// Turns what raster.wgsl recorded into light, premultiplied by how much of the pixel is covered.

@group(0) @binding(1) var places: texture_2d_array<f32>;
@group(0) @binding(2) var orientations: texture_2d_array<u32>;
@group(0) @binding(3) var depths: texture_depth_2d_array;
@group(0) @binding(4) var radiance: texture_storage_2d<rgba16float, write>;

fn shade(pixel: vec2u, depth: f32, packed_normal: u32, detail: Detail) -> vec4f {
    let texel = detail.texel;
    let side = unpack_sign(packed_normal);
    let surface = Surface(
        unproject(place_of(pixel, textureDimensions(radiance)), depth),
        side * unpack_direction(packed_normal),
        side * normalize(texel.normal.xyz),
        saturate(texel.color.rgb),
        saturate(texel.orm.r),
        saturate(texel.orm.g),
        saturate(texel.orm.b),
        detail.unshadowed,
    );
    let light = reflected(surface, pixel_noise(pixel)) + max(texel.emission, vec3f(0.0));
    return vec4f(min(light * frame.exposure, vec3f(BRIGHTEST)), 1.0) * saturate(texel.color.a);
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
        let detail = tiled_detail(textureLoad(places, id.xy, layer, 0), orientation, pixel_noise(id.yx));
        sum += (1.0 - sum.a) * shade(id.xy, depth, orientation.z, detail);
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
        light = shade(id.xy, depth, packed_normal, Detail(texel, 1.0));
    }
    textureStore(radiance, id.xy, light);
}
