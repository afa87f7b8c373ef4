// What every pass knows about the picture being drawn. Mirrors `Frame` in frame.rs.
struct Frame {
    clip_from_world: mat4x4f,
    world_from_clip: mat4x4f,
    shadow_from_world: mat4x4f,
    eye: vec3f,
    tiles: f32,
    // Towards the key light.
    key_direction: vec3f,
    // Half the angle that the key light subtends, in radians.
    key_radius: f32,
    key_irradiance: vec3f,
    // In whole turns about the vertical.
    environment_turn: f32,
    background_color: vec3f,
    background: u32,
    displacement: f32,
    // The usual distance between neighbouring vertices.
    vertex_spacing: f32,
    // A factor, not stops.
    exposure: f32,
    floor_level: f32,
    index_count: u32,
    supersampling: u32,
    tone_mapped: u32,
    bloom: f32,
    // A tile's width over its height.
    tile_aspect: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// The point at a depth-buffer value under a place in the picture (0 to 1, y down).
fn unproject(place: vec2f, depth: f32) -> vec3f {
    let point = frame.world_from_clip * vec4f(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, depth, 1.0);
    return point.xyz / point.w;
}

// Turns the object's axes (y up) into a Solid material's (y down), and back.
const SOLID_AXES = vec3f(1.0, -1.0, -1.0);
// The width of one tile of a Solid material, before repeats.
const SOLID_TILE_SIZE = 2.0;

// Where a point of the object lies in a Solid material. The plane is its slice z = 0.
fn solid_position(position: vec3f) -> vec3f {
    return (position * SOLID_AXES / SOLID_TILE_SIZE + vec3f(0.5, 0.5, 0.0)) * frame.tiles;
}

// Where a point of the mesh's own layout falls in the repeating tile.
fn repeat_uv(uv: vec2f) -> vec2f {
    return uv * frame.tiles * vec2f(1.0, frame.tile_aspect);
}

// The flat projection that covers the top and bottom of a round shape.
fn cap_uv(position: vec3f, tile_size: f32) -> vec2f {
    return repeat_uv(vec2f(position.x, position.z * sign(position.y)) / tile_size + 0.5);
}
