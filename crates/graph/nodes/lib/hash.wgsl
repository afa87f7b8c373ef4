// Integer hashes, so that every GPU draws the same pattern. Saved materials depend on every bit.

// A bijection in which each input bit flips each output bit half of the time.
fn mix_bits(bits: u32) -> u32 {
    let a = (bits ^ (bits >> 16u)) * 0x21f0aaadu;
    let b = (a ^ (a >> 15u)) * 0x735a2d97u;
    return b ^ (b >> 15u);
}

// An unrelated seed for each salt.
fn salt_seed(seed: u32, salt: u32) -> u32 {
    return mix_bits(mix_bits(seed + 0x9e3779b9u) + salt * 0x85ebca6bu);
}

// What an axis's counter gains from one cell to the next. Multiples of 4 keep every key odd.
const COUNTER_STEP = vec3u(0x5f7ec364u, 0xa34bce6cu, 0xb46c9f2cu);

// Cells are hashed an axis at a time, so that neighbours share the work: a coordinate becomes a
// counter, the counter a key, and the product of a cell's keys is random in its high bits.
fn axis_counters(index: vec3u, seed: u32) -> vec3u {
    return index * COUNTER_STEP + (2u * seed + 1u);
}

// A square would leave bands; flipping bits of one factor removes them. The seed picks half of the
// flips, so that two seeds are not one sequence shifted.
fn axis_keys(counters: vec3u, seed: u32) -> vec3u {
    return counters * (counters ^ vec3u((seed & 0xb3333330u) | 0x44444446u));
}

// 32 random bits for a cell. `seed` must be well mixed, as a Seed input is.
fn hash_cell(cell: vec2i, seed: u32) -> u32 {
    return hash_cell_3d(vec3i(cell, 0), seed);
}

fn hash_cell_3d(cell: vec3i, seed: u32) -> u32 {
    let index = bitcast<vec3u>(cell);
    let keys = axis_keys(axis_counters(index, seed), seed);
    // The sum tells apart the rare rows whose keys are equal.
    return mix_bits(keys.x * (keys.y * keys.z) + index.x + index.y + index.z);
}

// A further draw from a hash, independent of it and of the draws at other indices.
fn rehash(hash: u32, index: u32) -> u32 {
    return mix_bits(hash + (index + 1u) * 0x9e3779b9u);
}

// The top 23 bits of a hash as a number in [0, 1).
fn unit_float(hash: u32) -> f32 {
    return bitcast<f32>((hash >> 9u) | 0x3f800000u) - 1.0;
}

// An opaque colour with independent channels in [0, 1).
fn hash_color(hash: u32) -> vec4f {
    let bits = rehash(hash, 0x636f6cu);
    return vec4f(unit_float(bits), unit_float(bits << 11u), unit_float(bits << 22u), 1.0);
}
