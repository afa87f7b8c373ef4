// The cells that a cellular search visits after the surrounding 3 x 3 (x 3): all others that reach
// nearer than its answer so far. No metric is shorter than the longest coordinate, so a box bounds them.

// No point farther than this matters in any metric, so a box is at most 14 cells wide.
const MOST_REACH = 6.0;
const MOST_BOX_CELLS = 14 * 14 * select(1, 14, SOLID);

// A walk over that box, in steps from the position's own cell.
struct OuterCells {
    first: vec3f,
    last: vec3f,
    steps: vec3f,
    more: bool,
    // The most cells that a box can still hold, so that the walk ends even on a NaN.
    spare: i32,
}

fn outer_cells(scatter: Scatter, reach: f32) -> OuterCells {
    let radius = min(reach, MOST_REACH) + 0.5 * scatter.jitter;
    let middle = scatter.site.within - 0.5;
    let first = in_space(ceil(middle - radius));
    let reaches_out = any(in_space(abs(middle)) + radius > vec3f(2.0));
    return OuterCells(first, in_space(middle + radius), first, reaches_out, MOST_BOX_CELLS);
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
