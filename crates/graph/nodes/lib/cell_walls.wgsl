// The exact Euclidean distance to the walls of the cell that a position lies in: a second pass of
// the cellular search, over the bisectors between the nearest feature point and the others.

struct Walls {
    // From the position to the nearest feature point.
    own: vec3f,
    // Each axis's cell count over the largest, to measure walls evenly; or ones.
    stretch: vec3f,
    // The distances to the four nearest bisectors, ascending.
    distances: vec4f,
}

fn keep_wall(walls: Walls, offset: vec3f, counts: bool) -> Walls {
    let across = offset - walls.own;
    let normal = across * walls.stretch;
    let wall = 0.5 * dot(offset + walls.own, across) * inverseSqrt(max(dot(normal, normal), 1e-30));
    // The nearest point has no bisector with itself.
    let is_wall = counts && dot(across, across) > 1e-10;
    return Walls(walls.own, walls.stretch, keep_least(walls.distances, select(NO_DISTANCE, wall, is_wall)));
}

fn visit_inner_wall(walls: Walls, scatter: Scatter, steps: vec3f, keys: vec3u) -> Walls {
    return keep_wall(walls, offset_to_point(scatter, steps, join_keys(keys)), true);
}

fn visit_wall_layer(so_far: Walls, scatter: Scatter, z: f32, z_key: u32) -> Walls {
    var walls = so_far;
    let keys = scatter.keys;
    // unroll
    for (var y = 0; y < 3; y++) {
        // unroll
        for (var x = 0; x < 3; x++) {
            walls = visit_inner_wall(walls, scatter, vec3f(f32(x - 1), f32(y - 1), z), vec3u(keys[x].x, keys[y].y, z_key));
        }
    }
    return walls;
}

// Never negative. `rounding` takes the corners off; `nearest` must come from a search with `CELL_OWNER`.
fn wall_distance(scatter: Scatter, nearest: Nearest, stretch: vec3f, rounding: f32) -> f32 {
    var walls = Walls(offset_to_point(scatter, nearest.steps, nearest.hash), stretch, vec4f(NO_DISTANCE));
    walls = visit_wall_layer(walls, scatter, 0.0, scatter.keys[1].z);
    if SOLID {
        walls = visit_wall_layer(walls, scatter, -1.0, scatter.keys[0].z);
        walls = visit_wall_layer(walls, scatter, 1.0, scatter.keys[2].z);
    }

    // A bisector within d of the position belongs to a point within F1 + 2d.
    var farthest = walls.distances.x;
    if rounding > 0.0 {
        farthest = min(farthest + rounding, walls.distances.w);
    }
    let reach = nearest.distances.x + 2.0 * farthest;
    for (var walk = outer_cells(scatter, reach); walk.more; walk = next_outer_cell(walk)) {
        let offset = offset_to_point(scatter, walk.steps, outer_cell_hash(scatter, walk.steps));
        walls = keep_wall(walls, offset, !is_inner_cell(walk.steps));
    }
    return max(smooth_least(walls.distances, rounding), 0.0);
}
