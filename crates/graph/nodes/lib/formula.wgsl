// The operations of a Formula input, each finite for any finite operands.

fn formula_abs(a: f32) -> f32 { return abs(a); }
fn formula_acos(a: f32) -> f32 { return acos(clamp(a, -1.0, 1.0)); }
fn formula_asin(a: f32) -> f32 { return asin(clamp(a, -1.0, 1.0)); }
fn formula_atan(a: f32) -> f32 { return atan(limited(a)); }
fn formula_atan2(a: f32, b: f32) -> f32 { return safe_atan2(a, b); }
fn formula_ceil(a: f32) -> f32 { return ceil(a); }
fn formula_clamp(a: f32, b: f32, c: f32) -> f32 { return clamp(a, min(b, c), max(b, c)); }
fn formula_cos(a: f32) -> f32 { return cos(within_a_turn(a)); }
fn formula_exp(a: f32) -> f32 { return safe_exp(a); }
fn formula_floor(a: f32) -> f32 { return floor(a); }
fn formula_fract(a: f32) -> f32 { return fract(a); }
fn formula_hypot(a: f32, b: f32) -> f32 { return length(clamp(vec2f(a, b), vec2f(-1e18), vec2f(1e18))); }
fn formula_if(a: f32, b: f32, c: f32) -> f32 { return select(c, b, a != 0.0); }
fn formula_log(a: f32) -> f32 { return safe_log(a); }
fn formula_max(a: f32, b: f32) -> f32 { return max(a, b); }
fn formula_min(a: f32, b: f32) -> f32 { return min(a, b); }
fn formula_mix(a: f32, b: f32, c: f32) -> f32 { return limited(a + limited(b - a) * c); }
fn formula_mod(a: f32, b: f32) -> f32 { return safe_modulo(a, b); }
fn formula_round(a: f32) -> f32 { return floor(a + 0.5); }
fn formula_sign(a: f32) -> f32 { return sign(a); }
fn formula_sin(a: f32) -> f32 { return sin(within_a_turn(a)); }
fn formula_smoothstep(a: f32, b: f32, c: f32) -> f32 { return ease(share_between(c, a, b)); }
fn formula_sqrt(a: f32) -> f32 { return sqrt(max(a, 0.0)); }
fn formula_step(a: f32, b: f32) -> f32 { return step(a, b); }
fn formula_tan(a: f32) -> f32 { return safe_divide(formula_sin(a), formula_cos(a)); }
fn formula_add(a: f32, b: f32) -> f32 { return limited(a + b); }
fn formula_subtract(a: f32, b: f32) -> f32 { return limited(a - b); }
fn formula_multiply(a: f32, b: f32) -> f32 { return limited(a * b); }
fn formula_divide(a: f32, b: f32) -> f32 { return safe_divide(a, b); }
fn formula_negate(a: f32) -> f32 { return -a; }
fn formula_less(a: f32, b: f32) -> f32 { return f32(a < b); }
fn formula_greater(a: f32, b: f32) -> f32 { return f32(a > b); }
fn formula_at_most(a: f32, b: f32) -> f32 { return f32(a <= b); }
fn formula_at_least(a: f32, b: f32) -> f32 { return f32(a >= b); }
fn formula_equal(a: f32, b: f32) -> f32 { return f32(a == b); }

// The usual exponents are constants, and then only one of these ways is compiled.
fn formula_pow(a: f32, b: f32) -> f32 {
    if b == 2.0 || b == 3.0 || b == 4.0 {
        return limited(a * a * select(select(1.0, a, b == 3.0), a * a, b == 4.0));
    }
    return safe_power(a, b);
}
