// The slope, in height for each tile width, at which the smear reaches 0.7 of its radius.
const BRISK = 4.0;

// Points uphill. Its length grows with the slope, and levels off at 1.
fn uphill(here: vec3f, spacing: f32) -> vec3f {
    let reach = clamp(spacing, 1e-4, 1.0);
    var side = vec2f(1.0, 0.0);
    var rise = vec2f(0.0);
    for (var tap = 0; tap < 8; tap++) {
        rise += side * clamp(height_at(here + vec3f(side * reach, 0.0)), -1e12, 1e12);
        side = sqrt(0.5) * vec2f(side.x - side.y, side.x + side.y);
    }
    let slope = rise / (4.0 * reach);
    return vec3f(slope * inverseSqrt(dot(slope, slope) + BRISK * BRISK), 0.0);
}

fn result(here: vec3f, radius: f32) -> T {
    let stride = clamp(radius, -1e3, 1e3) / f32(SAMPLES);
    var place = here;
    var gathered = for_filtering(as_color(input_at(place)));
    for (var tap = 0; tap < SAMPLES; tap++) {
        place += stride * uphill_at(place);
        let value = for_filtering(as_color(input_at(place)));
        if MODE == MODE_MIN {
            gathered = min(gathered, value);
        } else if MODE == MODE_MAX {
            gathered = max(gathered, value);
        } else {
            gathered = mix(gathered, value, 1.0 / f32(tap + 2));
        }
    }
    return from_filtering(gathered);
}
