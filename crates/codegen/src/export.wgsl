// The normal comes from the height `normal_step` to either side: one texel is a good choice.
fn material_with(position: vec3f, time: f32, normal_step: f32, parameters: Parameters) -> Material {
    current_time = time;
    current_parameters = parameters;
    var material = channels_at(position);
    // NORMAL
    return material;
}

// The material at a position, where the tile is 0 to 1 with y down, and at a time in seconds.
fn material_at(position: vec3f, time: f32) -> Material {
    return material_with(position, time, 1.0 / 2048.0, default_parameters());
}
