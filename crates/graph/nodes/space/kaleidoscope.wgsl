struct Fold {
    source: vec3f,
    // The input's axes on screen.
    x_axis: vec2f,
    y_axis: vec2f,
}

fn fold(position: vec3f, segments: f32, center: vec3f, rotation: f32) -> Fold {
    let offset = around(position, center).xy;
    let wedge = TAU / clamp(floor(segments + 0.5), 1.0, 1024.0);
    // The segment's own axes: it is the one at the top, turned.
    let right = unit_at(wedge * floor(bearing(offset) / wedge + 0.5));
    let across = select(right, -right, MODE == MODE_MIRROR && dot(offset, right) < 0.0);
    let taken = turn(vec2f(1.0, 0.0), rotation);
    let x_axis = across * taken.x - quarter_turn(right) * taken.y;
    let y_axis = across * taken.y + quarter_turn(right) * taken.x;
    return Fold(vec3f(center.xy + vec2f(dot(offset, x_axis), dot(offset, y_axis)), position.z), x_axis, y_axis);
}

fn result(fold: Fold) -> T {
    return reoriented(input_at(fold.source), fold.x_axis, fold.y_axis);
}

fn position(fold: Fold) -> vec3f {
    return fold.source;
}
