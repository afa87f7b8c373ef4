fn height_of(x: f32, points: array<vec2f, POINTS_COUNT>) -> f32 {
    var y = points[0].y;
    // unroll
    for (var i = 1; i < POINTS_COUNT; i++) {
        let share = share_between(x, points[i - 1].x, points[i].x);
        if INTERPOLATION == INTERPOLATION_SPLINE {
            let before = points[max(i - 2, 0)];
            let after = points[min(i + 1, POINTS_COUNT - 1)];
            let at = vec4f(before.x, points[i - 1].x, points[i].x, after.x);
            let curved = monotone_spline(before.yyyy, points[i - 1].yyyy, points[i].yyyy, after.yyyy, at, share);
            y = select(y, curved.x, share > 0.0);
        } else if INTERPOLATION == INTERPOLATION_LINEAR {
            y += (points[i].y - y) * share;
        } else {
            y = select(y, points[i].y, x >= points[i].x);
        }
    }
    return y;
}

fn result(input: T, points: array<vec2f, POINTS_COUNT>) -> T {
    if T_FLOAT {
        return height_of(input, points);
    }
    let x = as_color(input);
    return as_generic(vec4f(height_of(x.r, points), height_of(x.g, points), height_of(x.b, points), x.a));
}
