// Spreads light that is too bright to show into a soft glow.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;
@group(0) @binding(2) var result: texture_storage_2d<rgba16float, write>;

// Light up to this level stays put, so a white surface never glows.
const THRESHOLD = 1.3;
// Keeps a single glint from flooding its surroundings.
const CEILING = 12.0;

fn corner(index: i32) -> vec2f {
    return vec2f(f32(index & 1), f32(index >> 1u)) * 2.0 - 1.0;
}

@compute @workgroup_size(8, 8)
fn extract(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(result);
    var sum = vec3f(0.0);
    for (var i = 0; i < 4; i++) {
        let place = place_of(id.xy, size) + 0.25 * corner(i) / vec2f(size);
        let light = textureSampleLevel(source, bilinear, place, 0.0).rgb;
        let level = max(peak(light), THRESHOLD);
        sum += light * min(level - THRESHOLD, CEILING) / level;
    }
    if all(id.xy < size) {
        textureStore(result, id.xy, vec4f(0.25 * sum, 1.0));
    }
}

// Averages a blurred copy of each mip level, which gives a bright core and a wide skirt.
@compute @workgroup_size(8, 8)
fn spread(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(result);
    let levels = textureNumLevels(source);
    var sum = vec3f(0.0);
    for (var level = 0u; level < levels; level++) {
        let texel = f32(1u << level) / vec2f(size);
        for (var i = 0; i < 7; i++) {
            let angle = TAU * f32(i) / 7.0 + f32(level);
            let place = place_of(id.xy, size) + 0.9 * texel * vec2f(cos(angle), sin(angle));
            sum += textureSampleLevel(source, bilinear, place, f32(level)).rgb;
        }
    }
    if all(id.xy < size) {
        textureStore(result, id.xy, vec4f(sum / f32(7u * levels), 1.0));
    }
}
