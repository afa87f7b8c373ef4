fn result(input: T, in_low: T, in_high: T, out_low: T, out_high: T) -> T {
    var share = unmix(in_low, in_high, input);
    if CLAMP {
        share = saturate(share);
    }
    return with_alpha_of(limited(out_low + (out_high - out_low) * share), input);
}
