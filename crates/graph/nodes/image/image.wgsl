// Decoding comes before filtering, so that texels mix in linear light.
fn decoded(stored: vec4f) -> vec4f {
    if CONTENT == CONTENT_COLOR && !PATH_IS_LINEAR {
        return vec4f(linear_from_srgb(stored.rgb), stored.a);
    }
    return stored;
}

fn filtered(place: vec2f) -> vec4f {
    let repeats = EDGES == EDGES_REPEAT;
    if FILTERING == FILTERING_NEAREST {
        return decoded(sample_nearest(path_texture, place, repeats));
    }
    let q = load_quad(path_texture, place, repeats);
    if CONTENT == CONTENT_DATA {
        return bilinear(q);
    }
    return bilinear_color(Quad(decoded(q.top_left), decoded(q.top_right), decoded(q.bottom_left), decoded(q.bottom_right), q.share));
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
