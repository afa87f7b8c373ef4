// Draws the displaced mesh's depth as the key light sees it.

struct Caster {
    @builtin(position) clip: vec4f,
    @location(0) opacity: f32,
}

@vertex
fn vertex(@location(0) displaced: vec4f) -> Caster {
    return Caster(frame.shadow_from_world * vec4f(displaced.xyz, 1.0), displaced.w);
}

@fragment
fn fragment(caster: Caster) {
    if caster.opacity < 0.5 {
        discard;
    }
}
