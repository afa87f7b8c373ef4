// The edge is cut into short segments, which jump flooding hands from texel to texel. A segment is
// its middle, measured from the texel that holds it, and half its length as a vector. Segments are
// fitted to the full-size mask and lie anywhere between texels, so a small grid loses little.

const NO_EDGE = vec4f(1e9, 1e9, 0.0, 0.0);

// The straight line through the places, within a texel of this one, where the mask crosses the threshold.
fn edges(texel: vec2i, size: vec2i, threshold: f32, region: vec4f) -> vec4f {
    let ratio = vec2f(mask_size()) / vec2f(size);
    let centre = (vec2f(texel) + 0.5) * ratio - 0.5;
    let first = vec2i(ceil(centre - ratio - 0.51));
    let last = vec2i(floor(centre + ratio + 0.51));
    var count = 0.0;
    var sum = vec2f();
    var moments = vec3f();
    for (var y = first.y; y <= last.y; y++) {
        var left = 0.0;
        for (var x = first.x; x <= last.x; x++) {
            let own = clamp(mask_texel(vec2i(x, y)) - threshold, -LARGEST, LARGEST);
            let others = vec2f(left, clamp(mask_texel(vec2i(x, y - 1)) - threshold, -LARGEST, LARGEST));
            let crosses = (vec2(own > 0.0) != (others > vec2f())) & (vec2i(x, y) > first);
            let back = saturate(own / select(vec2f(1.0), own - others, crosses));
            // Both crossings at once: to the left, and above.
            let xs = select(vec2f(), f32(x) - centre.x - vec2f(back.x, 0.0), crosses);
            let ys = select(vec2f(), f32(y) - centre.y - vec2f(0.0, back.y), crosses);
            count += f32(crosses.x) + f32(crosses.y);
            sum += vec2f(xs.x + xs.y, ys.x + ys.y);
            moments += vec3f(dot(xs, xs), dot(xs, ys), dot(ys, ys));
            left = own;
        }
    }
    let middle = sum / max(count, 1.0);
    let spread = moments / max(count, 1.0) - middle.xxy * middle.xyy;
    // The spread's long axis at twice its angle; its length is 0 for a speck, which has no direction.
    let doubled = vec2f(spread.x - spread.z, 2.0 * spread.y);
    let along = sqrt(max(0.5 * (length(doubled) + vec2f(doubled.x, -doubled.x)), vec2f()));
    let pitch = region.zw / vec2f(mask_size());
    return select(NO_EDGE, vec4f(middle * pitch, vec2f(along.x, select(along.y, -along.y, doubled.y < 0.0)) * pitch), count > 0.0);
}

fn squared_distance(segment: vec4f) -> f32 {
    let along = clamp(dot(segment.xy, segment.zw) / max(dot(segment.zw, segment.zw), 1e-30), -1.0, 1.0);
    let apart = segment.xy - along * segment.zw;
    return dot(apart, apart);
}

// The segment that a texel holds, measured from `place` instead.
fn seen_from(place: vec2f, texel: vec2i, region: vec4f) -> vec4f {
    let holder = select(clamp(texel, vec2i(), nearest_size() - 1), texel, TILE);
    return nearest_texel(texel) + vec4f((vec2f(holder) - place) * (region.zw / vec2f(nearest_size())), 0.0, 0.0);
}

fn nearest(texel: vec2i, size: vec2i, iteration: i32, radius: f32, region: vec4f) -> vec4f {
    let reach = min(vec2f(abs(radius)), region.zw) / region.zw * vec2f(size);
    let jump = max(vec2i(ceil(reach / f32(2 << u32(iteration)))), vec2i(1));
    var best = NO_EDGE;
    var least = 1e17;
    for (var y = -1; y <= 1; y++) {
        // unroll
        for (var x = -1; x <= 1; x++) {
            let segment = seen_from(vec2f(texel), texel + jump * vec2i(x, y), region);
            let squared = squared_distance(segment);
            best = select(best, segment, squared < least);
            least = min(least, squared);
        }
    }
    return best;
}

fn distance(here: vec3f, threshold: f32, radius: f32, region: vec4f) -> f32 {
    let place = texel_place(here, nearest_size(), region);
    var least = 1e17;
    // unroll
    for (var corner = 0; corner < 4; corner++) {
        least = min(least, squared_distance(seen_from(place, vec2i(floor(place)) + vec2i(corner % 2, corner / 2), region)));
    }
    return clamp(sqrt(least), 1e-12, reach_of(radius)) * select(1.0, -1.0, mask_at(here) > threshold);
}

fn shaped(share: f32) -> f32 {
    if PROFILE == PROFILE_ROUND {
        return sqrt(share * (2.0 - share));
    } else if PROFILE == PROFILE_SMOOTH {
        return ease(share);
    }
    return share;
}

fn bevel(distance: f32, radius: f32) -> f32 {
    return shaped(saturate(-distance / reach_of(radius)));
}

fn halo(distance: f32, radius: f32) -> f32 {
    return 1.0 - shaped(saturate(distance / reach_of(radius)));
}

// Never 0, so that a radius of 0 leaves the mask itself.
fn reach_of(radius: f32) -> f32 {
    return clamp(abs(radius), 1e-12, 1e8);
}
