// The exact search for the feature points nearest to a position. Lengths are in cells.

// 0 Euclidean, 1 Manhattan, 2 Chebyshev, 3 Minkowski.
override CELL_METRIC = 0;
// How many of the nearest distances must be exact, from 1 to 4.
override CELL_RANKS = 1;
// Whether to keep track of which point is the nearest.
override CELL_OWNER = false;
// Whether distances beyond those ranks matter within the search's `margin`.
override CELL_MARGIN = false;

const NO_DISTANCE = 1e4;
const INNER_DEPTH = select(0, 1, SOLID);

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
    before: vec3u,
    own: vec3u,
    after: vec3u,
}

struct Nearest {
    // F1 to F4.
    distances: vec4f,
    // The nearest point's cell: its hash, and the steps to it from the position's own.
    hash: u32,
    steps: vec3f,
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
    return Scatter(
        cells,
        site,
        seed,
        saturate(jitter),
        saturate(motion),
        phase,
        clamp(exponent, 1.0, 1e3),
        axis_keys(counters_before(site, cells, seed), seed),
        axis_keys(cell_counters(site.cell, seed), seed),
        axis_keys(counters_after(site, cells, seed), seed),
    );
}

fn inner_cell_hash(scatter: Scatter, steps: vec3f) -> u32 {
    return join_keys(select(select(scatter.own, scatter.before, steps < vec3f()), scatter.after, steps > vec3f()));
}

fn outer_cell_hash(scatter: Scatter, steps: vec3f) -> u32 {
    let index = wrapped_index(scatter.site.cell + steps, scatter.cells);
    return join_keys(axis_keys(axis_counters(index, scatter.seed), scatter.seed));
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
    if CELL_METRIC == 0 {
        return dot_in_space(offset, offset);
    }
    let span = abs(offset);
    if CELL_METRIC == 1 {
        return span.x + span.y + span.z;
    }
    let longest = max(max(span.x, span.y), span.z);
    if CELL_METRIC == 2 {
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

fn visit_inner_cell(nearest: Nearest, scatter: Scatter, steps: vec3f) -> Nearest {
    let hash = inner_cell_hash(scatter, steps);
    let rank = length_rank(offset_to_point(scatter, steps, hash), scatter.exponent);
    return keep_nearest(nearest, rank, steps, hash);
}

// The ranks in use are exact. With `CELL_MARGIN`, so is every distance within `margin` of them.
fn nearest_points(scatter: Scatter, margin: f32) -> Nearest {
    var nearest = Nearest(vec4f(NO_DISTANCE), 0u, vec3f());
    // unroll
    for (var z = -INNER_DEPTH; z <= INNER_DEPTH; z++) {
        // unroll
        for (var y = -1; y <= 1; y++) {
            // unroll
            for (var x = -1; x <= 1; x++) {
                nearest = visit_inner_cell(nearest, scatter, vec3f(vec3i(x, y, z)));
            }
        }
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
    var pending = walk.more;
    while pending {
        nearest = keep_nearest(nearest, rank, steps, hash);
        pending = walk.more;
        steps = outer_steps(walk);
        hash = outer_cell_hash(scatter, steps);
        rank = length_rank(offset_to_point(scatter, steps, hash), scatter.exponent);
        walk = walk_on(walk, steps);
    }
    nearest.distances = lengths_of_ranks(nearest.distances);
    return nearest;
}

// The distance to the nearest of one random point in each cell.
fn cellular_noise(position: vec3f, scale: vec3f, seed: u32) -> f32 {
    let scatter = scatter_points(position, cells_of(lattice_limit(scale)), seed, 1.0, 0.0, 0u, 2.0);
    return nearest_points(scatter, 0.0).distances.x;
}
