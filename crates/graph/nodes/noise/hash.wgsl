fn cell_bits(position: vec3f, scale: vec3f, seed: u32) -> u32 {
    let site = locate(position, cells_of(lattice_limit(scale)), vec3f());
    return hash_cell_3d(bitcast<vec3i>(cell_index(in_space(site.cell))), seed);
}

fn value(cell_bits: u32) -> f32 {
    return unit_float(cell_bits);
}

fn color(cell_bits: u32) -> vec4f {
    return hash_color(cell_bits);
}
