// The exact search for the feature points nearest to a position. Lengths are in cells.
//
// It visits the surrounding 3 x 3 (x 3) cells, and then every other cell that reaches nearer than
// the answer so far. No metric is shorter than the longest coordinate, so a box bounds them all.

// 0 Euclidean, 1 Manhattan, 2 Chebyshev, 3 Minkowski.
override CELL_METRIC = 0;
// How many of the nearest distances must be exact, from 1 to 4.
override CELL_RANKS = 1;
// Whether to keep track of which point is the nearest.
override CELL_OWNER = false;
// Whether distances beyond those ranks matter within the search's `margin`.
override CELL_MARGIN = false;

const NO_DISTANCE = 1e4;

// One feature point in each cell of a grid, seen from a position.
struct Scatter {
    cells: vec3f,
    site: Site,
    seed: u32,
    jitter: f32,
    motion: f32,
    phase: u32,
    // Of the Minkowski metric.
    exponent: f32,
    // The axis keys of the cells before, at and after the position.
    keys: array<vec3u, 3>,
}

struct Nearest {
    // F1 to F4.
    distances: vec4f,
    // The nearest point's cell: its hash, and the steps to it from the position's own.
    hash: u32,
    steps: vec3f,
}

// A walk over the cells within reach that lie outside the surrounding 3 x 3 (x 3).
struct OuterCells {
    first: vec3f,
    last: vec3f,
    steps: vec3f,
    more: bool,
    // The most cells that a box can still hold, so that the walk ends even on a NaN.
    spare: i32,
}

fn scatter_points(
    position: vec3f,
    cells: vec3f,
    seed: u32,
    jitter: f32,
    motion: f32,
    phase: u32,
    exponent: f32,
) -> Scatter {
    let site = locate(position, cells, vec3f());
    let keys = array(
        axis_keys(counters_before(site, cells, seed), seed),
        axis_keys(cell_counters(site.cell, seed), seed),
        axis_keys(counters_after(site, cells, seed), seed),
    );
    return Scatter(
        cells, site, seed, saturate(jitter), saturate(motion), phase, clamp(exponent, 1.0, 1e3), keys,
    );
}

// A cell's feature point, from the cell's centre. It never leaves the cell.
fn feature_point(scatter: Scatter, hash: u32) -> vec3f {
    var point = draws(hash);
    if scatter.motion > 0.0 {
        let swung = swing(draw_bits(next_draws(hash)) + scatter.phase) / DRAW_UNIT;
        point += (swung - point) * scatter.motion;
    }
    return point * (0.5 * DRAW_UNIT * scatter.jitter);
}

// From the position to the feature point of the cell that is `steps` away.
fn offset_to_point(scatter: Scatter, steps: vec3f, hash: u32) -> vec3f {
    return in_space(feature_point(scatter, hash) + (steps + 0.5 - scatter.site.within));
}

// Orders offsets by length. A Euclidean length stays squared until the search ends.
fn length_rank(offset: vec3f, exponent: f32) -> f32 {
    let span = abs(offset);
    let longest = max(max(span.x, span.y), span.z);
    if CELL_METRIC == 0 {
        return dot_in_space(offset, offset);
    } else if CELL_METRIC == 1 {
        return span.x + span.y + span.z;
    } else if CELL_METRIC == 2 {
        return longest;
    }
    // Relative to the longest side, so that a high exponent cannot overflow.
    let shares = max(span / max(longest, 1e-20), vec3f(1e-20));
    if SOLID {
        return longest * pow(dot(pow(shares, vec3f(exponent)), vec3f(1.0)), 1.0 / exponent);
    }
    return longest * pow(1.0 + pow(min(shares.x, shares.y), exponent), 1.0 / exponent);
}

fn lengths_of_ranks(ranks: vec4f) -> vec4f {
    if CELL_METRIC == 0 {
        return sqrt(ranks);
    }
    return ranks;
}

// The four least of an ascending list and one more value. Lengths are ordered as their bits are,
// and comparing those spares a software driver its tests for NaN.
fn keep_least(least: vec4f, value: f32) -> vec4f {
    let kept = bitcast<vec4u>(least);
    let added = bitcast<u32>(value);
    return bitcast<vec4f>(min(kept, vec4u(added, max(kept.xyz, vec3u(added)))));
}

// The minimum of an ascending list, lowered and rounded where others come within `width` of it.
// This is the quadratic smooth minimum, extended to four values so that their order cannot matter.
fn smooth_least(least: vec4f, width: f32) -> f32 {
    if width <= 1e-6 {
        return least.x;
    }
    let gaps = (least - least.x) / width;
    let levels = (1.0 + gaps.y + vec3f(0.0, gaps.z, gaps.z + gaps.w)) / vec3f(2.0, 3.0, 4.0);
    let level = min(min(1.0, levels.x), min(levels.y, levels.z));
    let weights = max(level - gaps, vec4f());
    return max(least.x + width * (level - 0.5 - 0.5 * dot(weights, weights)), 0.0);
}

fn outer_cells(scatter: Scatter, reach: f32) -> OuterCells {
    // No point farther than 6 cells matters in any metric.
    let radius = min(reach, 6.0) + 0.5 * scatter.jitter;
    let middle = scatter.site.within - 0.5;
    let first = in_space(ceil(middle - radius));
    let reaches_out = any(in_space(abs(middle)) + radius > vec3f(2.0));
    return OuterCells(first, in_space(middle + radius), first, reaches_out, select(14 * 14, 14 * 14 * 14, SOLID));
}

// The walk's cell or, in place of an inner one, the first past the inner cells of its row.
fn outer_steps(walk: OuterCells) -> vec3f {
    let is_inner = all(abs(in_space(walk.steps)) <= vec3f(1.0));
    return in_space(vec3f(select(walk.steps.x, 2.0, is_inner), walk.steps.yz));
}

// Moves on from `visited` in reading order.
fn walk_on(walk: OuterCells, visited: vec3f) -> OuterCells {
    var steps = visited + vec3f(1.0, 0.0, 0.0);
    steps = select(steps, vec3f(walk.first.x, steps.y + 1.0, steps.z), steps.x > walk.last.x);
    var more = steps.y <= walk.last.y;
    if SOLID {
        steps = select(vec3f(walk.first.xy, steps.z + 1.0), steps, more);
        more = steps.z <= walk.last.z;
    }
    return OuterCells(walk.first, walk.last, steps, more && walk.spare > 0, walk.spare - 1);
}

fn outer_cell_hash(scatter: Scatter, steps: vec3f) -> u32 {
    let index = wrapped_index(scatter.site.cell + steps, scatter.cells);
    return join_keys(axis_keys(axis_counters(index, scatter.seed), scatter.seed));
}

fn keep_nearest(nearest: Nearest, rank: f32, steps: vec3f, hash: u32) -> Nearest {
    var kept = nearest;
    kept.distances = keep_least(nearest.distances, rank);
    if !CELL_MARGIN {
        kept.distances = select(kept.distances, vec4f(NO_DISTANCE), vec4i(0, 1, 2, 3) >= vec4i(CELL_RANKS));
    }
    if CELL_OWNER {
        let closer = rank < nearest.distances.x;
        kept.hash = select(nearest.hash, hash, closer);
        kept.steps = select(nearest.steps, steps, closer);
    }
    return kept;
}

fn visit_inner_cell(nearest: Nearest, scatter: Scatter, steps: vec3f, keys: vec3u) -> Nearest {
    let hash = join_keys(keys);
    let rank = length_rank(offset_to_point(scatter, steps, hash), scatter.exponent);
    return keep_nearest(nearest, rank, steps, hash);
}

fn visit_inner_layer(so_far: Nearest, scatter: Scatter, z: f32, z_key: u32) -> Nearest {
    var nearest = so_far;
    let keys = scatter.keys;
    // unroll
    for (var y = 0; y < 3; y++) {
        // unroll
        for (var x = 0; x < 3; x++) {
            nearest = visit_inner_cell(nearest, scatter, vec3f(f32(x - 1), f32(y - 1), z), vec3u(keys[x].x, keys[y].y, z_key));
        }
    }
    return nearest;
}

// The first `CELL_RANKS` distances are exact. With `CELL_MARGIN`, so are all within `margin` of those.
fn nearest_points(scatter: Scatter, margin: f32) -> Nearest {
    var nearest = Nearest(vec4f(NO_DISTANCE), 0u, vec3f());
    nearest = visit_inner_layer(nearest, scatter, 0.0, scatter.keys[1].z);
    if SOLID {
        nearest = visit_inner_layer(nearest, scatter, -1.0, scatter.keys[0].z);
        nearest = visit_inner_layer(nearest, scatter, 1.0, scatter.keys[2].z);
    }

    let inner = lengths_of_ranks(nearest.distances);
    var reach = inner[CELL_RANKS - 1];
    if CELL_MARGIN {
        reach = min(reach + margin, inner.w);
    }
    // Each point is kept one turn after it is found. Software drivers run a loop's body at least once,
    // but skip what only the next turn needs.
    var walk = outer_cells(scatter, reach);
    var rank = NO_DISTANCE;
    var steps = vec3f();
    var hash = 0u;
    loop {
        nearest = keep_nearest(nearest, rank, steps, hash);
        if !walk.more {
            break;
        }
        steps = outer_steps(walk);
        hash = outer_cell_hash(scatter, steps);
        rank = length_rank(offset_to_point(scatter, steps, hash), scatter.exponent);
        walk = walk_on(walk, steps);
    }
    nearest.distances = lengths_of_ranks(nearest.distances);
    return nearest;
}
