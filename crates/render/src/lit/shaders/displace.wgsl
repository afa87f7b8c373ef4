// Moves each vertex by the material's height. Height one half stays where it is.

// The new position, and the opacity there.
@group(0) @binding(2) var<storage, read_write> displaced: array<vec4f>;
// The index count of the draw call for the second layer: 0 until something lets it show through.
@group(0) @binding(3) var<storage, read_write> far_layer_indices: atomic<u32>;

fn displace(index: u32, anchor: Vertex, texel: Texel, tile_size: f32) {
    let relief = (texel.normal.a - 0.5) * texel.orm.a * tile_size / frame.tiles;
    displaced[index] = vec4f(anchor.position + anchor.push * relief * frame.displacement, texel.color.a);
    if texel.color.a < 0.99 {
        atomicStore(&far_layer_indices, frame.index_count);
    }
}

@compute @workgroup_size(8, 8)
fn tiled(@builtin(global_invocation_id) id: vec3u) {
    let index = id.y * VERTEX_ROW + id.x;
    if index < arrayLength(&vertices) {
        let anchor = vertices[vertices[index].anchor];
        let footprint = frame.vertex_spacing * frame.tiles / anchor.tile_size;
        let on_cap = cap_uv(anchor.position, anchor.tile_size);
        let overlap = sample_maps(repeat_uv(anchor.uv), on_cap, anchor.cap_weight, footprint);
        displace(index, anchor, merge(overlap), anchor.tile_size);
    }
}

@compute @workgroup_size(8, 8)
fn solid(@builtin(global_invocation_id) id: vec3u) {
    let index = id.y * VERTEX_ROW + id.x;
    if index < arrayLength(&vertices) {
        let anchor = vertices[index].anchor;
        let texel = load_maps(vec2u(anchor % VERTEX_ROW, anchor / VERTEX_ROW));
        displace(index, vertices[anchor], texel, SOLID_TILE_SIZE);
    }
}
