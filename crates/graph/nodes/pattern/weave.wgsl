// How high a thread stands where it passes under, compared with over.
const UNDER = 0.3;

struct Thread {
    height: f32,
    // From -1 to 1 between its sides.
    side: f32,
    hash: u32,
    middle: f32,
    is_vertical: bool,
}

// The threads across and down that one repeat of the pattern takes.
fn repeat_size() -> vec2f {
    if PATTERN == PATTERN_PLAIN {
        return vec2f(2.0);
    } else if PATTERN == PATTERN_SATIN {
        return vec2f(5.0);
    } else if PATTERN == PATTERN_HERRINGBONE {
        return vec2f(8.0, 4.0);
    }
    return vec2f(4.0);
}

fn is_vertical_on_top(crossing: vec2f) -> bool {
    if PATTERN == PATTERN_PLAIN {
        return cycled(crossing.x + crossing.y, 2.0) == 0.0;
    } else if PATTERN == PATTERN_BASKET {
        return cycled(floor(0.5 * crossing.x) + floor(0.5 * crossing.y), 2.0) == 0.0;
    } else if PATTERN == PATTERN_TWILL {
        return cycled(crossing.x + crossing.y, 4.0) < 2.0;
    } else if PATTERN == PATTERN_DENIM {
        return cycled(crossing.x + crossing.y, 4.0) < 3.0;
    } else if PATTERN == PATTERN_SATIN {
        return cycled(2.0 * crossing.x + crossing.y, 5.0) < 4.0;
    }
    let column = cycled(crossing.x, 8.0);
    return cycled(select(column, 9.0 - column, column >= 4.0) + crossing.y, 4.0) < 2.0;
}

// 1 where a thread is on top at a crossing, which is given along and then across it.
fn raised(crossing: vec2f, is_vertical: bool) -> f32 {
    return f32(is_vertical_on_top(select(crossing, crossing.yx, is_vertical)) == is_vertical);
}

// A wave from -1 to 1 with a period of 1.
fn ripple(cycles: f32) -> f32 {
    let x = 2.0 * fract(cycles) - 1.0;
    return 4.0 * x * (1.0 - abs(x));
}

// `at` and `cells` are given along and then across the thread; `yarn` is width, unevenness and twist.
fn thread_at(at: vec2f, cells: vec2f, yarn: vec3f, is_vertical: bool, seed: u32) -> Thread {
    let index = floor(at.y);
    let hash = grid_hash(vec2f(index, f32(is_vertical)), vec2f(cells.y, 2.0), seed);
    let luck = signed_draws(hash);
    // Swellings come every 5 to 11 crossings, a whole number of times in a tile.
    let swell = ripple(at.x * repeats(cells.x * (0.15 + 0.06 * luck.x), 1.0) / cells.x + luck.y);
    let radius = 0.5 * yarn.x * (1.0 - yarn.y * (0.3 + 0.2 * swell + 0.1 * luck.z));
    let wander = yarn.y * (0.5 - radius) * ripple(at.x * repeats(cells.x * 0.1, 1.0) / cells.x + luck.z);
    let side = clamp((at.y - index - 0.5 - wander) / max(radius, 1e-6), -1.0, 1.0);

    let passed = floor(at.x - 0.5);
    let lift = mix(raised(vec2f(passed, index), is_vertical), raised(vec2f(passed + 1.0, index), is_vertical), ease(at.x - 0.5 - passed));
    let groove = 1.0 - abs(ripple(at.x + 0.5 * side + luck.x));
    let height = sqrt(1.0 - side * side) * mix(UNDER, 1.0, lift) * (1.0 - 0.3 * yarn.z * groove * groove);
    return Thread(height, side, hash, (index + 0.5) / cells.y, is_vertical);
}

fn top(position: vec3f, count: vec3f, width: f32, uneven: f32, twist: f32, seed: u32) -> Thread {
    let cells = vec2f(repeats(count.x, repeat_size().x), repeats(count.y, repeat_size().y));
    let at = grid_point(position, cells);
    let yarn = saturate(vec3f(width, uneven, twist));
    let weft = thread_at(at, cells, yarn, false, seed);
    let warp = thread_at(at.yx, cells.yx, yarn, true, seed);
    if warp.height > weft.height {
        return warp;
    }
    return weft;
}

fn height(top: Thread) -> f32 {
    return top.height;
}

fn mask(top: Thread) -> f32 {
    return ease(saturate(top.height / (0.7 * UNDER)));
}

fn vertical(top: Thread) -> f32 {
    return f32(top.is_vertical);
}

fn id(top: Thread) -> f32 {
    return id_of(top.hash);
}

fn grain(position: vec3f, top: Thread) -> vec3f {
    return vec3f(select(position.xy, position.yx, top.is_vertical), 0.0);
}

fn along(grain: vec3f) -> f32 {
    return grain.x;
}

fn across(top: Thread) -> f32 {
    return 0.5 + 0.5 * top.side;
}

fn stripe(top: Thread) -> f32 {
    return fract(top.middle);
}
