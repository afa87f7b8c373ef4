// Makes one mip level from the level above it.

@group(0) @binding(0) var larger: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var smaller: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(smaller);
    if all(id.xy < size) {
        textureStore(smaller, id.xy, textureSampleLevel(larger, bilinear, place_of(id.xy, size), 0.0));
    }
}
