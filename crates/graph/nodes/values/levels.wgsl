fn result(input: T, in_low: f32, in_high: f32, gamma: f32, out_low: f32, out_high: f32) -> T {
    let share = saturate(unmix(T(in_low), T(in_high), input));
    let bent = sign(share) * pow(max(share, T(1e-30)), T(1.0 / clamp(gamma, 0.01, 100.0)));
    return with_alpha_of(out_low + (out_high - out_low) * bent, input);
}
