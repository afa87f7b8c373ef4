// Makes the final picture: tone maps each sample, averages them, and adds background and glow.

@group(0) @binding(1) var radiance: texture_2d<f32>;
@group(0) @binding(2) var glow: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;
@group(0) @binding(4) var panorama: texture_2d<f32>;
@group(0) @binding(5) var panorama_sampler: sampler;
@group(0) @binding(6) var picture: texture_storage_2d<rgba8unorm, write>;

// Mirrors `Frame::new` in frame.rs.
const BACKDROP = 0u;
const ENVIRONMENT = 1u;
const COLOR = 2u;

// The grey that a dielectric's reflection adds to its colour. PBR Neutral fixes it at 0.04, which is
// right under a white sky; taking off that much in a darker room would oversaturate every shadow.
fn ambient_sheen() -> f32 {
    let roughest = f32(textureNumLevels(panorama) - 1u);
    let front = textureSampleLevel(panorama, panorama_sampler, vec2f(0.0, 0.5), roughest).g;
    let back = textureSampleLevel(panorama, panorama_sampler, vec2f(0.5, 0.5), roughest).g;
    return 0.04 * clamp(0.5 * (front + back) * frame.exposure, 0.01, 1.0);
}

// Khronos PBR Neutral: under white light a base colour comes out as itself, up to the knee.
fn tone_map(light: vec3f, sheen: f32) -> vec3f {
    if frame.tone_mapped == 0u {
        return saturate(light);
    }
    const KNEE = 0.76;
    const DESATURATION = 0.15;
    let darkest = min(min(light.r, min(light.g, light.b)), 2.0 * sheen);
    let color = light - (darkest - darkest * darkest / (4.0 * sheen));
    let level = max(peak(color), KNEE);
    let shown = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (level + 1.0 - 2.0 * KNEE);
    return mix(vec3f(shown), color * shown / level, 1.0 / (DESATURATION * (level - shown) + 1.0));
}

// A seamless grey sweep with a pool of light behind the object and its soft shadow below.
fn backdrop(place: vec2f, ray: vec3f) -> vec3f {
    let from_pool = (place - vec2f(0.44, 0.56)) * vec2f(1.0, 1.1);
    let sweep = mix(vec3f(0.010, 0.011, 0.014), vec3f(0.075, 0.078, 0.086), exp(-3.6 * dot(from_pool, from_pool)));
    let above = frame.eye.y - frame.floor_level;
    let on_floor = frame.eye.xz + ray.xz * above / max(-ray.y, 1e-4);
    let cast_to = on_floor + 0.4 * frame.key_direction.xz;
    let shadow = (1.0 - 0.65 * exp(-1.0 * dot(cast_to, cast_to))) * (1.0 - 0.85 * exp(-3.0 * dot(on_floor, on_floor)));
    return sweep * mix(1.0, shadow, smoothstep(0.0, 0.5, above));
}

// Out of focus, as behind a long lens, and wider than that lens would show.
fn distant_view(ray: vec3f, sheen: f32) -> vec3f {
    let ahead = normalize(unproject(vec2f(0.5), 1.0) - frame.eye);
    let place = panorama_place(normalize(ray - 0.6 * ahead)) + vec2f(frame.environment_turn, 0.0);
    let texel = 1.0 / vec2f(textureDimensions(panorama, 1));
    var sum = vec3f(0.0);
    for (var i = 0; i < 4; i++) {
        let offset = (vec2f(f32(i & 1), f32(i >> 1u)) - 0.5) * texel;
        sum += textureSampleLevel(panorama, panorama_sampler, place + offset, 1.0).rgb;
    }
    return tone_map(0.25 * sum * frame.exposure, sheen);
}

fn background(place: vec2f, sheen: f32) -> vec4f {
    let ray = normalize(unproject(place, 1.0) - frame.eye);
    switch frame.background {
        case BACKDROP: { return vec4f(backdrop(place, ray), 1.0); }
        case ENVIRONMENT: { return vec4f(distant_view(ray, sheen), 1.0); }
        case COLOR: { return vec4f(frame.background_color, 1.0); }
        default: { return vec4f(0.0); }
    }
}

fn encode_srgb(color: vec3f) -> vec3f {
    let curved = 1.055 * pow(max(color, vec3f(0.0031308)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curved, color * 12.92, color <= vec3f(0.0031308));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(picture);
    if any(id.xy >= size) {
        return;
    }
    let place = place_of(id.xy, size);
    let sheen = ambient_sheen();
    let side = frame.supersampling;
    var object = vec4f(0.0);
    for (var i = 0u; i < side * side; i++) {
        let light = textureLoad(radiance, id.xy * side + vec2u(i % side, i / side), 0);
        object += vec4f(tone_map(light.rgb / max(light.a, 1e-4), sheen), 1.0) * light.a;
    }
    object /= f32(side * side);

    let whole = object + (1.0 - object.a) * background(place, sheen);
    let color = whole.rgb / max(whole.a, 1e-4);
    let halo = 1.0 - exp(-frame.bloom * textureSampleLevel(glow, bilinear, place, 0.0).rgb);
    // Dither hides bands in the dark backdrop; under half a step leaves exact colours alone.
    let dither = (pixel_noise(id.xy) - 0.5) * 0.9 / 255.0;
    textureStore(picture, id.xy, vec4f(encode_srgb(mix(color, vec3f(1.0), halo)) + dither, whole.a));
}
