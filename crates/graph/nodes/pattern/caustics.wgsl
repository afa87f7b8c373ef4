// Light is traced back down the slopes of a sum of ripples. Where neighbouring paths part, light from
// a wide area has gathered, so the brightness is how far the trace stretches a small patch.

const RIPPLES = 12;
const STEPS = 4;

// Each ripple's cycles per unit along x and y, its phase in cycles, and one over its squared frequency.
struct Sea {
    ripples: array<vec4f, RIPPLES>,
}

struct Swell {
    // In tile widths.
    slope: vec2f,
    // The slope's derivatives: xx, xy and yy. Their trace has a standard deviation of 1.
    bend: vec3f,
}

fn sea(scale: f32, speed: f32, seed: u32, time: f32, period: f32) -> Sea {
    var made: Sea;
    // unroll
    for (var i = 0; i < RIPPLES; i++) {
        let luck = signed_draws(rehash(seed, u32(i)));
        let ratio = exp2(1.6 * f32(i) / f32(RIPPLES - 1) - 0.5);
        // The golden angle spreads the directions evenly.
        let heading = unit_at(TAU * (0.618034 * f32(i) + 0.03 * luck.x + unit_float(seed)));
        var cycles = heading * ratio * clamp(abs(scale), 1e-3, 4096.0);
        if TILE {
            cycles = floor(cycles + 0.5);
        }
        // On deep water, frequency grows as the root of the wave number.
        let phase = unit_float(cycle_phase(clamp(speed, -1e9, 1e9) * sqrt(ratio), time, period));
        made.ripples[i] = vec4f(cycles, luck.y + phase, 1.0 / max(dot(cycles, cycles), 1e-8));
    }
    return made;
}

fn swell_at(sea: Sea, p: vec2f) -> Swell {
    var sum = Swell(vec2f(0.0), vec3f(0.0));
    // unroll
    for (var i = 0; i < RIPPLES; i++) {
        let ripple = sea.ripples[i];
        let wave = unit_at_turn(fract(dot(ripple.xy, p) + ripple.z) - 0.5);
        let weighted = ripple.xy * ripple.w;
        sum.slope += weighted * wave.x;
        sum.bend -= weighted.xxy * ripple.xyy * wave.y;
    }
    let amplitude = sqrt(2.0 / f32(RIPPLES));
    return Swell(sum.slope * (amplitude / TAU), sum.bend * amplitude);
}

fn value(position: vec3f, sea: Sea, focus: f32) -> f32 {
    var p = lattice_limit(position).xy;
    if TILE {
        p = fract(p);
    }
    var stretch = mat2x2f(1.0, 0.0, 0.0, 1.0);
    // Strides shorten, or the trace would overshoot the hollows and draw rings in them.
    var stride = 1.15 * saturate(focus);
    for (var i = 0; i < STEPS; i++) {
        let swell = swell_at(sea, p);
        let bend = stride * swell.bend;
        stretch = mat2x2f(1.0 - bend.x, -bend.y, -bend.y, 1.0 - bend.z) * stretch;
        p -= stride * swell.slope;
        stride *= 0.85;
    }
    let gathered = dot(stretch[0], stretch[0]) + dot(stretch[1], stretch[1]);
    return 1.0 - exp(-0.07 * pow(max(gathered, 1e-12), 0.65));
}
