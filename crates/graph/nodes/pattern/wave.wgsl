// Waves per unit along each axis.
fn frequency(count: f32, rotation: f32, tilt: f32) -> vec3f {
    let direction = turn(vec2f(1.0, 0.0), rotation);
    if TILE {
        return vec3f(floor(direction * clamp(count, 1.0, 65536.0) + 0.5), 0.0);
    } else if SOLID {
        let lean = turn(vec2f(count, 0.0), tilt);
        return vec3f(direction * lean.x, lean.y);
    }
    return vec3f(direction * count, 0.0);
}

fn waves(position: vec3f, count: f32, rotation: f32, tilt: f32, center: vec3f) -> f32 {
    if PATTERN == PATTERN_STRIPES {
        return dot(lattice_limit(position), lattice_limit(frequency(count, rotation, tilt)));
    } else if PATTERN == PATTERN_RINGS {
        return count * length(around(position, center).xy);
    }
    return count * length(around(position, center));
}

fn value(waves: f32, phase: f32, distortion: f32, strength: f32, width: f32, softness: f32) -> f32 {
    let place = fract(clamp(waves + phase + distortion * strength, -LARGEST, LARGEST));
    if PROFILE == PROFILE_SINE {
        return 0.5 - 0.5 * cos(TAU * place);
    } else if PROFILE == PROFILE_TRIANGLE {
        let peak = clamp(width, 1e-6, 1.0 - 1e-6);
        return min(place / peak, (1.0 - place) / (1.0 - peak));
    } else if PROFILE == PROFILE_SAW {
        return place;
    } else if PROFILE == PROFILE_SQUARE {
        return filled(abs(place - 0.5) - 0.5 * width, softness);
    }
    return 2.0 * sqrt(place * (1.0 - place));
}
