const ALTERNATES = BOND != BOND_STACK && BOND != BOND_STEPPED;

// The joints along one axis, which lie near the whole numbers.
struct Joints {
    count: f32,
    // How far odd joints move forward and even ones back.
    lean: f32,
    uneven: f32,
    seed: u32,
}

// The stretch between two joints.
struct Span {
    index: f32,
    start: f32,
    end: f32,
}

// A joint strays less than half a cell, so the nearest whole number always names one end of a span.
fn joint(joints: Joints, index: f32) -> f32 {
    let stray = signed_draws(grid_hash(vec2f(index, 0.0), vec2f(joints.count, 1.0), joints.seed)).x;
    return index + joints.lean * (2.0 * cycled(index, 2.0) - 1.0) + stray * saturate(joints.uneven) * (0.4 - joints.lean);
}

fn span_at(joints: Joints, x: f32) -> Span {
    let nearest = floor(x + 0.5);
    let near = joint(joints, nearest);
    let far = nearest + select(1.0, -1.0, x < near);
    let other = joint(joints, far);
    return Span(min(nearest, far), min(near, other), max(near, other));
}

fn brick(
    position: vec3f,
    columns: f32,
    rows: f32,
    offset: f32,
    random_offset: f32,
    uneven_lengths: f32,
    uneven_rows: f32,
    mortar: f32,
    rounding: f32,
    seed: u32,
) -> Piece {
    let down = repeats(rows, select(1.0, 2.0, ALTERNATES));
    let y = grid_point(position, vec2f(down)).y;
    let row = span_at(Joints(down, 0.0, uneven_rows, seed), y);
    let row_hash = grid_hash(vec2f(0.0, row.index), vec2f(1.0, down), rehash(seed, 1u));
    let odd = cycled(row.index, 2.0);

    var across = repeats(columns, 1.0);
    var shift = 0.0;
    var lean = 0.0;
    if BOND == BOND_RUNNING {
        shift = odd * fract(offset);
    } else if BOND == BOND_STEPPED {
        if TILE {
            // Whole bricks of shift add up over the tile, and ids follow the row's place in it.
            shift = cycled(row.index, down) * floor(fract(offset) * down + 0.5) / down;
        } else {
            shift = fract(row.index * fract(offset));
        }
    } else if BOND == BOND_FLEMISH {
        // A long and a short brick share two cells, two to one.
        across = repeats(columns * 4.0 / 3.0, 2.0);
        lean = 1.0 / 6.0;
        shift = odd;
    } else if BOND == BOND_ENGLISH {
        across *= 1.0 + odd;
        shift = 0.5 * odd;
    }
    shift += 0.5 * saturate(random_offset) * signed_draws(row_hash).x;
    let x = grid_point(position, vec2f(across)).x - shift;
    let column = span_at(Joints(across, lean, uneven_lengths, rehash(row_hash, 1u)), x);

    let start = vec2f(column.start, row.start);
    let end = vec2f(column.end, row.end);
    let at = vec2f(x, y);
    let to_rows = vec2f(down / across, 1.0);
    let gap = 0.5 * clamp(mortar, 0.0, 1e6);
    let sides = min(at - start, end - at) * to_rows - gap;
    let reach = 0.5 * (end - start) * to_rows - gap;
    let radius = max(min(rounding, min(reach.x, reach.y)), 0.0);
    return Piece(
        rounded_inset(vec3f(sides, LARGEST), radius),
        (at - start) / (end - start),
        (0.5 * (start + end) + vec2f(shift, 0.0)) / vec2f(across, down),
        grid_hash(vec2f(column.index, 0.0), vec2f(across, 1.0), rehash(row_hash, 2u)),
    );
}

fn height(brick: Piece, bevel: f32) -> f32 {
    return bevel_height(brick.edge, bevel);
}

fn mask(brick: Piece, bevel: f32) -> f32 {
    return piece_mask(brick.edge, bevel);
}

// Level beyond the middle of a joint, so that neighbours agree where a corner meets a side.
fn edge(brick: Piece, mortar: f32) -> f32 {
    return max(brick.edge, -0.5 * max(mortar, 0.0));
}

fn id(brick: Piece) -> f32 {
    return id_of(brick.hash);
}

fn color(brick: Piece) -> vec4f {
    return hash_color(brick.hash);
}

fn local(brick: Piece) -> vec3f {
    return vec3f(brick.local, 0.0);
}

fn center(brick: Piece) -> vec3f {
    return vec3f(brick.center, 0.0);
}
