// Each pass blurs along one axis and keeps only as many texels as the result needs. A cubic
// B-spline brings them back to any size, and the passes blur less by as much as it adds.

fn weighted(value: T) -> T {
    if T_COLOR {
        return premultiply(value);
    }
    return value;
}

// The radius in texels of a texture of `size`. Beyond half the region there is nothing left to blur.
fn deviation_in(size: vec2i, radius: f32, region: vec4f) -> vec2f {
    return min(abs(radius / region.zw), vec2f(0.5)) * vec2f(size);
}

struct Window {
    first: i32,
    last: i32,
    centre: f32,
    falloff: f32,
}

fn window(texel: i32, size: i32, source: i32, deviation: f32) -> Window {
    let ratio = f32(source) / f32(size);
    let spread = sqrt(max(deviation * deviation - 1.0 / 3.0, 0.01)) * ratio;
    let centre = (f32(texel) + 0.5) * ratio - 0.5;
    let reach = max(3.75 * spread, 0.5);
    return Window(i32(ceil(centre - reach)), i32(floor(centre + reach)), centre, -0.5 / (spread * spread));
}

fn weight_in(taps: Window, tap: i32) -> f32 {
    let apart = f32(tap) - taps.centre;
    return exp(apart * apart * taps.falloff);
}

fn rows(texel: vec2i, size: vec2i, radius: f32, region: vec4f) -> T {
    let taps = window(texel.x, size.x, input_size().x, deviation_in(size, radius, region).x);
    var sum = T();
    var total = 0.0;
    for (var x = taps.first; x <= taps.last; x++) {
        let weight = weight_in(taps, x);
        sum += weight * weighted(input_texel(vec2i(x, texel.y)));
        total += weight;
    }
    return sum / total;
}

fn columns(texel: vec2i, size: vec2i, radius: f32, region: vec4f) -> T {
    let taps = window(texel.y, size.y, rows_size().y, deviation_in(size, radius, region).y);
    var sum = T();
    var total = 0.0;
    for (var y = taps.first; y <= taps.last; y++) {
        let weight = weight_in(taps, y);
        sum += weight * rows_texel(vec2i(texel.x, y));
        total += weight;
    }
    return sum / total;
}

fn spline_weights(t: f32, deviation: f32) -> vec4f {
    let s = 1.0 - t;
    let cubic = vec4f(s * s * s, 4.0 + t * t * (3.0 * t - 6.0), 4.0 + s * s * (3.0 * s - 6.0), t * t * t) / 6.0;
    return mix(vec4f(0.0, s, t, 0.0), cubic, min(3.0 * deviation * deviation, 1.0));
}

fn result(here: vec3f, radius: f32, region: vec4f) -> T {
    let place = (here.xy - region.xy) / region.zw;
    let corner = select(saturate(place), fract(place), TILE) * vec2f(columns_size()) - 0.5;
    let deviation = deviation_in(columns_size(), radius, region);
    let across = spline_weights(fract(corner.x), deviation.x);
    let down = spline_weights(fract(corner.y), deviation.y);
    let first = vec2i(floor(corner)) - 1;
    var sum = T();
    // unroll
    for (var y = 0; y < 4; y++) {
        // unroll
        for (var x = 0; x < 4; x++) {
            sum += across[x] * down[y] * columns_texel(first + vec2i(x, y));
        }
    }
    if T_COLOR {
        return unpremultiply(sum);
    }
    return sum;
}
