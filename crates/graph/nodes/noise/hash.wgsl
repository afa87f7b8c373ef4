fn cell_bits(position: vec3f, scale: vec3f, seed: u32) -> u32 {
    let cells = cells_of(lattice_limit(scale));
    let index = wrap_forward(cell_index(locate(position, cells, vec3f()).cell), cells);
    return mix_bits(join_keys(axis_keys(index, seed)));
}

fn value(cell_bits: u32) -> f32 {
    return unit_float(cell_bits);
}

fn color(cell_bits: u32) -> vec4f {
    return hash_color(cell_bits);
}
