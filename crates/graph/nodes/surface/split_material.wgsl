fn base_color(material: Material) -> vec4f {
    return material.base_color;
}

fn opacity(material: Material) -> f32 {
    return material.opacity;
}

fn roughness(material: Material) -> f32 {
    return material.roughness;
}

fn metallic(material: Material) -> f32 {
    return material.metallic;
}

fn height(material: Material) -> f32 {
    return material.height;
}

fn normal(material: Material) -> vec3f {
    return material.normal;
}

fn occlusion(material: Material) -> f32 {
    return material.occlusion;
}

fn emission(material: Material) -> vec4f {
    return vec4f(material.emission, 1.0);
}

fn depth(material: Material) -> f32 {
    return material.depth;
}
