// Gaussian blurs whose cost does not grow with the radius. A pass blurs along one axis and keeps only
// as many texels as the result needs. A cubic B-spline brings them back to any size, and the pass
// blurs less by as much as that adds.

// A texel of a baked input as filters need it: a colour is weighted by its alpha.
fn for_filtering(texel: vec4f) -> vec4f {
    if T_COLOR {
        return premultiply(texel);
    }
    return texel;
}

fn from_filtering(texel: vec4f) -> T {
    if T_COLOR {
        return unpremultiply(texel);
    }
    return as_generic(texel);
}

// A position in the texels of a texture that covers `region`, with their centres at whole numbers.
fn texel_place(here: vec3f, size: vec2i, region: vec4f) -> vec2f {
    let place = clamp(here.xy - region.xy, vec2f(-1e20), vec2f(1e20)) / region.zw;
    return select(saturate(place), fract(place), TILE) * vec2f(size) - 0.5;
}

// The texels at each end of a `Fit` pass that lie beyond the region, so that the spline has real
// neighbours at its edge. A pass that is held to the output's size may have none to spare.
fn border_of(size: vec2i, radius: f32, region: vec4f) -> vec2i {
    if TILE {
        return vec2i();
    }
    return select(vec2i(), vec2i(2), vec2f(size - 4) * min(abs(radius), 1e20) > 1.2 * region.zw);
}

// A radius in the texels of a texture of `size`. Beyond half the region there is nothing left to blur.
fn deviation_in(size: vec2i, radius: f32, region: vec4f) -> vec2f {
    return min(vec2f(abs(radius)), 0.5 * region.zw) / region.zw * vec2f(size);
}

// The taps of a Gaussian.
struct Bell {
    first: i32,
    last: i32,
    centre: f32,
    falloff: f32,
}

// `centre` is in taps. `deviation` is in the texels that are kept, each of which spans `ratio` taps.
fn bell_around(centre: f32, deviation: f32, ratio: f32) -> Bell {
    let spread = min(sqrt(max(deviation * deviation - 1.0 / 3.0, 0.01)) * ratio, 8192.0);
    let reach = max(3.75 * spread, 0.5);
    return Bell(i32(ceil(centre - reach)), i32(floor(centre + reach)), centre, -0.5 / (spread * spread));
}

fn bell_weight(bell: Bell, tap: i32) -> f32 {
    let apart = f32(tap) - bell.centre;
    return exp(apart * apart * bell.falloff);
}

// One texel of a pass of `size`. Axis 0 comes first and reads a baked input; axis 1 reads its result.
fn gaussian_pass(image: texture_2d<f32>, axis: i32, texel: vec2i, size: vec2i, radius: f32, region: vec4f) -> vec4f {
    let border = border_of(size, radius, region);
    let inner = size - 2 * border;
    let ratio = f32(textureDimensions(image)[axis]) / f32(inner[axis]);
    let centre = (f32((texel - border)[axis]) + 0.5) * ratio - 0.5;
    let bell = bell_around(centre, deviation_in(inner, radius, region)[axis], ratio);
    var sum = vec4f();
    var total = 0.0;
    for (var tap = bell.first; tap <= bell.last; tap++) {
        let value = load_texel(image, select(texel, vec2i(tap), vec2i(axis) == vec2i(0, 1)), TILE);
        let weight = bell_weight(bell, tap);
        sum += weight * select(value, for_filtering(value), axis == 0);
        total += weight;
    }
    return sum / total;
}

// For four texels in a row, `t` of the way between the middle two. Where the whole blur is narrower
// than the spline, they shade into linear weights, which leave a texel's centre alone.
fn spline_weights(t: f32, deviation: f32) -> vec4f {
    let s = 1.0 - t;
    let cubic = vec4f(s * s * s, 4.0 + t * t * (3.0 * t - 6.0), 4.0 + s * s * (3.0 * s - 6.0), t * t * t) / 6.0;
    return mix(vec4f(0.0, s, t, 0.0), cubic, min(3.0 * deviation * deviation, 1.0));
}

// The finished blur at a position, from the result of both passes.
fn gaussian_result(image: texture_2d<f32>, here: vec3f, radius: f32, region: vec4f) -> vec4f {
    let border = border_of(vec2i(textureDimensions(image)), radius, region);
    let inner = vec2i(textureDimensions(image)) - 2 * border;
    let place = texel_place(here, inner, region);
    let deviation = deviation_in(inner, radius, region);
    let across = spline_weights(fract(place.x), deviation.x);
    let down = spline_weights(fract(place.y), deviation.y);
    let first = vec2i(floor(place)) + border - 1;
    var sum = vec4f();
    // unroll
    for (var y = 0; y < 4; y++) {
        // unroll
        for (var x = 0; x < 4; x++) {
            sum += across[x] * down[y] * load_texel(image, first + vec2i(x, y), TILE);
        }
    }
    return sum;
}
