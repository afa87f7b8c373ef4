fn premultiply(color: vec4f) -> vec4f {
    return vec4f(clamp(color.rgb * color.a, vec3f(-LARGEST), vec3f(LARGEST)), color.a);
}

fn unpremultiply(color: vec4f) -> vec4f {
    let rgb = color.rgb / select(1.0, color.a, abs(color.a) > 1e-20);
    return vec4f(clamp(rgb, vec3f(-LARGEST), vec3f(LARGEST)), color.a);
}

// Interpolates premultiplied, so that a transparent colour tints nothing.
fn mix_color(a: vec4f, b: vec4f, factor: f32) -> vec4f {
    let alpha = a.a + (b.a - a.a) * factor;
    let share = select(factor, clamp(factor * b.a / max(abs(alpha), 1e-20), -1e7, 1e7) * sign(alpha), a.a != b.a);
    return vec4f(mix(a.rgb, b.rgb, share), alpha);
}

// Blends the relief, height times depth, so that a shallow material stays shallow.
fn mix_material(a: Material, b: Material, factor: f32) -> Material {
    let depth = mix(a.depth, b.depth, factor);
    let share = select(factor, clamp(factor * b.depth / max(depth, 1e-20), -1e7, 1e7), depth > 1e-20);
    return Material(
        mix_color(a.base_color, b.base_color, factor),
        mix(a.opacity, b.opacity, factor),
        mix(a.roughness, b.roughness, factor),
        mix(a.metallic, b.metallic, factor),
        mix(a.height, b.height, share),
        unit_or(mix(a.normal, b.normal, factor), vec3f(0.0, 0.0, 1.0)),
        mix(a.occlusion, b.occlusion, factor),
        mix(a.emission, b.emission, factor),
        depth,
    );
}

fn mix_any(a: T, b: T, factor: f32) -> T {
    if T_MATERIAL {
        return mix_material(a, b, factor);
    } else if T_COLOR {
        return mix_color(a, b, factor);
    }
    return mix(a, b, factor);
}

// The normal of a surface that rises by `slope` per unit of x and of y, where y points down.
fn normal_from_slope(slope: vec2f) -> vec3f {
    return unit_or(vec3f(-slope.x, slope.y, 1.0), vec3f(0.0, 0.0, 1.0));
}

// Reoriented normal mapping: `detail` is turned as the surface is turned by `base`.
fn blend_normals(base: vec3f, detail: vec3f) -> vec3f {
    let t = base + vec3f(0.0, 0.0, 1.0);
    let u = detail * vec3f(-1.0, -1.0, 1.0);
    return unit_or(t * dot(t, u) - u * t.z, base);
}
