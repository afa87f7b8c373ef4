// The blur is kept at a few columns for a line that runs mostly across, or else at a few rows, and
// is interpolated between them along the line itself, so no detail across it is lost. The pass
// that the angle does not need takes no taps.

struct Line {
    // The way along it, in shares of the region for each tile width.
    heading: vec2f,
    // The axis that it mostly runs along.
    axis: i32,
    // The standard deviation, in tile widths.
    deviation: f32,
}

fn line(radius: f32, angle: f32, region: vec4f) -> Line {
    let heading = turn(vec2f(1.0, 0.0), angle % 360.0);
    return Line(heading / region.zw, i32(abs(heading.y) > abs(heading.x)), min(abs(radius), 0.5 * max(region.z, region.w)));
}

// The two texels on either side of a place whose coordinate along `axis` is whole, and the second's share.
struct Pair {
    first: vec2i,
    second: vec2i,
    share: f32,
}

fn pair_at(place: vec2f, axis: i32) -> Pair {
    let is_whole = vec2i(axis) == vec2i(0, 1);
    let first = vec2i(floor(place + select(vec2f(0.0), vec2f(0.5), is_whole)));
    return Pair(first, first + vec2i(!is_whole), fract(select(place.x, place.y, is_whole.x)));
}

fn border_along(axis: i32, size: vec2i, line: Line, region: vec4f) -> vec2i {
    return border_of(size, line.deviation, region) * vec2i(1 - axis, axis);
}

fn streak(texel: vec2i, size: vec2i, line: Line, axis: i32, region: vec4f) -> T {
    let border = border_along(axis, size, line, region);
    let inner = size - 2 * border;
    let place = (vec2f(texel - border) + 0.5) / vec2f(inner) * vec2f(input_size()) - 0.5;
    // One tap for each texel along whichever axis passes them faster.
    let speed = line.heading * vec2f(input_size());
    let is_down = abs(speed.y) > abs(speed.x);
    let fastest = select(speed.x, speed.y, is_down);
    let kept = max(abs(line.heading[axis]), 1e-20) * f32(inner[axis]);
    let bell = bell_around(select(place.x, place.y, is_down), line.deviation * kept, abs(fastest) / kept);
    var sum = vec4f();
    var total = 1e-30;
    for (var tap = bell.first; tap <= bell.last && axis == line.axis; tap++) {
        let pair = pair_at(place + (f32(tap) - bell.centre) * (speed / fastest), i32(is_down));
        let first = for_filtering(load_texel(input_texture, pair.first, TILE));
        let second = for_filtering(load_texel(input_texture, pair.second, TILE));
        let weight = bell_weight(bell, tap);
        sum += weight * mix(first, second, pair.share);
        total += weight;
    }
    return as_generic(sum / total);
}

fn across(texel: vec2i, size: vec2i, line: Line, region: vec4f) -> T {
    return streak(texel, size, line, 0, region);
}

fn down(texel: vec2i, size: vec2i, line: Line, region: vec4f) -> T {
    return streak(texel, size, line, 1, region);
}

fn restored(image: texture_2d<f32>, here: vec3f, line: Line, axis: i32, region: vec4f) -> vec4f {
    let border = border_along(axis, vec2i(textureDimensions(image)), line, region);
    let inner = vec2i(textureDimensions(image)) - 2 * border;
    let place = texel_place(here, inner, region) + vec2f(border);
    let speed = line.heading * vec2f(inner);
    let t = fract(place[axis]);
    var weights = spline_weights(t, line.deviation * abs(speed[axis]));
    var sum = vec4f();
    for (var tap = -1; tap < 3 && axis == line.axis; tap++) {
        let pair = pair_at(place + (f32(tap) - t) * (speed / speed[axis]), axis);
        sum += weights.x * mix(load_texel(image, pair.first, TILE), load_texel(image, pair.second, TILE), pair.share);
        weights = weights.yzwx;
    }
    return sum;
}

fn result(here: vec3f, line: Line, region: vec4f) -> T {
    return from_filtering(restored(across_texture, here, line, 0, region) + restored(down_texture, here, line, 1, region));
}
