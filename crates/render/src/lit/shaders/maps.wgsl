// Reads `SurfaceMaps`, either wrapped around the mesh or evaluated point by point.

@group(1) @binding(0) var color_map: texture_2d<f32>;
@group(1) @binding(1) var normal_map: texture_2d<f32>;
@group(1) @binding(2) var orm_map: texture_2d<f32>;
@group(1) @binding(3) var emission_map: texture_2d<f32>;
@group(1) @binding(4) var map_sampler: sampler;

// One value from each map.
struct Texel {
    color: vec4f,
    normal: vec4f,
    orm: vec4f,
    emission: vec3f,
}

fn load_maps(pixel: vec2u) -> Texel {
    return Texel(
        textureLoad(color_map, pixel, 0),
        textureLoad(normal_map, pixel, 0),
        textureLoad(orm_map, pixel, 0),
        textureLoad(emission_map, pixel, 0).rgb,
    );
}

// The maps at a point of the mesh's own layout and of its cap, and how much of the cap shows.
struct Overlap {
    body: Texel,
    cap: Texel,
    cap_share: f32,
}

// The mip level that averages over a width given in tiles.
fn map_level(footprint: f32) -> f32 {
    let size = textureDimensions(color_map);
    return log2(max(footprint * f32(max(size.x, size.y)), 1.0));
}

fn sample_maps(body_uv: vec2f, cap_uv: vec2f, cap_weight: f32, footprint: f32) -> Overlap {
    let lod = map_level(footprint);
    var overlap: Overlap;
    // A loop, because software drivers run both sides of a branch.
    for (var i = 0; i < select(1, 2, cap_weight > 0.0); i++) {
        let uv = select(body_uv, cap_uv, i == 1);
        overlap.cap = Texel(
            textureSampleLevel(color_map, map_sampler, uv, lod),
            textureSampleLevel(normal_map, map_sampler, uv, lod),
            textureSampleLevel(orm_map, map_sampler, uv, lod),
            textureSampleLevel(emission_map, map_sampler, uv, lod).rgb,
        );
        if i == 0 {
            overlap.body = overlap.cap;
        }
    }
    // The higher side wins, so the join follows the material's own cracks and edges.
    let lead = saturate(overlap.cap.normal.a) - saturate(overlap.body.normal.a);
    overlap.cap_share = smoothstep(0.38, 0.62, cap_weight + 3.0 * lead * cap_weight * (1.0 - cap_weight));
    return overlap;
}

fn merge(overlap: Overlap) -> Texel {
    return Texel(
        mix(overlap.body.color, overlap.cap.color, overlap.cap_share),
        mix(overlap.body.normal, overlap.cap.normal, overlap.cap_share),
        mix(overlap.body.orm, overlap.cap.orm, overlap.cap_share),
        mix(overlap.body.emission, overlap.cap.emission, overlap.cap_share),
    );
}
