var<private> vw_time: f32;
var<private> vw_texel: vec2i;
var<private> vw_size: vec2i;
var<private> vw_iteration: i32;
var<private> vw_plane: u32;
var<private> vw_place: u32;
