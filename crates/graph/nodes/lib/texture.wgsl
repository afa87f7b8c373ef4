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

// The values of a footprint's texels.
struct Quad {
    top_left: vec4f,
    top_right: vec4f,
    bottom_left: vec4f,
    bottom_right: vec4f,
    share: vec2f,
}

fn load_quad(image: texture_2d<f32>, place: vec2f, repeats: bool) -> Quad {
    let around = footprint(place, vec2i(textureDimensions(image)), repeats);
    return Quad(
        textureLoad(image, around.first, 0),
        textureLoad(image, vec2i(around.last.x, around.first.y), 0),
        textureLoad(image, vec2i(around.first.x, around.last.y), 0),
        textureLoad(image, around.last, 0),
        around.share,
    );
}

fn bilinear(quad: Quad) -> vec4f {
    let top = mix(quad.top_left, quad.top_right, quad.share.x);
    return mix(top, mix(quad.bottom_left, quad.bottom_right, quad.share.x), quad.share.y);
}

// Four colours of straight alpha, each weighted by it.
fn bilinear_color(quad: Quad) -> vec4f {
    let top = mix_color(quad.top_left, quad.top_right, quad.share.x);
    return mix_color(top, mix_color(quad.bottom_left, quad.bottom_right, quad.share.x), quad.share.y);
}

fn load_texel(image: texture_2d<f32>, texel: vec2i, repeats: bool) -> vec4f {
    let size = vec2i(textureDimensions(image));
    // In floats, because an integer remainder is slow on software drivers.
    let laps = select(vec2i(0), vec2i(floor((vec2f(texel) + 0.5) * (1.0 / vec2f(size)))), repeats);
    return textureLoad(image, clamp(texel - laps * size, vec2i(0), size - 1), 0);
}

fn sample_nearest(image: texture_2d<f32>, place: vec2f, repeats: bool) -> vec4f {
    let size = vec2i(textureDimensions(image));
    return textureLoad(image, min(vec2i(select(saturate(place), fract(place), repeats) * vec2f(size)), size - 1), 0);
}

fn sample_linear(image: texture_2d<f32>, place: vec2f, repeats: bool) -> vec4f {
    return bilinear(load_quad(image, place, repeats));
}

fn sample_color(image: texture_2d<f32>, place: vec2f, repeats: bool) -> vec4f {
    return bilinear_color(load_quad(image, place, repeats));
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
