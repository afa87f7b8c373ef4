// A formula without x, y or z tiles as its inputs do, and one without t is still.
fn result(a: f32, b: f32, c: f32, d: f32, e: f32, f: f32, g: f32, h: f32, position: vec3f, time: f32) -> f32 {
    var at = vec4f();
    if FORMULA_READS_X || FORMULA_READS_Y || FORMULA_READS_Z {
        at = vec4f(position, 0.0);
    }
    if FORMULA_READS_T {
        at.w = time;
    }
    return formula_of(a, b, c, d, e, f, g, h, at.x, at.y, at.z, at.w);
}
