// Gradient and value noise: random slopes or heights at the grid's corners, blended smoothly.

override CORNERS_HOLD_VALUES = false;

// The grid corners around a position.
struct Corners {
    // The axis keys of the corners before and after it.
    low: vec3u,
    high: vec3u,
    within: vec3f,
    blend: vec3f,
}

fn corners_at(position: vec3f, cells: vec3f, shift: vec3f, seed: u32) -> Corners {
    let site = locate(position, cells, shift);
    let low = cell_counters(site.cell, seed);
    let high = counters_after(site, cells, seed);
    // A quintic has no jump in curvature, which a normal map would show as a grid.
    let t = site.within;
    let blend = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    return Corners(axis_keys(low, seed), axis_keys(high, seed), t, blend);
}

// The same corners holding an independent field.
fn next_field(corners: Corners) -> Corners {
    var next = corners;
    next.low.x = next_draws(corners.low.x);
    next.high.x = next_draws(corners.high.x);
    return next;
}

// What one corner predicts at `offset` from itself, with its draws turned by the unit vector `spin`.
fn corner_height(hash: u32, offset: vec3f, spin: vec2f) -> f32 {
    var slope = draws(hash);
    if any(spin != vec2f(1.0, 0.0)) {
        let rise = f32(bitcast<i32>(hash * 0xadb4a92du));
        slope = spin.x * slope + spin.y * vec3f(-slope.y, slope.x, rise);
    }
    if CORNERS_HOLD_VALUES {
        return slope.x;
    }
    return dot_in_space(slope, offset);
}

// Blends the four corners that share a z key.
fn face_height(corners: Corners, z_key: u32, offset: vec3f, spin: vec2f) -> f32 {
    let low = corners.low;
    let high = corners.high;
    let a = corner_height(join_keys(vec3u(low.x, low.y, z_key)), offset, spin);
    let b = corner_height(join_keys(vec3u(high.x, low.y, z_key)), offset - vec3f(1.0, 0.0, 0.0), spin);
    let c = corner_height(join_keys(vec3u(low.x, high.y, z_key)), offset - vec3f(0.0, 1.0, 0.0), spin);
    let d = corner_height(join_keys(vec3u(high.x, high.y, z_key)), offset - vec3f(1.0, 1.0, 0.0), spin);
    let top = a + (b - a) * corners.blend.x;
    let bottom = c + (d - c) * corners.blend.x;
    return top + (bottom - top) * corners.blend.y;
}

// The standard deviation of blended corners, from integrating their squared weights over a cell.
fn corner_deviation() -> f32 {
    if CORNERS_HOLD_VALUES {
        return select(0.4524, 0.4004, SOLID);
    }
    return select(0.1761, 0.1909, SOLID);
}

// Noise with mean 0 and standard deviation 1. It changes in place as `spin` turns from (1, 0).
fn corner_noise(corners: Corners, spin: vec2f) -> f32 {
    var height = face_height(corners, corners.low.z, corners.within, spin);
    if SOLID {
        let back = face_height(corners, corners.high.z, corners.within - vec3f(0.0, 0.0, 1.0), spin);
        height += (back - height) * corners.blend.z;
    }
    return height * (DRAW_UNIT / corner_deviation());
}

// One octave of gradient noise, with mean 0 and standard deviation 1.
fn gradient_noise(position: vec3f, scale: vec3f, seed: u32) -> f32 {
    return corner_noise(corners_at(position, cells_of(lattice_limit(scale)), vec3f(), seed), vec2f(1.0, 0.0));
}
