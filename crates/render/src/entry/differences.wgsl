// The slope of the relief in the scratch buffer's first plane, one pixel to either side.
fn vw_stored_slope(texel: vec2i) -> vec2f {
    let rise = vec2f(
        vw_scratch[vw_scratch_index(0, texel + vec2i(1, 0))] - vw_scratch[vw_scratch_index(0, texel - vec2i(1, 0))],
        vw_scratch[vw_scratch_index(0, texel + vec2i(0, 1))] - vw_scratch[vw_scratch_index(0, texel - vec2i(0, 1))],
    );
    return rise * vec2f(vw_job.size) / (2.0 * vw_job.region.zw);
}
