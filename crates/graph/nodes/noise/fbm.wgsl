const CORNERS_HOLD_VALUES = BASIS == BASIS_VALUE;

// F1 with mean 0 and standard deviation 1.
fn cell_noise(octave: Octave, position: vec3f, seed: u32, speed: f32) -> f32 {
    // The swing fades in with speed, so that a slow pattern is close to the still one.
    let motion = min(8.0 * abs(speed), 0.6);
    let scatter = scatter_points(position, cells_of(octave.scale), seed, 1.0, motion, octave.phases.x, 2.0);
    let f1 = nearest_points(scatter, 0.0).distances.x;
    return (f1 - select(0.429, 0.520, SOLID)) / select(0.178, 0.172, SOLID);
}

// Folds noise of mean 0 and standard deviation 1 into the chosen style, keeping both.
fn styled(noise: vec3f) -> vec3f {
    if STYLE == STYLE_RIDGED {
        let crest = 1.0 - min(abs(noise) / 3.0, vec3f(1.0));
        return (crest * crest - 0.569) / 0.256;
    } else if STYLE == STYLE_BILLOW {
        return (abs(noise) - 0.812) / 0.583;
    }
    return noise;
}

// One octave, with mean 0 and standard deviation 1.
fn layer(octave: Octave, position: vec3f, speed: f32) -> f32 {
    if BASIS == BASIS_CELLULAR {
        return cell_noise(octave, position, octave.seed, speed);
    }
    return corner_noise(octave_corners(octave, position), octave_spin(octave));
}

fn vector_layer(octave: Octave, position: vec3f, speed: f32) -> vec3f {
    if BASIS == BASIS_CELLULAR {
        var fields = vec3f();
        for (var axis = 0; axis < select(2, 3, SOLID); axis++) {
            let field = cell_noise(octave, position, rehash(octave.seed, u32(axis) + 1u), speed);
            fields = select(fields, vec3f(field), vec3i(axis) == vec3i(0, 1, 2));
        }
        return fields;
    }
    return corner_vector(octave_corners(octave, position), octave_spin(octave));
}

fn value(
    position: vec3f,
    scale: vec3f,
    seed: u32,
    gain: f32,
    lacunarity: f32,
    speed: f32,
    time: f32,
    period: f32,
) -> f32 {
    var octave = first_octave(scale, seed, speed, time, period);
    var sum = vec3f();
    // unroll
    for (var i = 0; i < OCTAVES; i++) {
        sum += octave.amplitude * styled(vec3f(layer(octave, position, speed)));
        octave = next_octave(octave, gain, lacunarity);
    }
    return fit_octaves(sum, octave.power).x;
}

fn signed(value: f32) -> f32 {
    return 2.0 * value - 1.0;
}

fn vector(
    position: vec3f,
    scale: vec3f,
    seed: u32,
    gain: f32,
    lacunarity: f32,
    speed: f32,
    time: f32,
    period: f32,
) -> vec3f {
    var octave = first_octave(scale, rehash(seed, 1u), speed, time, period);
    var sum = vec3f();
    // unroll
    for (var i = 0; i < OCTAVES; i++) {
        sum += octave.amplitude * styled(vector_layer(octave, position, speed));
        octave = next_octave(octave, gain, lacunarity);
    }
    return fit_signed_octaves(sum, octave.power);
}
