// The grid under every noise. Outside Solid space, z is carried along and never read.

// Keeps a position times the finest octave's scale finite.
const LATTICE_LIMIT = 1e9;
// One unit of a draw.
const DRAW_UNIT = 1.0 / 2147483648.0;

struct Site {
    // Whole numbers. In Tile space they are wrapped into the tile.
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
    if TILE {
        return Site(select(cell, vec3f(), cell >= cells), scaled - cell);
    }
    return Site(cell, scaled - cell);
}

// Numbers cells consecutively. Adding 1.5 * 2^23 leaves a whole number in a float's low bits.
fn cell_index(cell: vec3f) -> vec3u {
    return bitcast<vec3u>(cell + 12582912.0);
}

// The index of any cell, however far outside the tile.
fn wrapped_index(cell: vec3f, cells: vec3f) -> vec3u {
    if TILE {
        return cell_index(cell - cells * floor((cell + 0.5) * (1.0 / cells)));
    }
    return cell_index(cell);
}

fn cell_counters(cell: vec3f, seed: u32) -> vec3u {
    return axis_counters(cell_index(cell), seed);
}

// The counters of the next cell on each axis.
fn counters_after(site: Site, cells: vec3f, seed: u32) -> vec3u {
    let next = cell_counters(site.cell, seed) + COUNTER_STEP;
    if TILE {
        return select(next, cell_counters(vec3f(), seed), site.cell >= cells - 1.0);
    }
    return next;
}

fn counters_before(site: Site, cells: vec3f, seed: u32) -> vec3u {
    let previous = cell_counters(site.cell, seed) - COUNTER_STEP;
    if TILE {
        return select(previous, cell_counters(cells - 1.0, seed), site.cell <= vec3f());
    }
    return previous;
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
    if speed == 0.0 {
        return 0u;
    }
    let cycles = clamp(loop_speed(speed, period), -1e9, 1e9) * clamp(time, -1e18, 1e18);
    return u32(fract(cycles) * 16777216.0) << 8u;
}

// Sine-like waves from -1 to 1, made of parabolas: cheap, and the same on every GPU.
fn swing(phase: vec3u) -> vec3f {
    let x = vec3f(bitcast<vec3i>(phase)) * DRAW_UNIT;
    return 4.0 * x * (1.0 - abs(x));
}
