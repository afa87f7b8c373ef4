fn mask(a: Material, b: Material, factor: f32, softness: f32) -> f32 {
    if MODE == MODE_HEIGHT {
        let deepest = max(max(abs(a.depth), abs(b.depth)), 1e-20);
        let lead = clamp(b.height * (b.depth / deepest) - a.height * (a.depth / deepest), -1.0, 1.0);
        let band = 0.5 * clamp(softness, 1e-5, 10.0);
        // The factor outweighs any lead at its ends, so that 0 is all a and 1 is all b.
        return ease(share_between(lead + (2.0 * saturate(factor) - 1.0) * (1.0 + band), -band, band));
    }
    return saturate(factor);
}

fn material(a: Material, b: Material, mask: f32) -> Material {
    var layered = mix_material(a, b, mask);
    if MODE == MODE_COAT {
        layered.depth = a.depth + b.depth;
        let share = share_between(b.depth, 0.0, layered.depth);
        layered.height = mix(a.height, b.height * mask, share);
        layered.normal = blend_normals(steepen(a.normal, 1.0), steepen(b.normal, mask));
        layered.occlusion = a.occlusion * mix(1.0, saturate(b.occlusion), mask);
    }
    return layered;
}
