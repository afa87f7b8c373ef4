const GIVES_NUMBER = OP <= OP_HEADING;

// Products of two such vectors stay finite.
fn bounded(v: vec3f) -> vec3f {
    return clamp(v, vec3f(-1e18), vec3f(1e18));
}

fn number(a: vec3f, b: vec3f) -> f32 {
    if OP == OP_LENGTH {
        return length(a);
    } else if OP == OP_DISTANCE {
        return distance(a, b);
    } else if OP == OP_DOT {
        return dot(a, b);
    } else if OP == OP_ANGLE {
        let first = unit_or(a, vec3f(0.0));
        let second = unit_or(b, vec3f(0.0));
        return degrees(heading(vec2f(dot(first, second), length(cross(first, second)))));
    }
    return degrees(heading(a.xy));
}

fn direction(a: vec3f, b: vec3f, rotation: f32) -> vec3f {
    if OP == OP_NORMALIZE {
        return unit_or(a, vec3f(0.0));
    } else if OP == OP_CROSS {
        return cross(a, b);
    }
    let axis = unit_or(b, vec3f(0.0, 0.0, 1.0));
    let along = axis * dot(a, axis);
    if OP == OP_PROJECT {
        return along;
    } else if OP == OP_REFLECT {
        return a - 2.0 * along;
    }
    let turned = turn(vec2f(1.0, 0.0), rotation);
    return along + (a - along) * turned.x + cross(axis, a) * turned.y;
}

fn vector(a: vec3f, b: vec3f, rotation: f32) -> vec3f {
    if GIVES_NUMBER {
        return vec3f(number(bounded(a), bounded(b)));
    }
    return direction(bounded(a), bounded(b), rotation);
}

fn value(vector: vec3f) -> f32 {
    if GIVES_NUMBER {
        return vector.x;
    }
    return length(bounded(vector));
}
