// Turns values into the bytes that a baked PNG holds, over a checkerboard where they are transparent.

// As `Shading` in display.rs.
const COLOR = 1u;
const NORMAL = 2u;

struct Cells {
    size: vec2u,
    columns: u32,
    shading: array<u32>,
}

@group(0) @binding(0) var values: texture_2d<f32>;
@group(0) @binding(1) var picture: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(2) var<storage> cells: Cells;

@compute @workgroup_size(32, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(values)) {
        return;
    }
    let cell = id.xy / cells.size;
    let shading = cells.shading[cell.y * cells.columns + cell.x];
    let value = textureLoad(values, id.xy, 0);
    var shown = value.rgb;
    if shading == NORMAL {
        shown = 0.5 * shown + 0.5;
    } else if shading == COLOR {
        let light = saturate(shown);
        let encoded = select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, 12.92 * light, light <= vec3f(0.0031308));
        let checker = select(0.2, 0.3, ((id.x ^ id.y) & 8u) == 0u);
        shown = mix(vec3f(checker), encoded, saturate(value.a));
    }
    textureStore(picture, id.xy, vec4f(saturate(shown), 1.0));
}
