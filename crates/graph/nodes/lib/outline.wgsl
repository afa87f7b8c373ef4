// From distances to outlines: bricks, tiles and shapes.

// One brick or tile, as seen from a position.
struct Piece {
    // The distance inside its outline; negative in the joint.
    edge: f32,
    local: vec2f,
    center: vec2f,
    hash: u32,
}

// The distance inside a convex outline, given those to its three nearest sides. A right-angled
// corner becomes an exact arc of radius `rounding`.
fn rounded_inset(sides: vec3f, rounding: f32) -> f32 {
    let nearest = min(sides.x, min(sides.y, sides.z));
    return max(nearest, rounding) - length(max(rounding - sides, vec3f(0.0)));
}

// Rises from 0 at the outline and levels off at 1, `bevel` inside it.
fn bevel_height(inside: f32, bevel: f32) -> f32 {
    let share = share_between(inside, 0.0, max(bevel, 0.0));
    return share * (2.0 - share);
}

// 1 on a piece and 0 in the joint, changing over the foot of the bevel.
fn piece_mask(inside: f32, bevel: f32) -> f32 {
    return ease(share_between(inside, 0.0, 0.3 * max(bevel, 0.0)));
}

// 1 where a signed distance is negative, changing over `softness` astride the outline.
fn filled(signed_distance: f32, softness: f32) -> f32 {
    let band = 0.5 * max(softness, 0.0);
    return ease(share_between(-signed_distance, -band, band));
}
