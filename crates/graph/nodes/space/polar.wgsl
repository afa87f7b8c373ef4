struct Bend {
    source: vec3f,
    // The input's x axis on screen.
    x_axis: vec2f,
    is_outside: bool,
}

fn bend(position: vec3f, center: vec3f, radius: f32, count: f32, twist: f32) -> Bend {
    let laps = clamp(floor(count + 0.5), 1.0, 65536.0);
    let rim = clamp(radius, 1e-6, select(1e9, 0.5, TILE && MODE == MODE_DISC));
    let swirl = clamp(twist / 360.0, -1e6, 1e6);
    if MODE == MODE_UNROLL {
        let at = lattice_limit(position);
        let right = unit_at(TAU * fract(at.x / laps + swirl * at.y));
        let source = center.xy - quarter_turn(right) * (rim * (1.0 - at.y));
        return Bend(vec3f(source, position.z), vec2f(right.x, -right.y), false);
    }
    var offset = lattice_limit(position - center).xy;
    if MODE == MODE_DISC {
        offset = around(position, center).xy;
    }
    let inward = 1.0 - length(offset) / rim;
    let x = fract(bearing(offset) / TAU - swirl * inward) * laps;
    let is_outside = MODE == MODE_DISC && inward < 0.0;
    let source = select(vec2f(x, inward), vec2f(0.0), is_outside);
    return Bend(vec3f(source, position.z), unit_or(vec3f(quarter_turn(offset), 0.0), vec3f(1.0, 0.0, 0.0)).xy, is_outside);
}

fn result(bend: Bend, background: T) -> T {
    let bent = reoriented(input_at(bend.source), bend.x_axis, quarter_turn(bend.x_axis));
    if bend.is_outside {
        return background;
    }
    return bent;
}

fn position(bend: Bend) -> vec3f {
    return bend.source;
}
