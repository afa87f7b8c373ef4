// Modes follow W3C Compositing and Blending Level 1, with Rec.709 luminance.

fn ratio(a: vec3f, b: vec3f) -> vec3f {
    return a / max(b, vec3f(1e-6));
}

fn burn(a: vec3f, b: vec3f) -> vec3f {
    return 1.0 - saturate(ratio(1.0 - a, b));
}

fn dodge(a: vec3f, b: vec3f) -> vec3f {
    return saturate(ratio(a, 1.0 - b));
}

fn hard_light(a: vec3f, b: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - a) * (1.0 - b), 2.0 * a * b, b <= vec3f(0.5));
}

fn soft_light(a: vec3f, b: vec3f) -> vec3f {
    let dark = clamp(a, vec3f(0.0), vec3f(0.25));
    let lifted = select(sqrt(max(a, dark)), ((16.0 * dark - 12.0) * dark + 4.0) * dark, a <= vec3f(0.25));
    return a + (2.0 * b - 1.0) * select(lifted - a, a * (1.0 - a), b <= vec3f(0.5));
}

fn least(rgb: vec3f) -> f32 {
    return min(rgb.r, min(rgb.g, rgb.b));
}

fn spread(rgb: vec3f) -> f32 {
    return -least(-rgb) - least(rgb);
}

fn with_saturation_of(rgb: vec3f, other: vec3f) -> vec3f {
    return (rgb - least(rgb)) / max(spread(rgb), 1e-12) * spread(other);
}

// Gives up just enough saturation to stay between black and white.
fn with_luminance_of(rgb: vec3f, other: vec3f) -> vec3f {
    let grey = luminance(vec4f(other, 1.0));
    let tint = rgb - luminance(vec4f(rgb, 1.0));
    let room = min(grey / max(-least(tint), 1e-12), (1.0 - grey) / max(-least(-tint), 1e-12));
    return grey + tint * saturate(room);
}

fn blended(a: vec3f, b: vec3f) -> vec3f {
    if MODE == MODE_NORMAL {
        return b;
    } else if MODE == MODE_DARKEN {
        return min(a, b);
    } else if MODE == MODE_MULTIPLY {
        return a * b;
    } else if MODE == MODE_COLOR_BURN {
        return burn(a, b);
    } else if MODE == MODE_LINEAR_BURN {
        return max(a + b - 1.0, vec3f(0.0));
    } else if MODE == MODE_LIGHTEN {
        return max(a, b);
    } else if MODE == MODE_SCREEN {
        return a + b - a * b;
    } else if MODE == MODE_COLOR_DODGE {
        return dodge(a, b);
    } else if MODE == MODE_ADD {
        return a + b;
    } else if MODE == MODE_OVERLAY {
        return hard_light(b, a);
    } else if MODE == MODE_SOFT_LIGHT {
        return soft_light(a, b);
    } else if MODE == MODE_HARD_LIGHT {
        return hard_light(a, b);
    } else if MODE == MODE_VIVID_LIGHT {
        return select(dodge(a, 2.0 * b - 1.0), burn(a, 2.0 * b), b <= vec3f(0.5));
    } else if MODE == MODE_LINEAR_LIGHT {
        return max(a + 2.0 * b - 1.0, vec3f(0.0));
    } else if MODE == MODE_PIN_LIGHT {
        return select(max(a, 2.0 * b - 1.0), min(a, 2.0 * b), b <= vec3f(0.5));
    } else if MODE == MODE_DIFFERENCE {
        return abs(a - b);
    } else if MODE == MODE_EXCLUSION {
        return a + b - 2.0 * a * b;
    } else if MODE == MODE_SUBTRACT {
        return max(a - b, vec3f(0.0));
    } else if MODE == MODE_DIVIDE {
        return ratio(a, b);
    } else if MODE == MODE_HUE {
        return with_luminance_of(with_saturation_of(b, a), a);
    } else if MODE == MODE_SATURATION {
        return with_luminance_of(with_saturation_of(a, b), a);
    } else if MODE == MODE_COLOR {
        return with_luminance_of(b, a);
    }
    return with_luminance_of(a, b);
}

// Limited so that a product of three stays finite.
fn encoded(value: T) -> vec4f {
    let color = as_color(value);
    let rgb = clamp(color.rgb, vec3f(-1e12), vec3f(1e12));
    if COLOR_SPACE == COLOR_SPACE_SRGB {
        return vec4f(srgb_from_linear(rgb), saturate(color.a));
    }
    return vec4f(rgb, saturate(color.a));
}

fn result(a: T, b: T, opacity: f32, mask: f32) -> T {
    let below = encoded(a);
    let above = encoded(b);
    // Where nothing lies below, b shows as it is.
    let paint = mix(above.rgb, blended(below.rgb, above.rgb), below.a);
    let over = mix_color(below, vec4f(paint, 1.0), above.a * saturate(opacity * mask));
    if COLOR_SPACE == COLOR_SPACE_SRGB {
        return as_generic(vec4f(linear_from_srgb(over.rgb), over.a));
    }
    return as_generic(over);
}
