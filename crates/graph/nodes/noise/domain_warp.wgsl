// What the two displacement fields share.
struct Flow {
    octave: Octave,
    gain: f32,
    lacunarity: f32,
    // The displacement for a field value of 1, as a position.
    reach: vec3f,
}

fn flow(
    scale: vec3f,
    seed: u32,
    strength: f32,
    gain: f32,
    lacunarity: f32,
    speed: f32,
    time: f32,
    period: f32,
) -> Flow {
    let octave = first_octave(scale, seed, speed, time, period);
    let reach = clamp(strength, -1e9, 1e9) / max(abs(octave.scale), vec3f(1e-9));
    return Flow(octave, gain, lacunarity, reach);
}

fn displacement(flow: Flow, position: vec3f, level: u32) -> vec3f {
    var octave = flow.octave;
    octave.seed = rehash(octave.seed, level);
    var sum = vec3f();
    // unroll
    for (var i = 0; i < INNER_OCTAVES; i++) {
        sum += octave.amplitude * corner_vector(octave_corners(octave, position), octave_spin(octave));
        octave = next_octave(octave, flow.gain, flow.lacunarity);
    }
    return fit_signed_octaves(sum, octave.power);
}

fn q(position: vec3f, flow: Flow) -> vec3f {
    return displacement(flow, position, 1u);
}

fn r(position: vec3f, flow: Flow, q: vec3f) -> vec3f {
    return displacement(flow, position + flow.reach * q, 2u);
}

fn warped(position: vec3f, flow: Flow, q: vec3f, r: vec3f) -> vec3f {
    if LEVELS == 1 {
        return position + flow.reach * q;
    }
    return position + flow.reach * r;
}

fn position(warped: vec3f) -> vec3f {
    return warped;
}

// The final noise stands still: the displacements alone churn it.
fn value(warped: vec3f, flow: Flow) -> f32 {
    var octave = flow.octave;
    var sum = 0.0;
    // unroll
    for (var i = 0; i < OCTAVES; i++) {
        sum += octave.amplitude * corner_noise(octave_corners(octave, warped), vec2f(1.0, 0.0));
        octave = next_octave(octave, flow.gain, flow.lacunarity);
    }
    return fit_octaves(vec3f(sum), octave.power).x;
}
