
// The material in the mesh's own space, one tile to a unit, with its normal in world space.
fn vw_surface(in: forward_io::VertexOutput, normal: vec3f, time: f32) -> Material {
    // A material's y points down, and its z away.
    let axes = vec3f(1.0, -1.0, -1.0);
    let position = (mesh_functions::get_local_from_world(in.instance_index) * in.world_position).xyz * axes;
    let pixel = max(length(dpdx(position)), length(dpdy(position)));
    var surface = material_with(position, time, max(pixel, 1.0 / 16384.0), vw_parameters);
    let turn = mesh_functions::get_world_from_local(in.instance_index);
    let rotation = mat3x3f(normalize(turn[0].xyz), normalize(turn[1].xyz), normalize(turn[2].xyz));
    let gradient = rotation * (surface.normal * axes);
    surface.normal = normalize(normal - gradient + normal * dot(gradient, normal));
    return surface;
}
