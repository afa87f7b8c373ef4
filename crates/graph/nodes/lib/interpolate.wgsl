// How far `x` has come from `low` to `high`, within 0 to 1. Equal ends make a step, at which it is 1.
fn share_between(x: f32, low: f32, high: f32) -> f32 {
    let span = high - low;
    let is_step = abs(span) < 1e-20;
    return select(saturate((x - low) * (1.0 / select(span, 1.0, is_step))), step(low, x), is_step);
}

// An S curve over 0 to 1 that is level at both ends.
fn ease(share: f32) -> f32 {
    return share * share * (3.0 - 2.0 * share);
}

// The slope at a knot between two segments that keeps a cubic from overshooting: their harmonic
// mean, or level at a peak.
fn monotone_slope(before: vec4f, after: vec4f) -> vec4f {
    let agree = sign(before) * sign(after) > vec4f(0.0);
    return select(vec4f(0.0), 2.0 * before * (after / select(vec4f(1.0), before + after, agree)), agree);
}

// The value at `share` of the way from `v1` to `v2` on a smooth curve that never overshoots. The
// knots `v0` to `v3` lie at the components of `at`; at either end, give the last knot twice.
fn monotone_spline(v0: vec4f, v1: vec4f, v2: vec4f, v3: vec4f, at: vec4f, share: f32) -> vec4f {
    let widths = at.yzw - at.xyz;
    let rise = v2 - v1;
    // Slopes are per width of the middle segment. A neighbour of no width continues it straight.
    let before = select(rise, (v1 - v0) * (widths.y / max(widths.x, 1e-6)), widths.x > 1e-6);
    let after = select(rise, (v3 - v2) * (widths.y / max(widths.z, 1e-6)), widths.z > 1e-6);
    let start = monotone_slope(before, rise);
    let end = monotone_slope(rise, after);
    return v1 + share * (start + share * (3.0 * rise - 2.0 * start - end + share * (start + end - 2.0 * rise)));
}
