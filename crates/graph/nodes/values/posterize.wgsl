fn result(input: T, steps: f32, softness: f32) -> T {
    let count = clamp(floor(steps + 0.5), 2.0, 65536.0);
    // Risers lie halfway between whole numbers.
    let climb = clamp(input * count - 0.5, T(0.0), T(count - 1.0));
    let riser = 0.5 * saturate(softness);
    let rise = saturate(unmix(T(0.5 - riser), T(0.5 + riser), fract(climb)));
    return with_alpha_of((floor(climb) + smoothstep(T(0.0), T(1.0), rise)) / (count - 1.0), input);
}
