fn value(position: vec3f, center: vec3f, radius: f32, rotation: f32) -> f32 {
    if SHAPE == SHAPE_RADIAL {
        return 1.0 - share_between(length(around(position, center)), 0.0, max(radius, 0.0));
    } else if SHAPE == SHAPE_SQUARE {
        let offset = around(position, center);
        let away = abs(turn(offset.xy, -rotation));
        return 1.0 - share_between(max(abs(offset.z), max(away.x, away.y)), 0.0, max(radius, 0.0));
    }
    let turned = turn(lattice_limit(position - center).xy, -rotation);
    if SHAPE == SHAPE_LINEAR {
        return share_between(turned.x, -radius, radius);
    }
    return fract(bearing(turned) / TAU);
}
