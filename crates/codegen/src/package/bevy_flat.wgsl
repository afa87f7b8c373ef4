
// The material on the mesh's first UVs, with its normal in world space.
fn vw_surface(in: forward_io::VertexOutput, normal: vec3f, time: f32) -> Material {
    let pixel = max(length(dpdx(in.uv)), length(dpdy(in.uv)));
    var surface = material_with(vec3f(in.uv, 0.0), time, max(pixel, 1.0 / 16384.0), vw_parameters);
#ifdef VERTEX_TANGENTS
    let frame = pbr_functions::calculate_tbn_mikktspace(normal, in.world_tangent);
#else
    // The directions in which u rises and v falls, from how they change across the screen.
    let across = cross(dpdy(in.world_position.xyz), normal);
    let down = cross(normal, dpdx(in.world_position.xyz));
    let facing = sign(dot(dpdx(in.world_position.xyz), across));
    let tangent = (across * dpdx(in.uv.x) + down * dpdy(in.uv.x)) * facing;
    let bitangent = (across * dpdx(in.uv.y) + down * dpdy(in.uv.y)) * -facing;
    let frame = mat3x3f(tangent / max(length(tangent), 1e-30), bitangent / max(length(bitangent), 1e-30), normal);
#endif
    surface.normal = normalize(frame * surface.normal);
    return surface;
}
