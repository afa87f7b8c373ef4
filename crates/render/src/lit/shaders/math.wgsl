const PI = 3.141592653589793;
const TAU = 6.283185307179586;
const GOLDEN_RATIO = 0.6180339887;
// Just under the largest half float.
const BRIGHTEST = 60000.0;

// The middle of a pixel, from 0 to 1 across the picture.
fn place_of(pixel: vec2u, size: vec2u) -> vec2f {
    return (vec2f(pixel) + 0.5) / vec2f(size);
}

// A panorama's centre lies behind the object, along -z, and its top row is straight up.
fn panorama_place(direction: vec3f) -> vec2f {
    // The nudge keeps atan2 defined at the poles.
    let longitude = atan2(direction.x, 1e-12 - direction.z);
    return vec2f(longitude / TAU + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / PI);
}

fn panorama_direction(place: vec2f) -> vec3f {
    let longitude = (place.x - 0.5) * TAU;
    let ring = sin(place.y * PI);
    return vec3f(ring * sin(longitude), cos(place.y * PI), -ring * cos(longitude));
}

// A rotation whose third column is `axis`.
fn basis_around(axis: vec3f) -> mat3x3f {
    let helper = select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(axis.y) > 0.999);
    let across = normalize(cross(helper, axis));
    return mat3x3f(across, cross(axis, across), axis);
}

// Evenly spread values in [0, 1) over the pixels, with no low frequencies.
fn pixel_noise(pixel: vec2u) -> f32 {
    return fract(dot(vec2f(pixel % 1024u), vec2f(0.7548776662, 0.5698402910)));
}

fn peak(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// A unit vector in 32 bits, folded onto an octahedron. The lowest bit carries `flag`.
fn pack_direction(direction: vec3f, flag: bool) -> u32 {
    let p = direction / max(abs(direction.x) + abs(direction.y) + abs(direction.z), 1e-30);
    let folded = (1.0 - abs(p.yx)) * select(vec2f(-1.0), vec2f(1.0), p.xy >= vec2f(0.0));
    return (pack2x16snorm(select(folded, p.xy, p.z >= 0.0)) & ~1u) | u32(flag);
}

fn unpack_direction(bits: u32) -> vec3f {
    let p = unpack2x16snorm(bits);
    let z = 1.0 - abs(p.x) - abs(p.y);
    let fold = max(-z, 0.0);
    return normalize(vec3f(p + select(vec2f(fold), vec2f(-fold), p >= vec2f(0.0)), z));
}

// -1 where `pack_direction` was given a true flag, otherwise 1.
fn unpack_sign(bits: u32) -> f32 {
    return 1.0 - 2.0 * f32(bits & 1u);
}
