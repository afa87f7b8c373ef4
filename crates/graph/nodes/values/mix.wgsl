fn result(a: T, b: T, factor: f32) -> T {
    if CLAMP {
        return mix_any(a, b, saturate(factor));
    } else if T_MATERIAL {
        return mix_any(a, b, clamp(factor, -1e3, 1e3));
    }
    return limited(mix_any(limited(a), limited(b), clamp(factor, -1e7, 1e7)));
}
