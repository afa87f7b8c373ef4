
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> vw_parameters: Parameters;

@fragment
fn fragment(in: forward_io::VertexOutput, @builtin(front_facing) is_front: bool) -> forward_io::FragmentOutput {
    var pbr = pbr_fragment::pbr_input_from_vertex_output(in, is_front, false);
    let surface = vw_surface(in, normalize(pbr.world_normal), mesh_view_bindings::globals.time);
    pbr.N = surface.normal;
    pbr.diffuse_occlusion *= surface.occlusion;
    pbr.material.base_color *= vec4f(surface.base_color.rgb, surface.base_color.a * surface.opacity);
    pbr.material.perceptual_roughness = surface.roughness;
    pbr.material.metallic = surface.metallic;
    // An alpha of 0 keeps emission free of the camera's exposure, as `StandardMaterial` does.
    pbr.material.emissive = vec4f(surface.emission, 0.0);
    pbr.material.flags |= pbr_types::STANDARD_MATERIAL_FLAGS_FOG_ENABLED_BIT;

    var out: forward_io::FragmentOutput;
    out.color = pbr_functions::main_pass_post_lighting_processing(pbr, pbr_functions::apply_pbr_lighting(pbr));
    return out;
}
