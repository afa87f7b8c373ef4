// Lists where each vertex lies in a Solid material, for the material to be evaluated there.

@group(0) @binding(2) var points: texture_storage_2d<rgba32float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let index = id.y * VERTEX_ROW + id.x;
    if index < arrayLength(&vertices) {
        textureStore(points, id.xy, vec4f(solid_position(vertices[index].position), 1.0));
    }
}
