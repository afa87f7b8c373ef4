// Records which point of the mesh each pixel sees. Shading is a later pass, once per pixel:
// displaced triangles are so small that shading them here would waste most of the work.

@group(0) @binding(1) var near_depth: texture_depth_2d;

struct Point {
    @builtin(position) clip: vec4f,
    // Before displacement, and the cap's weight.
    @location(0) rest: vec4f,
    // The mesh's own normal, and the size of a tile.
    @location(1) normal: vec4f,
    @location(2) uv: vec2f,
}

struct Record {
    // Tiled: the cap's uv, the cap's weight and the pixel's width in tiles. Solid: the position.
    @location(0) place: vec4f,
    // The uv's bits; the normal, flagged if seen from behind; the tangent, flagged if mirrored.
    @location(1) orientation: vec4u,
}

@vertex
fn vertex(
    @location(0) displaced: vec4f,
    @location(1) rest: vec4f,
    @location(2) normal: vec4f,
    @location(3) uv: vec2f,
) -> Point {
    return Point(frame.clip_from_world * vec4f(displaced.xyz, 1.0), rest, normal, repeat_uv(uv));
}

// Between the pixel's two axes, so that slanted surfaces neither blur nor sparkle much.
fn footprint(along_x: vec2f, along_y: vec2f) -> f32 {
    let longest = max(length(along_x), length(along_y));
    let area = abs(along_x.x * along_y.y - along_x.y * along_y.x);
    return max(sqrt(area), 0.4 * longest);
}

fn record_tiled(point: Point, front: bool) -> Record {
    let uv_x = dpdx(point.uv);
    let uv_y = dpdy(point.uv);
    let rest_x = dpdx(point.rest.xyz);
    let rest_y = dpdy(point.rest.xyz);
    // The directions in which u grows and v falls: right and up in the maps.
    let winding = sign(uv_x.x * uv_y.y - uv_x.y * uv_y.x);
    let right = (rest_x * uv_y.y - rest_y * uv_x.y) * winding;
    let up = (rest_x * uv_y.x - rest_y * uv_x.x) * winding;
    let mirrored = dot(cross(point.normal.xyz, right), up) < 0.0;

    let on_cap = cap_uv(point.rest.xyz, point.normal.w);
    let width = select(footprint(uv_x, uv_y), footprint(dpdx(on_cap), dpdy(on_cap)), point.rest.w > 0.5);
    return Record(
        vec4f(on_cap, point.rest.w, width),
        vec4u(bitcast<vec2u>(point.uv), pack_direction(point.normal.xyz, !front), pack_direction(right, mirrored)),
    );
}

@fragment
fn tiled(point: Point, @builtin(front_facing) front: bool) -> Record {
    return record_tiled(point, front);
}

// The gap in depth-buffer units that keeps a surface's own bumps out of the layer behind it.
const LAYER_GAP = 0.004;

// The next surface behind the nearest one.
@fragment
fn tiled_behind(point: Point, @builtin(front_facing) front: bool) -> Record {
    let record = record_tiled(point, front);
    if point.clip.z < textureLoad(near_depth, vec2u(point.clip.xy), 0) + LAYER_GAP {
        discard;
    }
    return record;
}

@fragment
fn solid(point: Point, @builtin(front_facing) front: bool) -> Record {
    let normal = pack_direction(point.normal.xyz, !front);
    return Record(vec4f(solid_position(point.rest.xyz), 1.0), vec4u(0u, 0u, normal, 0u));
}
