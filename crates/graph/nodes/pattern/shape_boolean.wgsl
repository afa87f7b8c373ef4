// Each operation is a union, once some of the shapes and the result are turned inside out.
fn signs() -> vec2f {
    return vec2f(select(-1.0, 1.0, OP == OP_UNION), select(1.0, -1.0, OP == OP_INTERSECT));
}

fn share(a: f32, b: f32, smoothness: f32) -> f32 {
    let width = max(smoothness, 0.0);
    return share_between(a * signs().x - b * signs().y, -width, width);
}

fn distance(a: f32, b: f32, share: f32, smoothness: f32) -> f32 {
    return signs().x * (mix(a * signs().x, b * signs().y, share) - max(smoothness, 0.0) * share * (1.0 - share));
}

fn mask(distance: f32, softness: f32) -> f32 {
    return filled(distance, softness);
}

fn height(distance: f32, bevel: f32) -> f32 {
    return bevel_height(-distance, bevel);
}
