// Decoding comes before filtering, so that texels mix in linear light.
fn decoded(texel: vec2i) -> vec4f {
    let stored = path_texel(texel);
    if CONTENT == CONTENT_COLOR && !PATH_IS_LINEAR {
        return vec4f(linear_from_srgb(stored.rgb), stored.a);
    }
    return stored;
}

fn filtered(place: vec2f) -> vec4f {
    let repeats = EDGES == EDGES_REPEAT;
    if FILTERING == FILTERING_NEAREST {
        return decoded(nearest_texel(place, path_size(), repeats));
    }
    let around = footprint(place, path_size(), repeats);
    let top_left = decoded(around.first);
    let top_right = decoded(vec2i(around.last.x, around.first.y));
    let bottom_left = decoded(vec2i(around.first.x, around.last.y));
    let bottom_right = decoded(around.last);
    if CONTENT == CONTENT_COLOR {
        return bilinear_color(top_left, top_right, bottom_left, bottom_right, around.share);
    }
    return bilinear(top_left, top_right, bottom_left, bottom_right, around.share);
}

fn color(position: vec3f) -> vec4f {
    if EDGES == EDGES_CLEAR {
        return select(vec4f(), filtered(position.xy), all(position.xy == saturate(position.xy)));
    }
    return filtered(position.xy);
}

fn alpha(color: vec4f) -> f32 {
    return color.a;
}
