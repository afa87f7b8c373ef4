// Textures are filtered by hand: 32-bit filtering is optional in WebGPU, and hardware weights band.

// The four texels around a place, from `first` to `last`, and how far the place is between them.
struct Footprint {
    first: vec2i,
    last: vec2i,
    share: vec2f,
}

// `place` runs from 0 to 1 across a texture of `size`, which either repeats or ends at its edge.
fn footprint(place: vec2f, size: vec2i, repeats: bool) -> Footprint {
    let inside = select(saturate(place), fract(place), repeats);
    let corner = inside * vec2f(size) - 0.5;
    let first = vec2i(floor(corner));
    let before = select(vec2i(0), size - 1, repeats);
    return Footprint(
        select(first, before, first < vec2i(0)),
        select(first + 1, size - 1 - before, first + 1 >= size),
        corner - floor(corner),
    );
}

fn nearest_texel(place: vec2f, size: vec2i, repeats: bool) -> vec2i {
    return min(vec2i(select(saturate(place), fract(place), repeats) * vec2f(size)), size - 1);
}

fn bilinear(top_left: vec4f, top_right: vec4f, bottom_left: vec4f, bottom_right: vec4f, share: vec2f) -> vec4f {
    return mix(mix(top_left, top_right, share.x), mix(bottom_left, bottom_right, share.x), share.y);
}

fn load_texel(image: texture_2d<f32>, texel: vec2i, repeats: bool) -> vec4f {
    let size = vec2i(textureDimensions(image));
    // In floats, because an integer remainder is slow on software drivers.
    let laps = select(vec2i(0), vec2i(floor((vec2f(texel) + 0.5) * (1.0 / vec2f(size)))), repeats);
    return textureLoad(image, clamp(texel - laps * size, vec2i(0), size - 1), 0);
}

fn sample_nearest(image: texture_2d<f32>, place: vec2f, repeats: bool) -> vec4f {
    return textureLoad(image, nearest_texel(place, vec2i(textureDimensions(image)), repeats), 0);
}

fn sample_linear(image: texture_2d<f32>, place: vec2f, repeats: bool) -> vec4f {
    let around = footprint(place, vec2i(textureDimensions(image)), repeats);
    return bilinear(
        textureLoad(image, around.first, 0),
        textureLoad(image, vec2i(around.last.x, around.first.y), 0),
        textureLoad(image, vec2i(around.first.x, around.last.y), 0),
        textureLoad(image, around.last, 0),
        around.share,
    );
}

// Four colours of straight alpha, each weighted by it.
fn bilinear_color(top_left: vec4f, top_right: vec4f, bottom_left: vec4f, bottom_right: vec4f, share: vec2f) -> vec4f {
    return mix_color(mix_color(top_left, top_right, share.x), mix_color(bottom_left, bottom_right, share.x), share.y);
}

fn sample_color(image: texture_2d<f32>, place: vec2f, repeats: bool) -> vec4f {
    let around = footprint(place, vec2i(textureDimensions(image)), repeats);
    return bilinear_color(
        textureLoad(image, around.first, 0),
        textureLoad(image, vec2i(around.last.x, around.first.y), 0),
        textureLoad(image, vec2i(around.first.x, around.last.y), 0),
        textureLoad(image, around.last, 0),
        around.share,
    );
}

// A material as four texels.
fn pack_material(m: Material) -> array<vec4f, 4> {
    return array(
        m.base_color,
        vec4f(m.normal, m.height),
        vec4f(m.occlusion, m.roughness, m.metallic, m.depth),
        vec4f(m.emission, m.opacity),
    );
}

fn unpack_material(color: vec4f, relief: vec4f, surface: vec4f, light: vec4f) -> Material {
    let normal = unit_or(relief.xyz, vec3f(0.0, 0.0, 1.0));
    return Material(color, light.w, surface.y, surface.z, relief.w, normal, surface.x, light.rgb, surface.w);
}
