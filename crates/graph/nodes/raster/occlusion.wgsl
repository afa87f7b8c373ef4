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

// The lowest, the mean and the highest relief within a texel of the grid, to every side.
fn levels_around(texel: vec2i, size: vec2i) -> vec3f {
    let ratio = vec2f(relief_size()) / vec2f(size);
    let centre = (vec2f(texel) + 0.5) * ratio;
    let first = vec2i(floor(centre - 1.5));
    var levels = vec3f(1e30, 0.0, -1e30);
    var total = 0.0;
    for (var tap = 0; tap < 16; tap++) {
        let at = first + vec2i(tap & 3, tap >> 2u);
        let apart = abs(vec2f(at) + 0.5 - centre) / ratio;
        let weights = max(1.0 - apart, vec2f(0.0));
        let level = relief_texel(at);
        let extreme = select(vec2f(1e30, -1e30), vec2f(level), all(apart < vec2f(1.01)));
        levels = vec3f(min(levels.x, extreme.x), levels.y + level * weights.x * weights.y, max(levels.z, extreme.y));
        total += weights.x * weights.y;
    }
    return vec3f(levels.x, levels.y / total, levels.z);
}

fn near(texel: vec2i, size: vec2i) -> f32 {
    return levels_around(texel, size).y;
}

// The first and last distance of the search.
fn span(radius: f32, region: vec4f) -> vec2f {
    let nearest = 1.25 * max(abs(region.z), abs(region.w)) / GRID;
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

// The mean level; the share of the sky seen from there; and how fast that share falls below the
// level and rises above it.
fn sky(texel: vec2i, size: vec2i, span: vec2f, region: vec4f) -> vec4f {
    let around = levels_around(texel, size);
    let least = 0.05 * span.x + 1e-5 * abs(around.y);
    let margins = max(abs(around.xz - around.y), vec2f(least));
    let eyes = around.y + vec3f(-margins.x, 0.0, margins.y);
    let pitch = region.zw / vec2f(size);
    let growth = pow(span.y / span.x, 1.0 / f32(NEAR_STEPS + FAR_STEPS));
    var hidden = vec3f(0.0);
    for (var direction = 0; direction < DIRECTIONS; direction++) {
        let angle = (f32(direction) + 0.5) * (TAU / f32(DIRECTIONS));
        let heading = vec2f(cos(angle), sin(angle)) / pitch;
        // Staggered, so that the steps of all directions do not line up in rings.
        var reach = span.x * pow(growth, f32((2 * direction) % 5) / 5.0);
        var horizon = vec3f(0.0);
        // unroll
        for (var tap = 0; tap < NEAR_STEPS + FAR_STEPS; tap++) {
            let offset = round(heading * reach);
            var level: f32;
            if tap < NEAR_STEPS {
                level = near_texel(texel + vec2i(offset));
            } else {
                level = far_texel(texel + vec2i(offset));
            }
            let share = reach / span.y;
            horizon = max(horizon, (level - eyes) * ((1.0 - share * share) / max(length(offset * pitch), 0.5 * span.x)));
            reach *= growth;
        }
        horizon = min(horizon, vec3f(1e6));
        hidden += horizon * inverseSqrt(1.0 + horizon * horizon);
    }
    let seen = max(1.0 - hidden / f32(DIRECTIONS), vec3f(1e-3));
    return vec4f(around.y, seen.y, (seen.y / seen.x - 1.0) / margins.x, (seen.z - seen.y) / margins.y);
}

fn occlusion(here: vec3f, height: f32, depth: f32, strength: f32) -> f32 {
    let view = sky_at(here);
    let above = relief(height, depth) - view.x;
    let seen = view.y / (1.0 + max(-above * view.z, 0.0)) + max(above, 0.0) * view.w;
    return pow(clamp(seen, 1e-6, 1.0), clamp(strength, 0.0, 100.0));
}
