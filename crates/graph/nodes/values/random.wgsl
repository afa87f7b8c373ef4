fn bits(id: u32, seed: u32) -> u32 {
    return salt_seed(seed, id);
}

fn value(bits: u32, low: f32, high: f32) -> f32 {
    return mix(low, high, unit_float(bits));
}

fn vector(bits: u32, low: f32, high: f32) -> vec3f {
    let shares = vec3f(unit_float(rehash(bits, 0u)), unit_float(rehash(bits, 1u)), unit_float(rehash(bits, 2u)));
    return in_space(mix(vec3f(low), vec3f(high), shares));
}

fn color(bits: u32) -> vec4f {
    return hash_color(bits);
}

fn chosen(bits: u32, chance: f32) -> f32 {
    return f32(unit_float(rehash(bits, 3u)) < chance);
}
