fn encoded(stop: Stop) -> vec4f {
    if COLOR_SPACE == COLOR_SPACE_SRGB {
        return premultiply(vec4f(srgb_from_linear(stop.color.rgb), stop.color.a));
    } else if COLOR_SPACE == COLOR_SPACE_OKLAB {
        return premultiply(vec4f(oklab_from_linear(stop.color.rgb), stop.color.a));
    }
    return premultiply(stop.color);
}

fn decoded(mixed: vec4f) -> vec4f {
    let straight = unpremultiply(mixed);
    if COLOR_SPACE == COLOR_SPACE_SRGB {
        return vec4f(linear_from_srgb(straight.rgb), straight.a);
    } else if COLOR_SPACE == COLOR_SPACE_OKLAB {
        // The way between two real colours can leave the gamut.
        return vec4f(max(linear_from_oklab(straight.rgb), vec3f(0.0)), straight.a);
    }
    return straight;
}

fn color(input: f32, stops: array<Stop, STOPS_COUNT>) -> vec4f {
    if INTERPOLATION == INTERPOLATION_CONSTANT {
        var held = stops[0].color;
        // unroll
        for (var i = 1; i < STOPS_COUNT; i++) {
            held = select(held, stops[i].color, input >= stops[i].at);
        }
        return held;
    }
    var mixed = encoded(stops[0]);
    // unroll
    for (var i = 1; i < STOPS_COUNT; i++) {
        let share = share_between(input, stops[i - 1].at, stops[i].at);
        if INTERPOLATION == INTERPOLATION_SPLINE {
            let before = stops[max(i - 2, 0)];
            let after = stops[min(i + 1, STOPS_COUNT - 1)];
            let at = vec4f(before.at, stops[i - 1].at, stops[i].at, after.at);
            let curved = monotone_spline(encoded(before), encoded(stops[i - 1]), encoded(stops[i]), encoded(after), at, share);
            mixed = select(mixed, select(curved, encoded(stops[i]), share >= 1.0), share > 0.0);
        } else if INTERPOLATION == INTERPOLATION_SMOOTH {
            mixed += (encoded(stops[i]) - mixed) * ease(share);
        } else {
            mixed += (encoded(stops[i]) - mixed) * share;
        }
    }
    return decoded(mixed);
}
