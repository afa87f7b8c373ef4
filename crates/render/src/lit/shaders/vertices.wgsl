// The mesh as compute passes see it. They run over its vertices in rows, like pixels.

// Mirrors `Vertex` in mesh.rs.
struct Vertex {
    position: vec3f,
    cap_weight: f32,
    normal: vec3f,
    tile_size: f32,
    push: vec3f,
    anchor: u32,
    uv: vec2f,
}

@group(0) @binding(1) var<storage> vertices: array<Vertex>;

// Mirrors `VERTEX_ROW` in mesh.rs.
const VERTEX_ROW = 1024u;
