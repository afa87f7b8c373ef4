// The colour of a black body with its brightest channel at 1, by Krystek's fit for 1000 to 15000 K.
fn black_body(kelvin: f32) -> vec3f {
    let powers = vec3f(1.0, kelvin, kelvin * kelvin);
    let u = dot(powers, vec3f(0.860117757, 1.54118254e-4, 1.28641212e-7)) / dot(powers, vec3f(1.0, 8.42420235e-4, 7.08145163e-7));
    let v = dot(powers, vec3f(0.317398726, 4.22806245e-5, 4.20481691e-8)) / dot(powers, vec3f(1.0, -2.89741816e-5, 1.61456053e-7));
    let xyz = vec3f(3.0 * u, 2.0 * v, 4.0 - u - 10.0 * v);
    let rgb = vec3f(
        dot(xyz, vec3f(3.2409699, -1.5373832, -0.4986108)),
        dot(xyz, vec3f(-0.9692436, 1.8759675, 0.0415551)),
        dot(xyz, vec3f(0.0556301, -0.2039770, 1.0569715)),
    );
    return max(rgb, vec3f(0.0)) / max(rgb.r, rgb.b);
}

fn color(mask: f32, tint: vec4f, temperature: f32, strength: f32) -> vec4f {
    let power = clamp(strength, 0.0, 1e12);
    if SOURCE == SOURCE_HEAT {
        let heat = saturate(mask);
        let kelvin = mix(1000.0, clamp(temperature, 1000.0, 15000.0), heat * heat);
        return vec4f(black_body(kelvin) * (heat * heat * heat * power), 1.0);
    }
    let light = clamp(tint.rgb * saturate(tint.a), vec3f(0.0), vec3f(1e12));
    return vec4f(light * (clamp(mask, 0.0, 1e12) * power), 1.0);
}
