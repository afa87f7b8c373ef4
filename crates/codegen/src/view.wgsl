// The surface seen from straight above, under one lamp and a pale sky.
fn material_lit(surface: Material, normal: vec3f, to_light: vec3f) -> vec3f {
    let halfway = normalize(to_light + vec3f(0.0, 0.0, 1.0));
    let facing = saturate(dot(normal, to_light));
    let alpha = max(surface.roughness * surface.roughness, 0.02);
    let aligned = saturate(dot(normal, halfway));
    let lobe = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    let visible = 0.5 / max(mix(2.0 * facing * normal.z, facing + normal.z, alpha), 1e-3);
    let diffuse = surface.base_color.rgb * (1.0 - surface.metallic);
    let specular = mix(vec3f(0.04), surface.base_color.rgb, surface.metallic);
    let lamp = 1.2 * facing * (diffuse + specular * lobe * lobe * visible);
    let sky = (0.35 + 0.2 * normal.y) * surface.occlusion * (diffuse + specular);
    let light = lamp + sky + surface.emission;
    // Highlights roll off instead of clipping.
    let shown = light * inverseSqrt(1.0 + light * light);
    return mix(vec3f(0.01), shown, saturate(surface.base_color.a * surface.opacity));
}

// A picture of the surface for a display. Views from 2 on match the baked maps.
fn material_view(surface: Material, view: u32, to_light: vec3f) -> vec3f {
    let normal = NORMAL;
    switch view {
        case 1u: { return SRGB(material_lit(surface, normal, normalize(to_light))); }
        case 2u: { return SRGB(surface.base_color.rgb); }
        case 3u: { return normal * 0.5 + 0.5; }
        case 4u: { return vec3f(surface.roughness); }
        case 5u: { return vec3f(surface.metallic); }
        case 6u: { return vec3f(surface.height); }
        case 7u: { return vec3f(surface.occlusion); }
        case 8u: { return vec3f(surface.opacity); }
        case 9u: { return SRGB(surface.emission); }
        default: { return SRGB(surface.base_color.rgb + surface.emission); }
    }
}
