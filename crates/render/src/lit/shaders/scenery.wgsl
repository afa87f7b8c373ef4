// Paints the built-in panoramas. Each leaves out its key light, which is shaded exactly.

struct Scenery {
    key_direction: vec3f,
    kind: u32,
}

@group(0) @binding(0) var<uniform> scenery: Scenery;
@group(0) @binding(1) var panorama: texture_storage_2d<rgba16float, write>;

// Azimuth 0 is where the camera starts, and 90 is to its right.
fn towards(azimuth_degrees: f32, elevation_degrees: f32) -> vec3f {
    let azimuth = radians(azimuth_degrees);
    let elevation = radians(elevation_degrees);
    return vec3f(sin(azimuth) * cos(elevation), sin(elevation), cos(azimuth) * cos(elevation));
}

// A rounded panel at distance 1 that dims towards its rim, as cloth over a lamp does.
fn softbox(direction: vec3f, centre: vec3f, half_size: vec2f) -> f32 {
    let local = direction * basis_around(centre);
    let on_panel = local.xy / max(local.z, 1e-3);
    let outside = length(max(abs(on_panel) - half_size + 0.05, vec2f(0.0))) - 0.05;
    let spread = on_panel / half_size;
    return (1.0 - smoothstep(-0.02, 0.02, outside)) * exp(-0.45 * dot(spread, spread));
}

// 1 along `centre`, falling to 1/e at about `width` radians from it.
fn glow(direction: vec3f, centre: vec3f, width: f32) -> f32 {
    return exp(2.0 * (dot(direction, centre) - 1.0) / (width * width));
}

fn lattice_value(cell: vec2i) -> f32 {
    var bits = bitcast<u32>(cell.x) * 0x9e3779b1u + bitcast<u32>(cell.y) * 0x85ebca77u + 0x2545f491u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return f32(bits >> 8u) / 16777216.0;
}

// Four octaves of value noise, around one half.
fn billows(start: vec2f) -> f32 {
    var p = start;
    var sum = 0.0;
    var weight = 8.0 / 15.0;
    for (var octave = 0; octave < 4; octave++) {
        let cell = vec2i(floor(p));
        let t = smoothstep(vec2f(0.0), vec2f(1.0), fract(p));
        let upper = mix(lattice_value(cell), lattice_value(cell + vec2i(1, 0)), t.x);
        let lower = mix(lattice_value(cell + vec2i(0, 1)), lattice_value(cell + 1), t.x);
        sum += weight * mix(upper, lower, t.y);
        p = mat2x2f(1.7, 1.2, -1.2, 1.7) * p + 5.3;
        weight *= 0.5;
    }
    return sum;
}

fn studio(d: vec3f) -> vec3f {
    // Dark walls between a pale table and ceiling give metals the contrast that makes them read as metal.
    let walls = mix(0.035, 0.15, smoothstep(0.0, 0.9, d.y));
    let table = 0.07 + 0.20 * glow(d, towards(-35.0, -45.0), 0.8);
    var light = vec3f(mix(table, walls, smoothstep(-0.20, -0.12, d.y)));
    light += 0.55 * glow(d, scenery.key_direction, 0.55);
    light += vec3f(0.36, 0.34, 0.32) * glow(d, towards(-5.0, 10.0), 0.55);
    light += vec3f(0.75, 0.82, 0.95) * softbox(d, towards(64.0, 14.0), vec2f(0.26, 0.46));
    light += vec3f(7.5, 8.1, 9.3) * softbox(d, towards(142.0, 10.0), vec2f(0.13, 0.70));
    light += vec3f(1.9, 1.8, 1.65) * softbox(d, towards(-112.0, -2.0), vec2f(0.08, 0.50));
    light += 1.0 * softbox(d, towards(175.0, 70.0), vec2f(0.50, 0.18));
    return light;
}

fn night(d: vec3f) -> vec3f {
    var light = vec3f(0.045, 0.054, 0.080) * (1.0 + 0.6 * d.y);
    light += vec3f(0.05, 0.07, 0.11) * glow(d, scenery.key_direction, 0.7);
    light += vec3f(5.5, 2.7, 1.0) * softbox(d, towards(126.0, 8.0), vec2f(0.12, 0.60));
    light += vec3f(0.9, 1.7, 3.2) * softbox(d, towards(-138.0, 22.0), vec2f(0.08, 0.60));
    return light;
}

// The colours of an outdoor scene.
struct Weather {
    zenith: vec3f,
    horizon: vec3f,
    halo: vec3f,
    cloud: vec3f,
    // The noise level above which the sky is cloudy.
    clear_below: f32,
    ground: vec3f,
}

const DAYLIGHT = Weather(
    vec3f(0.13, 0.25, 0.56), vec3f(0.62, 0.72, 0.84), vec3f(0.75, 0.68, 0.55),
    vec3f(0.95, 0.94, 0.93), 0.52, vec3f(0.23, 0.20, 0.14),
);
const SUNSET = Weather(
    vec3f(0.10, 0.16, 0.36), vec3f(0.52, 0.38, 0.40), vec3f(2.6, 1.05, 0.25),
    vec3f(0.52, 0.33, 0.33), 0.54, vec3f(0.11, 0.075, 0.055),
);
const OVERCAST = Weather(
    vec3f(0.70, 0.76, 0.86), vec3f(0.68, 0.71, 0.75), vec3f(0.65, 0.63, 0.58),
    vec3f(1.12, 1.13, 1.15), 0.38, vec3f(0.17, 0.17, 0.14),
);

fn outdoors(d: vec3f, weather: Weather) -> vec3f {
    let haze = exp(-4.5 * abs(d.y));
    let halo = glow(d, scenery.key_direction, 0.28) + glow(d, scenery.key_direction, 1.0) * mix(0.15, 0.6, haze);
    // One noise serves as clouds overhead and as patches of ground below.
    let patches = billows(1.6 * d.xz / (abs(d.y) + 0.22));
    let cloudiness = smoothstep(weather.clear_below, weather.clear_below + 0.25, patches) * (1.0 - haze);
    let clear = mix(weather.zenith, weather.horizon, haze) + weather.halo * halo;
    let sky = mix(clear, weather.cloud + 1.4 * weather.halo * halo, cloudiness);

    let skyline = 0.30 * billows(2.6 * d.xz + 11.0) - 0.07;
    let hills = mix(weather.ground * vec3f(0.35, 0.48, 0.45), weather.horizon, 0.10);
    let land = mix(weather.ground * (0.55 + 0.9 * patches), hills, smoothstep(-0.16, 0.0, d.y));
    return mix(land, sky, smoothstep(-0.008, 0.008, d.y - skyline));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let direction = panorama_direction(place_of(id.xy, textureDimensions(panorama)));
    var weather = array(DAYLIGHT, SUNSET, OVERCAST);
    var light = vec3f(1.0);
    // In the order of `Scenery` in settings.rs.
    switch scenery.kind {
        case 0u: { light = studio(direction); }
        case 1u, 2u, 3u: { light = outdoors(direction, weather[scenery.kind - 1u]); }
        case 4u: { light = night(direction); }
        default: {}
    }
    textureStore(panorama, id.xy, vec4f(light, 1.0));
}
