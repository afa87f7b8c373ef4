// How far a smooth minimum or maximum passes the sharp one.
fn fillet(a: T, b: T, width: T) -> T {
    let reach = max(width, T(1e-20));
    let overlap = max(reach - abs(a - b), T(0.0));
    return overlap * (overlap / reach) * 0.25;
}

fn operation(a: T, b: T, c: T) -> T {
    if OP == OP_ADD {
        return limited(a + b);
    } else if OP == OP_SUBTRACT {
        return limited(a - b);
    } else if OP == OP_MULTIPLY {
        return limited(a * b);
    } else if OP == OP_DIVIDE {
        return safe_divide(a, b);
    } else if OP == OP_MULTIPLY_ADD {
        return limited(a * b + c);
    } else if OP == OP_POWER {
        return safe_power(a, b);
    } else if OP == OP_EXP {
        return safe_exp(a);
    } else if OP == OP_LOG {
        return safe_log(a);
    } else if OP == OP_SQRT {
        return sqrt(max(a, T(0.0)));
    } else if OP == OP_ABS {
        return abs(a);
    } else if OP == OP_NEGATE {
        return -a;
    } else if OP == OP_SIGN {
        return sign(a);
    } else if OP == OP_DIFFERENCE {
        return limited(abs(a - b));
    } else if OP == OP_MIN {
        return min(a, b);
    } else if OP == OP_MAX {
        return max(a, b);
    } else if OP == OP_SMOOTH_MIN {
        return limited(min(a, b) - fillet(a, b, c));
    } else if OP == OP_SMOOTH_MAX {
        return limited(max(a, b) + fillet(a, b, c));
    } else if OP == OP_CLAMP {
        return clamp(a, min(b, c), max(b, c));
    } else if OP == OP_SATURATE {
        return saturate(a);
    } else if OP == OP_LESS_THAN {
        return T(a < b);
    } else if OP == OP_GREATER_THAN {
        return T(a > b);
    } else if OP == OP_EQUAL {
        return T(abs(a - b) <= c);
    } else if OP == OP_FLOOR {
        return floor(a);
    } else if OP == OP_CEIL {
        return ceil(a);
    } else if OP == OP_ROUND {
        return floor(a + 0.5);
    } else if OP == OP_FRACT {
        return fract(a);
    } else if OP == OP_MODULO {
        return safe_modulo(a, b);
    } else if OP == OP_SNAP {
        return select(limited(floor(safe_divide(a, b) + 0.5) * b), a, b == T(0.0));
    } else if OP == OP_PING_PONG {
        return b * (1.0 - abs(2.0 * fract(0.5 * safe_divide(a, b)) - 1.0));
    } else if OP == OP_SIN {
        return sin(within_a_turn(a));
    } else if OP == OP_COS {
        return cos(within_a_turn(a));
    } else if OP == OP_TAN {
        return safe_divide(sin(within_a_turn(a)), cos(within_a_turn(a)));
    } else if OP == OP_ASIN {
        return asin(clamp(a, T(-1.0), T(1.0)));
    } else if OP == OP_ACOS {
        return acos(clamp(a, T(-1.0), T(1.0)));
    } else if OP == OP_ATAN {
        return atan(limited(a));
    }
    return safe_atan2(a, b);
}

fn result(operation: T, a: T) -> T {
    return with_alpha_of(operation, a);
}
