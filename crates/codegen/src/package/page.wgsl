
fn vw_pixel(pixel: vec2f, values: array<vec4u, COUNT>, view: u32) -> vec4f {
    let frame = bitcast<vec4f>(values[0]);
    let scene = bitcast<vec4f>(values[1]);
    var parameters = default_parameters();
    SETTINGS
    let surface = material_with(frame.xyz + vec3f(pixel * frame.w, 0.0), scene.w, frame.w, parameters);
    return vec4f(material_view(surface, view, scene.xyz), 1.0);
}
