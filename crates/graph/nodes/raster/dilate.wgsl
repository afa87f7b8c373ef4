// A first pass grows by one texel. Each run of the second doubles the radius, by taking what has
// grown so far from a ring of places that far away.

fn extreme(a: T, b: T) -> T {
    if MODE == MODE_ERODE {
        return min(a, b);
    }
    return max(a, b);
}

// The radius, in texels along each axis, after so many doublings.
fn reach_after(doublings: i32, size: vec2i, radius: f32, region: vec4f) -> vec2f {
    let pitch = region.zw / vec2f(size);
    return min(abs(radius), min(pitch.x, pitch.y) * f32(1 << u32(doublings))) / pitch;
}

fn core(texel: vec2i, size: vec2i, radius: f32, region: vec4f) -> T {
    let reach = max(reach_after(0, size, radius, region), vec2f(1e-12));
    let own = as_generic(for_filtering(load_texel(input_texture, texel, TILE)));
    var best = own;
    var toward = vec2i(1, 0);
    for (var tap = 0; tap < 8; tap++) {
        let other = as_generic(for_filtering(load_texel(input_texture, texel + toward, TILE)));
        best = extreme(best, mix(own, other, 1.0 / length(vec2f(toward) / reach)));
        toward = sign(vec2i(toward.x - toward.y, toward.x + toward.y));
    }
    return best;
}

fn grown(texel: vec2i, size: vec2i, iteration: i32, radius: f32, region: vec4f) -> T {
    let gain = reach_after(iteration + 1, size, radius, region) - reach_after(iteration, size, radius, region);
    let longest = max(gain.x, gain.y);
    let per_quarter = 2 + i32(longest > 3.0) + i32(longest > 6.0) + i32(longest > 40.0);
    let sector = 0.5 * PI / f32(per_quarter);
    // A little wider, to make up for the hollows between taps.
    let ring = max(gain * (1.0 + sector * sector / 16.0), vec2f(1e-12));
    var best = grown_texel(texel);
    // Tested at its end, which spares lavapipe a turn. Every texel leaves at once.
    for (var tap = 1; ; tap++) {
        // Slid along the ring to a whole row or column, so that two texels are enough to interpolate.
        let unit = unit_at_turn((f32(tap) - 0.5) * (sector / TAU));
        let is_across = unit.x * ring.y > unit.y * ring.x;
        let radii = select(ring.yx, ring, is_across);
        let aside = min(round(select(unit.x, unit.y, is_across) * radii.y), floor(radii.y));
        let outward = radii.x * sqrt(saturate(1.0 - (aside / radii.y) * (aside / radii.y)));
        let inner = vec2i(select(vec2f(aside, outward), vec2f(outward, aside), is_across));
        let outer = inner + vec2i(vec2(is_across, !is_across));
        // unroll
        for (var quarter = 0; quarter < 4; quarter++) {
            let mirror = vec2i(1 - 2 * (quarter % 2), 1 - 2 * (quarter / 2));
            best = extreme(best, mix(grown_texel(texel + mirror * inner), grown_texel(texel + mirror * outer), fract(outward)));
        }
        if tap >= per_quarter {
            break;
        }
    }
    return best;
}

fn result(here: vec3f) -> T {
    return from_filtering(as_color(grown_at(here)));
}
