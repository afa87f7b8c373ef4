// Arithmetic that is finite for any finite input, on each component of T.

// Results stop here, well short of the largest f32, so that what follows has room to scale them.
const LARGEST = 1e30;

fn limited(value: T) -> T {
    return clamp(value, T(-LARGEST), T(LARGEST));
}

// 0 where `b` is 0.
fn safe_divide(a: T, b: T) -> T {
    let zero = abs(b) < T(1.0 / LARGEST);
    return select(limited(a / select(b, T(1.0), zero)), T(0.0), zero);
}

// A negative base takes whole exponents. Anything undefined is 0, except that x^0 is always 1.
fn safe_power(base: T, exponent: T) -> T {
    let size = exp2(min(exponent * log2(max(abs(base), T(1.0 / LARGEST))), T(99.0)));
    let parity = select(T(1.0), T(-1.0), fract(exponent * 0.5) == T(0.5));
    let below_zero = select(T(0.0), parity, floor(exponent) == exponent);
    let signed = size * select(sign(base), below_zero, base < T(0.0));
    return select(signed, T(1.0), exponent == T(0.0));
}

// Has the sign of `b`, so that it repeats evenly through zero. 0 where `b` is 0.
fn safe_modulo(a: T, b: T) -> T {
    return select(limited(a - b * floor(safe_divide(a, b))), T(0.0), b == T(0.0));
}

// `value` with the alpha of `original`, if T is a colour.
fn with_alpha_of(value: T, original: T) -> T {
    if T_COLOR {
        return vec4f(value.rgb, original.a);
    }
    return value;
}

// A number as an opaque grey, or a vector as an opaque colour.
fn as_color(value: T) -> vec4f {
    if T_COLOR {
        return value;
    }
    return vec4f(vec3f(value), 1.0);
}

// The inverse of `as_color`.
fn as_generic(color: vec4f) -> T {
    if T_COLOR {
        return color;
    } else if T_VECTOR {
        return color.rgb;
    }
    return color.r;
}

// The factor that mixes `low` and `high` into `value`. Equal ends make a step from 0 to 1.
fn unmix(low: T, high: T, value: T) -> T {
    return select(safe_divide(value - low, high - low), step(low, value), low == high);
}

// Drivers lose their way on huge angles.
fn within_a_turn(angle: T) -> T {
    return select(angle, fract(angle / TAU) * TAU, abs(angle) > T(1e4));
}

fn safe_exp(a: T) -> T {
    return exp(clamp(a, T(-200.0), T(69.0)));
}

fn safe_log(a: T) -> T {
    return log(max(a, T(1.0 / LARGEST)));
}

fn safe_atan2(a: T, b: T) -> T {
    return atan2(limited(a), select(limited(b), T(1.0), abs(a) + abs(b) < T(1.0 / LARGEST)));
}
