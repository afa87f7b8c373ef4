struct Fold {
    source: vec3f,
    // -1 on an axis that is reflected here.
    signs: vec2f,
}

fn fold(position: vec3f, center: vec3f) -> Fold {
    let folds = vec2<bool>(AXIS != AXIS_Y, AXIS != AXIS_X);
    let offset = around(position, center).xy;
    let signs = select(vec2f(1.0), vec2f(-1.0), offset * select(-1.0, 1.0, KEEP == KEEP_FIRST) > vec2f(0.0));
    return Fold(vec3f(select(position.xy, center.xy + offset * signs, folds), position.z), select(vec2f(1.0), signs, folds));
}

fn result(fold: Fold) -> T {
    return reoriented(input_at(fold.source), vec2f(fold.signs.x, 0.0), vec2f(0.0, fold.signs.y));
}

fn position(fold: Fold) -> vec3f {
    return fold.source;
}
