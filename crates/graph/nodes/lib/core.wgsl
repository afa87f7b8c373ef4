const PI = 3.141592653589793;
const TAU = 6.283185307179586;

// Every channel of a surface. Colours are linear Rec.709.
struct Material {
    // Straight alpha, which multiplies `opacity`.
    base_color: vec4f,
    opacity: f32,
    roughness: f32,
    metallic: f32,
    height: f32,
    // Unit length, tangent space, Y+ up.
    normal: vec3f,
    occlusion: f32,
    emission: vec3f,
    // The relief of height 0 to 1, in tile widths.
    depth: f32,
}

// One colour of a ramp.
struct Stop {
    at: f32,
    color: vec4f,
}

// Drops z outside Solid space.
fn in_space(v: vec3f) -> vec3f {
    if SOLID {
        return v;
    }
    return vec3f(v.xy, 0.0);
}

// The cells per unit for a scale. A tile holds a whole number of them, and at least one.
fn cells_of(scale: vec3f) -> vec3f {
    if TILE {
        return max(vec3f(1.0), floor(scale + 0.5));
    }
    return scale;
}

// The rate nearest to `speed` that completes whole cycles in `period`; a slow rate never stops.
fn loop_speed(speed: f32, period: f32) -> f32 {
    if period <= 0.0 {
        return speed;
    }
    return sign(speed) * max(1.0, floor(abs(speed) * period + 0.5)) / period;
}

// Turns clockwise on screen, where y points down.
fn turn(v: vec2f, angle_degrees: f32) -> vec2f {
    // Whole quarter turns are exact, so that they keep a pattern tiling.
    let quarters = floor(angle_degrees / 90.0 + 0.5);
    let rest = radians(angle_degrees - 90.0 * quarters);
    let quarter = quarters - 4.0 * floor(quarters / 4.0);
    let by_one = select(v, vec2f(-v.y, v.x), quarter == 1.0 || quarter == 3.0);
    let w = select(by_one, -by_one, quarter >= 2.0);
    let c = select(cos(rest), 1.0, rest == 0.0);
    let s = select(sin(rest), 0.0, rest == 0.0);
    return vec2f(c * w.x - s * w.y, s * w.x + c * w.y);
}

// `v` at unit length, or `fallback` if it has no direction.
fn unit_or(v: vec3f, fallback: vec3f) -> vec3f {
    let longest = max(abs(v.x), max(abs(v.y), abs(v.z)));
    let scaled = v / max(longest, 1e-20);
    return select(fallback, scaled * inverseSqrt(max(dot(scaled, scaled), 1.0)), longest > 1e-20);
}

fn luminance(color: vec4f) -> f32 {
    return dot(color.rgb, vec3f(0.2126, 0.7152, 0.0722));
}

fn srgb_from_linear(rgb: vec3f) -> vec3f {
    let curved = 1.055 * pow(max(rgb, vec3f(0.0031308)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curved, rgb * 12.92, rgb <= vec3f(0.0031308));
}

fn linear_from_srgb(rgb: vec3f) -> vec3f {
    let curved = pow((clamp(rgb, vec3f(0.04045), vec3f(1e12)) + 0.055) / 1.055, vec3f(2.4));
    return select(curved, rgb / 12.92, rgb <= vec3f(0.04045));
}

// A position moved by `strength` times `offset`, and still finite.
fn displaced(position: vec3f, offset: vec3f, strength: f32) -> vec3f {
    return in_space(clamp(position + strength * offset, vec3f(-1e30), vec3f(1e30)));
}
