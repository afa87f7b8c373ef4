fn result(input: T, amount: f32) -> T {
    return with_alpha_of(limited(amount + input * (1.0 - 2.0 * amount)), input);
}
