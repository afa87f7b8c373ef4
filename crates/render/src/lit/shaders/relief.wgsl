// The detail of a tiled material that is finer than the mesh: its normals and its small shadows.

const MARCH_STEPS = 6;
// In tiles. Longer shadows come from the shadow map.
const MARCH_REACH = 0.03;

// The maps at one pixel, with the normal in world space.
struct Detail {
    texel: Texel,
    // The share of the key light that nearby relief lets through.
    unshadowed: f32,
}

// The world's directions for right, up and out in the maps.
fn tangent_frame(normal: vec3f, right: vec3f, handedness: f32) -> mat3x3f {
    let crossed = cross(normal, right);
    let up = crossed / max(length(crossed), 1e-6);
    return mat3x3f(cross(up, normal), handedness * up, normal);
}

// Averaging normals shortens them. The bumps lost that way come back as roughness (Toksvig).
fn roughen(roughness: f32, normal_length: f32) -> f32 {
    // The margin is the rounding of a unit vector to half floats.
    let variance = max(0.998 / max(normal_length, 0.1) - 1.0, 0.0);
    let alpha = roughness * roughness;
    return sqrt(sqrt(alpha * alpha + min(variance, 0.25)));
}

// Walks over the height map towards the key light, given in tangent space, and compares the
// steepest horizon on the way with the light's disc. `relief` is the rise of height 0 to 1, in tiles.
fn march_shadow(uv: vec2f, height: f32, relief: f32, light: vec3f, footprint: f32, noise: f32) -> f32 {
    let run = max(length(light.xy), 1e-3);
    let heading = vec2f(light.x, -light.y * frame.tile_aspect) / run;
    let reach = min(max(1.0 - height, 0.1) * relief * run / max(light.z, 1e-3), MARCH_REACH);
    let lod = map_level(footprint);
    var horizon = -1e3;
    for (var i = 0; i < MARCH_STEPS; i++) {
        let share = (f32(i) + noise) / f32(MARCH_STEPS);
        let way = footprint + reach * share * sqrt(share);
        let ahead = textureSampleLevel(normal_map, map_sampler, uv + heading * way, lod).a;
        horizon = max(horizon, (ahead - height) * relief / way);
    }
    let softness = frame.key_radius + 0.04;
    return smoothstep(-softness, softness, atan2(light.z, run) - atan(horizon));
}

// `place` and `orientation` are raster.wgsl's `Record`.
fn tiled_detail(place: vec4f, orientation: vec4u, noise: f32) -> Detail {
    let uv = bitcast<vec2f>(orientation.xy);
    let overlap = sample_maps(uv, place.xy, place.z, place.w);
    let normal = unpack_direction(orientation.z);
    let body = tangent_frame(normal, unpack_direction(orientation.w), unpack_sign(orientation.w));
    let cap = tangent_frame(normal, vec3f(1.0, 0.0, 0.0), 1.0);
    let on_body = body * overlap.body.normal.xyz;
    let on_cap = cap * overlap.cap.normal.xyz;

    var texel = merge(overlap);
    // Adding a little of the mesh's normal keeps a blank map from leaving no direction at all.
    texel.normal = vec4f(mix(on_body, on_cap, overlap.cap_share) + 1e-4 * normal, 0.0);
    texel.orm.g = roughen(texel.orm.g, mix(length(on_body), length(on_cap), overlap.cap_share));

    let capped = overlap.cap_share > 0.5;
    // The back of a surface is left to the shadow map.
    let side = unpack_sign(orientation.z);
    let unshadowed = march_shadow(
        select(uv, place.xy, capped),
        select(overlap.body.normal.a, overlap.cap.normal.a, capped),
        max(texel.orm.a * frame.displacement * side, 0.0),
        select(frame.key_direction * body, frame.key_direction * cap, capped) * vec3f(1.0, 1.0, side),
        max(place.w, 1e-6),
        noise,
    );
    return Detail(texel, unshadowed);
}
