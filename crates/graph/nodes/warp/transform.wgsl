// The pattern is scaled, then turned, then moved, so the position is undone in the opposite order.
fn position(here: vec3f, offset: vec3f, rotation: f32, scale: vec3f, pivot: vec3f, tilt: vec3f) -> vec3f {
    var p = lattice_limit(here - offset - pivot);
    if SOLID {
        p = vec3f(turn(p.zx, -tilt.y), p.y).yzx;
        p = vec3f(p.x, turn(p.yz, -tilt.x));
    }
    return displaced(pivot, vec3f(turn(p.xy, -rotation), p.z) * scale, 1.0);
}

fn result(position: vec3f, rotation: f32, scale: vec3f) -> T {
    if T_MATERIAL {
        let x_axis = turn(vec2f(1.0, 0.0), rotation);
        let flip = select(vec2f(1.0), vec2f(-1.0), scale.xy < vec2f(0.0));
        return reoriented(input_at(position), x_axis * flip.x, quarter_turn(x_axis) * flip.y);
    }
    return input_at(position);
}
