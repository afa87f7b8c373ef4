// Stacking layers of noise, each finer and fainter than the last.

struct Octave {
    // Cells per unit, before a tile rounds them.
    scale: vec3f,
    // Gradient noise is zero at its grid's corners. Moving each grid by this part of a cell puts them
    // in the middle of every finer octave's cells, at the usual lacunarity of 2.
    shift: f32,
    amplitude: f32,
    // The sum of the squared amplitudes of the octaves before this one.
    power: f32,
    // How far this octave and the next are through their cycles.
    phases: vec2u,
    seed: u32,
}

// The second octave runs backwards, at a ratio that keeps it out of step with the first.
fn first_octave(scale: vec3f, seed: u32, speed: f32, time: f32, period: f32) -> Octave {
    let rate = clamp(speed, -1e9, 1e9);
    let phases = vec2u(cycle_phase(rate, time, period), cycle_phase(-1.414 * rate, time, period));
    return Octave(cells_of(lattice_limit(scale)), f32(seed >> 24u) / 256.0, 1.0, 0.0, phases, seed);
}

// Each rate is the difference of the two before it, so finer octaves move faster and all loop together.
fn next_octave(octave: Octave, gain: f32, lacunarity: f32) -> Octave {
    return Octave(
        octave.scale * clamp(lacunarity, 0.0, 16.0),
        fract(2.0 * octave.shift + 0.5),
        octave.amplitude * clamp(gain, 0.0, 2.0),
        octave.power + octave.amplitude * octave.amplitude,
        vec2u(octave.phases.y, octave.phases.x - octave.phases.y),
        rehash(octave.seed, 0u),
    );
}

fn octave_corners(octave: Octave, position: vec3f) -> Corners {
    return corners_at(position, cells_of(octave.scale), vec3f(octave.shift), octave.seed);
}

// The unit vector by which an octave's corners have turned.
fn octave_spin(octave: Octave) -> vec2f {
    if octave.phases.x == 0u {
        return vec2f(1.0, 0.0);
    }
    return normalize(swing(octave.phases.x + vec3u(0x40000000u, 0u, 0u)).xy);
}

// Independent noises that share their corners: two, or three in Solid space.
fn corner_vector(corners: Corners, spin: vec2f) -> vec3f {
    let second = next_field(corners);
    var fields = vec3f(corner_noise(corners, spin), corner_noise(second, spin), 0.0);
    if SOLID {
        fields.z = corner_noise(next_field(second), spin);
    }
    return fields;
}

// Brings a sum of octaves, whose squared amplitudes add up to `power`, into 0 to 1. Contrast is then
// the same at any gain and octave count. The S curve rounds off the rare peaks instead of clipping them.
fn fit_octaves(sum: vec3f, power: f32) -> vec3f {
    let x = saturate(sum * (0.115 * inverseSqrt(power)) + 0.5);
    return x * x * (3.0 - 2.0 * x);
}

// The same as a vector from -1 to 1.
fn fit_signed_octaves(sum: vec3f, power: f32) -> vec3f {
    return in_space(2.0 * fit_octaves(sum, power) - 1.0);
}
