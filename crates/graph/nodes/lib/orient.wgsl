// A unit normal whose slopes are `strength` times those of `normal`, which may have any length.
fn steepen(normal: vec3f, strength: f32) -> vec3f {
    let up = vec3f(0.0, 0.0, 1.0);
    let unit = unit_or(normal, up);
    return unit_or(vec3f(unit.xy * strength, max(unit.z, 0.0)), up);
}

// A value that was read in a turned or mirrored frame, whose unit axes lie along `x_axis` and
// `y_axis` on screen. Only a material changes: its normal follows the frame.
fn reoriented(value: T, x_axis: vec2f, y_axis: vec2f) -> T {
    if T_MATERIAL {
        // A normal's y points up and the screen's points down.
        let lean = x_axis * value.normal.x - y_axis * value.normal.y;
        var turned = value;
        turned.normal = vec3f(lean.x, -lean.y, value.normal.z);
        return turned;
    }
    return value;
}

// `v` turned a quarter clockwise on screen.
fn quarter_turn(v: vec2f) -> vec2f {
    return vec2f(-v.y, v.x);
}
