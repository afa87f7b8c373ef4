// Horizons are searched on a grid of at most 512 texels a side, whatever the output's size. Each
// texel records how its view of the sky changes with height, and a pixel's own height brings the
// fine detail back.

const GRID = 512.0;
const DIRECTIONS = 20;
const NEAR_STEPS = 4;
const FAR_STEPS = 4;

fn relief(height: f32, depth: f32) -> f32 {
    return clamp(height, -1e6, 1e6) * clamp(depth, -1e6, 1e6);
}

// The relief under a tent that reaches one texel of the grid to every side.
fn near(texel: vec2i, size: vec2i) -> f32 {
    let ratio = vec2f(relief_size()) / vec2f(size);
    let centre = (vec2f(texel) + 0.5) * ratio;
    let first = vec2i(floor(centre - 1.5));
    var sum = vec2f();
    for (var tap = 0; tap < 16; tap++) {
        let at = first + vec2i(tap & 3, tap >> 2u);
        let weights = saturate(1.0 - abs(vec2f(at) + 0.5 - centre) / ratio);
        sum += vec2f(relief_texel(at), 1.0) * weights.x * weights.y;
    }
    return sum.x / sum.y;
}

// The first and last distance of the search.
fn span(radius: f32, region: vec4f) -> vec2f {
    let nearest = 1.25 * max(region.z, region.w) / GRID;
    return vec2f(nearest, clamp(radius, nearest, 2.0 * GRID * nearest));
}

// Distant taps lie far apart, and would each leave a ghost of a sharp edge.
fn far(texel: vec2i, size: vec2i, iteration: i32, span: vec2f, region: vec4f) -> f32 {
    let reach = sqrt(span.x * span.y) * select(0.12, 0.3, iteration > 0);
    let stride = vec2i(round(reach * vec2f(size) / region.zw));
    var sum = 0.0;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x++) {
            sum += far_texel(texel + stride * vec2i(x, y));
        }
    }
    return sum / 9.0;
}

// The texels at `offset` from one, and at its opposite.
fn either_side(texel: vec2i, offset: vec2f, size: vec2i) -> vec4i {
    if TILE {
        let wrapped = vec2i(offset - vec2f(size) * floor((offset + 0.5) * (1.0 / vec2f(size))));
        // Each is in the tile or in the next one.
        let sides = vec4u(vec4i(texel + wrapped, texel + size - wrapped));
        return vec4i(min(sides, sides - vec4u(size.xyxy)));
    }
    return clamp(vec4i(texel + vec2i(offset), texel - vec2i(offset)), vec4i(), size.xyxy - 1);
}

fn sine_of_slope(slope: vec3f) -> vec3f {
    let bounded = min(slope, vec3f(1e6));
    return bounded * inverseSqrt(1.0 + bounded * bounded);
}

// The mean level; the share of the sky seen from there; the rate at which that share shrinks
// below the level; and the rate at which the rest of the sky comes into view above it.
fn sky(texel: vec2i, size: vec2i, span: vec2f, region: vec4f) -> vec4f {
    let own = near_texel(texel);
    let margin = 0.2 * span.x;
    let eyes = own + vec3f(-margin, 0.0, margin);
    let pitch = region.zw / vec2f(size);
    let growth = pow(span.y / span.x, 1.0 / f32(NEAR_STEPS + FAR_STEPS));
    var hidden = vec3f(0.0);
    // Opposite directions share their steps.
    for (var direction = 0; direction < DIRECTIONS / 2; direction++) {
        let heading = unit_at_turn((f32(direction) + 0.5) / f32(DIRECTIONS)) / pitch;
        // Staggered, so that the steps of all directions do not line up in rings.
        var reach = span.x * exp2(log2(growth) * 0.2 * cycled(f32(2 * direction), 5.0));
        var ahead = vec3f(0.0);
        var behind = vec3f(0.0);
        // unroll
        for (var tap = 0; tap < NEAR_STEPS + FAR_STEPS; tap++) {
            let offset = round(heading * reach);
            let share = reach / span.y;
            let weight = (1.0 - share * share) / max(length(offset * pitch), 0.5 * span.x);
            let sides = either_side(texel, offset, size);
            var levels: vec2f;
            if tap < NEAR_STEPS {
                levels = vec2f(textureLoad(near_texture, sides.xy, 0).x, textureLoad(near_texture, sides.zw, 0).x);
            } else {
                levels = vec2f(textureLoad(far_texture, sides.xy, 0).x, textureLoad(far_texture, sides.zw, 0).x);
            }
            ahead = max(ahead, (levels.x - eyes) * weight);
            behind = max(behind, (levels.y - eyes) * weight);
            reach *= growth;
        }
        hidden += sine_of_slope(ahead) + sine_of_slope(behind);
    }
    let seen = max(1.0 - hidden / f32(DIRECTIONS), vec3f(1e-3));
    let rates = vec2f(seen.y / seen.x - 1.0, 1.0 - (1.0 - seen.z) / (1.001 - seen.y));
    return vec4f(own, seen.y, max(rates, vec2f()) / margin);
}

// The sky's texels around a position. At a cliff, those on the other side of it count for little.
fn sky_around(here: vec3f, level: f32, span: vec2f, region: vec4f) -> vec4f {
    let place = texel_place(here, sky_size(), region);
    var sum = vec4f();
    var total = 0.0;
    // unroll
    for (var corner = 0; corner < 4; corner++) {
        let at = floor(place) + vec2f(corner % 2, corner / 2);
        let view = sky_texel(vec2i(at));
        let shares = 1.0 - abs(at - place);
        let cliff = clamp(abs(view.x - level) / span.x - 1.5, 0.0, 1e6);
        let weight = shares.x * shares.y / (1.0 + 4.0 * cliff * cliff);
        sum += weight * view;
        total += weight;
    }
    return sum / total;
}

fn occlusion(here: vec3f, height: f32, depth: f32, strength: f32, span: vec2f, region: vec4f) -> f32 {
    let level = relief(height, depth);
    let view = sky_around(here, level, span, region);
    // Fine pits darken with their depth, but the foot of a cliff is no pit.
    let below = max(view.x - level, 0.0) / span.x;
    let pit = span.x * below / (1.0 + 4.0 * below * below);
    let seen = view.y / (1.0 + pit * view.z) + (1.0 - view.y) * saturate((level - view.x) * view.w);
    return pow(clamp(seen, 1e-6, 1.0), clamp(strength, 0.0, 100.0));
}
