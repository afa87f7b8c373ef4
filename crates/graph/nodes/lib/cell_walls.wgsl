// The exact Euclidean distance to the walls of the cell that a position lies in: a second pass of
// the cellular search, over the bisectors between the nearest feature point and the others.

struct Walls {
    // From the position to the nearest feature point.
    own: vec3f,
    // Each axis's cell count over the largest, to measure walls evenly; or ones.
    stretch: vec3f,
    rounding: f32,
    // The four nearest bisectors, ascending, each as the square of twice its distance.
    ranks: vec4f,
}

fn wall_rank(walls: Walls, offset: vec3f) -> f32 {
    let across = offset - walls.own;
    let normal = across * walls.stretch;
    let gap = dot_in_space(offset + walls.own, across);
    // The nearest point has no bisector with itself.
    return select(NO_DISTANCE, gap * gap / dot_in_space(normal, normal), dot_in_space(across, across) > 1e-10);
}

fn keep_wall(walls: Walls, rank: f32) -> Walls {
    var kept = walls;
    kept.ranks = keep_least(walls.ranks, rank);
    if walls.rounding == 0.0 {
        kept.ranks = vec4f(kept.ranks.x, vec3f(NO_DISTANCE));
    }
    return kept;
}

fn visit_inner_wall(walls: Walls, scatter: Scatter, steps: vec3f) -> Walls {
    return keep_wall(walls, wall_rank(walls, offset_to_point(scatter, steps, inner_cell_hash(scatter, steps))));
}

// Never negative. `rounding` takes the corners off; `nearest` must come from a search with `CELL_OWNER`.
fn wall_distance(scatter: Scatter, nearest: Nearest, stretch: vec3f, rounding: f32) -> f32 {
    let own = offset_to_point(scatter, nearest.steps, nearest.hash);
    var walls = Walls(own, stretch, rounding, vec4f(NO_DISTANCE));
    // unroll
    for (var z = -INNER_DEPTH; z <= INNER_DEPTH; z++) {
        // unroll
        for (var y = -1; y <= 1; y++) {
            // unroll
            for (var x = -1; x <= 1; x++) {
                walls = visit_inner_wall(walls, scatter, vec3f(vec3i(x, y, z)));
            }
        }
    }

    // A bisector within d of the position belongs to a point within F1 + 2d.
    let inner = sqrt(walls.ranks);
    var walk = outer_cells(scatter, nearest.distances.x + min(inner.x + 2.0 * rounding, inner.w));
    var rank = NO_DISTANCE;
    var pending = walk.more;
    while pending {
        walls = keep_wall(walls, rank);
        pending = walk.more;
        let steps = outer_steps(walk);
        rank = wall_rank(walls, offset_to_point(scatter, steps, outer_cell_hash(scatter, steps)));
        walk = walk_on(walk, steps);
    }
    return smooth_least(0.5 * sqrt(walls.ranks), rounding);
}
