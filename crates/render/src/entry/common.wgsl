// One band of rows of a render.
struct VwJob {
    // x, y, width and height.
    region: vec4f,
    size: vec2i,
    first_row: i32,
    rows: i32,
    time: f32,
    iteration: i32,
    aspect: f32,
    // Pixels evaluated beyond the band, for their neighbours' normals.
    border: i32,
}

@group(0) @binding(0) var<uniform> vw_job: VwJob;

// Prepares for one of a pixel's `count` samples.
fn vw_start(texel: vec2i, sample: i32, count: i32) {
    // No texel is that far left. If lavapipe finds that a stored value depends on uniforms alone, it
    // compiles them into the shader, anew for every band.
    vw_time = select(vw_job.time, 0.0, texel.x < -2);
    vw_texel = texel;
    vw_size = vw_job.size;
    vw_iteration = vw_job.iteration;
    vw_plane = u32(count * (vw_job.rows + 2) * (vw_job.size.x + 2));
    vw_place = u32(vw_scratch_index(sample, texel));
}

// The way from a position to one of the samples around it. The last is the position itself.
fn vw_side(sample: i32, count: i32) -> vec3f {
    return vec3f(vec3i(sample >> 1u) == vec3i(0, 1, 2)) * f32(1 - 2 * (sample & 1)) * f32(sample + 1 < count);
}

// `within` runs from 0 to 1 across the pixel.
fn vw_position(texel: vec2i, within: vec2f) -> vec3f {
    return vec3f(vw_job.region.xy + (vec2f(texel) + within) / vec2f(vw_job.size) * vw_job.region.zw, 0.0);
}

// Where a pixel of the band stands in one plane of the words that are read back.
fn vw_word_index(plane: i32, texel: vec2i) -> i32 {
    return (plane * vw_job.rows + texel.y - vw_job.first_row) * vw_job.size.x + texel.x;
}

// The same in the scratch buffer, whose planes have a border of one pixel.
fn vw_scratch_index(plane: i32, texel: vec2i) -> i32 {
    return (plane * (vw_job.rows + 2) + texel.y - vw_job.first_row + 1) * (vw_job.size.x + 2) + texel.x + 1;
}

fn vw_in_band(texel: vec2i, border: i32) -> bool {
    let first = vec2i(0, vw_job.first_row) - border;
    return all(texel >= first) && all(texel < vec2i(vw_job.size.x, vw_job.first_row + vw_job.rows) + border);
}

fn vw_srgb(value: f32) -> f32 {
    return srgb_from_linear(vec3f(value)).x;
}

fn vw_u8(value: f32) -> u32 {
    return u32(i32(saturate(value) * 255.0 + 0.5));
}

fn vw_u16(value: f32) -> u32 {
    let bits = u32(i32(saturate(value) * 65535.0 + 0.5));
    return (bits >> 8u) | ((bits & 255u) << 8u);
}

fn vw_normal(slope: vec2f, detail: vec3f) -> vec3f {
    return blend_normals(normal_from_slope(slope * vec2f(1.0, vw_job.aspect)), detail);
}
