// A summary is the lowest value, the highest, a weighted sum and the sum of the weights.
const NOTHING = vec4f(LARGEST, -LARGEST, 0.0, 0.0);

fn merged(a: vec4f, b: vec4f) -> vec4f {
    return vec4f(min(a.x, b.x), max(a.y, b.y), a.zw + b.zw);
}

fn samples(input: T) -> T {
    return limited(input);
}

fn blocks(texel: vec2i, size: vec2i) -> vec4f {
    let first = texel * GRID / size;
    let end = (texel + 1) * GRID / size;
    var summary = NOTHING;
    for (var y = first.y; y < end.y; y++) {
        for (var x = first.x; x < end.x; x++) {
            let c = as_color(samples_texel(vec2i(x, y)));
            let weight = saturate(c.a);
            let own = vec4f(min(c.r, min(c.g, c.b)), max(c.r, max(c.g, c.b)), weight * (c.r + c.g + c.b) / 3.0, weight);
            summary = merged(summary, select(NOTHING, own, weight > 0.0));
        }
    }
    return summary;
}

// The lowest value, the highest and the mean.
fn whole() -> vec4f {
    var summary = NOTHING;
    for (var y = 0; y < blocks_size().y; y++) {
        for (var x = 0; x < blocks_size().x; x++) {
            summary = merged(summary, blocks_texel(vec2i(x, y)));
        }
    }
    return select(vec4f(), vec4f(summary.xy, summary.z / max(summary.w, 1e-30), 0.0), summary.w > 0.0);
}

fn levels() -> vec4f {
    return whole_texel(vec2i());
}

fn result(input: T, levels: vec4f) -> T {
    let span = levels.y - levels.x;
    let stretched = saturate(safe_divide(limited(input) - T(levels.x), T(span)));
    return with_alpha_of(select(T(0.5), stretched, span > 0.0), input);
}

fn low(levels: vec4f) -> f32 {
    return levels.x;
}

fn high(levels: vec4f) -> f32 {
    return levels.y;
}

fn mean(levels: vec4f) -> f32 {
    return levels.z;
}
