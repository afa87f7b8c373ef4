
struct VwInputs {
    time: f32,
    normal_step: f32,
    @align(16) parameters: Parameters,
}

BINDING var<uniform> vw_inputs: VwInputs;

struct VwOutputs {
    @location(0) base_color: vec4f,
    @location(1) normal_height: vec4f,
    @location(2) occlusion_roughness_metallic_depth: vec4f,
    @location(3) emission_opacity: vec4f,
}

@fragment
fn main(@location(0) position: vec3f) -> VwOutputs {
    let m = material_with(position, vw_inputs.time, vw_inputs.normal_step, vw_inputs.parameters);
    return VwOutputs(
        m.base_color,
        vec4f(m.normal, m.height),
        vec4f(m.occlusion, m.roughness, m.metallic, m.depth),
        vec4f(m.emission, m.opacity),
    );
}
