struct Figure {
    radius: f32,
    rotation: f32,
    aspect: f32,
    sides: f32,
    inner: f32,
    thickness: f32,
    rounding: f32,
    outline: f32,
}

fn figure(radius: f32, rotation: f32, aspect: f32, sides: f32, inner: f32, thickness: f32, rounding: f32, outline: f32) -> Figure {
    let sizes = clamp(vec3f(radius, aspect, thickness), vec3f(0.0), vec3f(1e6));
    return Figure(sizes.x, rotation, sizes.y, clamp(floor(sides + 0.5), 3.0, 1024.0), saturate(inner), sizes.z, saturate(rounding), outline);
}

fn to_box(p: vec2f, reach: vec2f, rounding: f32) -> f32 {
    return -rounded_inset(vec3f(reach - abs(p), LARGEST), rounding * min(reach.x, reach.y));
}

// A polygon is a star whose inner corners lie on its sides.
fn to_star(p: vec2f, form: Figure) -> f32 {
    let wedge = PI / form.sides;
    let folded = length(p) * unit_at(wedge * abs(2.0 * fract(bearing(p) / (2.0 * wedge) + 0.5) - 1.0));
    let between = unit_at(wedge);
    let corner = form.rounding * form.radius;
    let tip = vec2f(form.radius - corner, 0.0);
    let side = between * tip.x * select(between.x, form.inner, SHAPE == SHAPE_STAR) - tip;
    let offset = folded - tip;
    let away = length(offset - side * saturate(dot(offset, side) / max(dot(side, side), 1e-20)));
    return select(away, -away, side.x * offset.y > side.y * offset.x) - corner;
}

// Two arcs that meet at the tips.
fn to_leaf(p: vec2f, radius: f32, aspect: f32) -> f32 {
    let share = clamp(aspect, 0.01, 1.0);
    let behind = radius * (0.5 / share - 0.5 * share);
    let q = abs(p);
    let past_tip = (q.x - radius) * behind > q.y * radius;
    return select(length(q + vec2f(0.0, behind)) - behind - radius * share, length(q - vec2f(radius, 0.0)), past_tip);
}

fn to_solid_shape(offset: vec2f, form: Figure) -> f32 {
    if SHAPE == SHAPE_CIRCLE {
        return length(offset) - form.radius;
    }
    let p = turn(offset, -form.rotation);
    if SHAPE == SHAPE_BOX {
        return to_box(p, form.radius * vec2f(1.0, form.aspect), form.rounding);
    } else if SHAPE == SHAPE_LINE {
        return length(vec2f(max(abs(p.x) - form.radius, 0.0), p.y)) - 0.5 * form.thickness;
    } else if SHAPE == SHAPE_LEAF {
        return to_leaf(p, form.radius, form.aspect);
    }
    return to_star(p, form);
}

fn to_shape(offset: vec2f, form: Figure) -> f32 {
    let solid = to_solid_shape(offset, form);
    return select(solid, max(solid, -form.outline - solid), form.outline > 0.0);
}

fn from_center(position: vec3f, center: vec3f) -> vec2f {
    return around(position, center).xy;
}

fn to_nearest(from_center: vec2f, figure: Figure) -> f32 {
    return to_shape(from_center, figure);
}

fn mask(to_nearest: f32, softness: f32) -> f32 {
    return filled(to_nearest, softness);
}

fn height(to_nearest: f32, bevel: f32) -> f32 {
    return bevel_height(-to_nearest, bevel);
}

// The copy with the nearest centre need not have the nearest edge, so a tile tries its neighbours.
fn distance(to_nearest: f32, from_center: vec2f, figure: Figure) -> f32 {
    if TILE && SHAPE != SHAPE_CIRCLE {
        let other = from_center - select(vec2f(1.0), vec2f(-1.0), from_center < vec2f(0.0));
        let beside = min(to_shape(vec2f(other.x, from_center.y), figure), to_shape(vec2f(from_center.x, other.y), figure));
        return min(to_nearest, min(beside, to_shape(other, figure)));
    }
    return to_nearest;
}
