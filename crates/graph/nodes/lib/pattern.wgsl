// Flat grids of repeating pieces. Cells are whole numbers held in floats.

// How often something repeats across a unit. A tile holds a whole number of groups, and at least one.
fn repeats(count: f32, group: f32) -> f32 {
    if TILE {
        return max(1.0, floor(min(count, 65536.0) / group + 0.5)) * group;
    }
    return clamp(abs(count), 1e-4, 65536.0);
}

// A position in cells, kept to where an f32 still tells cells apart.
fn grid_point(position: vec3f, cells: vec2f) -> vec2f {
    return clamp(position.xy * cells, vec2f(-1e6), vec2f(1e6));
}

// Random bits for a cell of a grid that has `cells` across the tile.
fn grid_hash(cell: vec2f, cells: vec2f, seed: u32) -> u32 {
    return hash_cell(bitcast<vec2i>(wrapped_index(vec3f(cell, 0.0), vec3f(cells, 1.0)).xy), seed);
}

// Three independent numbers from -1 to 1. For three more, pass `next_draws(hash)`.
fn signed_draws(hash: u32) -> vec3f {
    return draws(hash) * DRAW_UNIT;
}

// An id from 0 up to 1 that is unrelated to the draws of the same hash.
fn id_of(hash: u32) -> f32 {
    return unit_float(rehash(hash, 0u));
}

// The remainder of a whole number, from 0 up to `count` even below zero.
fn cycled(index: f32, count: f32) -> f32 {
    return index - count * floor((index + 0.5) * (1.0 / count));
}

// The position as seen from `center`, or in Tile space from its nearest copy.
fn around(position: vec3f, center: vec3f) -> vec3f {
    let offset = in_space(clamp(position - center, vec3f(-1e9), vec3f(1e9)));
    if TILE {
        return offset - floor(offset + 0.5);
    }
    return offset;
}

// Radians clockwise on screen from the x axis, from -PI to PI; 0 for a zero vector.
fn heading(v: vec2f) -> f32 {
    return atan2(v.y, select(v.x, 1.0, abs(v.x) + abs(v.y) < 1e-30));
}

// Radians clockwise on screen from straight up, from -PI to PI.
fn bearing(v: vec2f) -> f32 {
    return heading(vec2f(-v.y, v.x));
}

// The unit vector with a heading.
fn unit_at(angle: f32) -> vec2f {
    return vec2f(cos(angle), sin(angle));
}

// The same for a heading from -0.5 to 0.5 of a turn, within 2e-6. On a software driver these polynomials,
// of half the angle, take a third of the time of a sine and a cosine.
fn unit_at_turn(share: f32) -> vec2f {
    let x = share * share;
    let sine = share * (4.4428679 + x * (-7.3074434 + x * (3.594788 - x * 0.7843739)));
    let cosine = 1.4142135 + x * (-6.978851 + x * (5.7394612 + x * (-1.883563 + x * 0.3106981)));
    return vec2f(1.0 - sine * sine, sine * cosine);
}

// `v` in the frame whose x axis is the unit vector `axis`.
fn seen_along(v: vec2f, axis: vec2f) -> vec2f {
    return vec2f(dot(v, axis), v.y * axis.x - v.x * axis.y);
}
