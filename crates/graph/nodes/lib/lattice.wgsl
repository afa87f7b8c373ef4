// The grid under every noise. Outside Solid space, z is carried along and never read.

// Keeps a position times a scale finite.
const LATTICE_LIMIT = 1e18;
// One unit of a draw.
const DRAW_UNIT = 1.0 / 2147483648.0;

struct Site {
    // Whole numbers. In Tile space they run from 0 to the cell count, both included.
    cell: vec3f,
    // From 0 to 1 across the cell.
    within: vec3f,
}

fn lattice_limit(v: vec3f) -> vec3f {
    return clamp(v, vec3f(-LATTICE_LIMIT), vec3f(LATTICE_LIMIT));
}

fn dot_in_space(a: vec3f, b: vec3f) -> f32 {
    if SOLID {
        return dot(a, b);
    }
    return dot(a.xy, b.xy);
}

// Finds a position on a grid of `cells` per unit that is moved back by `shift`, under one cell.
fn locate(position: vec3f, cells: vec3f, shift: vec3f) -> Site {
    var scaled: vec3f;
    if TILE {
        scaled = fract(position) * cells + shift;
    } else {
        scaled = lattice_limit(position) * cells + shift;
    }
    let cell = floor(scaled);
    return Site(cell, scaled - cell);
}

// Numbers cells consecutively. Adding a number between 2^23 and 2^24 leaves a whole number in a float's low bits.
fn cell_index(cell: vec3f) -> vec3u {
    return bitcast<vec3u>(cell + 13384341.0);
}

// Wraps an index that is at most one past the tile's last cell.
fn wrap_forward(index: vec3u, cells: vec3f) -> vec3u {
    if TILE {
        return select(index, cell_index(vec3f()), index == cell_index(cells));
    }
    return index;
}

// Wraps an index that is at most one before the tile's first cell.
fn wrap_backward(index: vec3u, cells: vec3f) -> vec3u {
    if TILE {
        return select(index, cell_index(cells - 1.0), index == cell_index(vec3f(-1.0)));
    }
    return index;
}

// The index of any cell, however far outside the tile.
fn wrapped_index(cell: vec3f, cells: vec3f) -> vec3u {
    if TILE {
        return cell_index(cell - cells * floor((cell + 0.5) * (1.0 / cells)));
    }
    return cell_index(cell);
}

// A cell's hash from its `axis_keys`. Only the high bits are random: read it with `draw_bits`.
fn join_keys(keys: vec3u) -> u32 {
    if SOLID {
        return keys.x * (keys.y * keys.z);
    }
    return keys.x * keys.y;
}

// Three steps of a multiplicative generator, whose high bits are independent.
fn draw_bits(hash: u32) -> vec3u {
    return hash * vec3u(1u, 0x93d765ddu, 0x0fbe20c9u);
}

// The hash that gives the next three draws. It may be applied to one key instead.
fn next_draws(hash: u32) -> u32 {
    return hash * 0x8de09a85u;
}

// Three independent numbers, uniform from -1 to 1 once multiplied by `DRAW_UNIT`.
fn draws(hash: u32) -> vec3f {
    return vec3f(bitcast<vec3i>(draw_bits(hash)));
}

// How far through its cycle something is that makes about `speed` cycles a second; 2^32 is a cycle.
fn cycle_phase(speed: f32, time: f32, period: f32) -> u32 {
    let cycles = clamp(loop_speed(speed, period), -1e9, 1e9) * clamp(time, -1e18, 1e18);
    return u32(fract(cycles) * 16777216.0) << 8u;
}

// Sine-like waves from -1 to 1, made of parabolas: cheap, and the same on every GPU.
fn swing(phase: vec3u) -> vec3f {
    let x = vec3f(bitcast<vec3i>(phase)) * DRAW_UNIT;
    return 4.0 * x * (1.0 - abs(x));
}
