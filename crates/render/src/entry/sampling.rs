//! Where a pixel evaluates its shader.

use veinwork_codegen::Shader;

/// The step of an exported shader, for normals at given positions.
pub const NORMAL_STEP: &str = "(1.0 / 2048.0)";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sampling {
    /// On a grid of so many samples along each axis of the pixel.
    Grid(u32),
    /// At the position in a texture.
    Given,
    /// A step to either side of that along each axis, and last at the position itself.
    Around { is_solid: bool },
}

impl Sampling {
    /// Evaluations for each pixel.
    pub fn count(self) -> u32 {
        match self {
            Self::Grid(side) => side.saturating_mul(side),
            Self::Given => 1,
            Self::Around { is_solid } => 5 + 2 * u32::from(is_solid),
        }
    }

    /// Declares `vw_sample(texel, index)`, which evaluates the shader once.
    pub fn function(self, shader: &Shader) -> String {
        let (count, width) = (self.count(), shader.width);
        let given = "textureLoad(vw_positions, vw_at, 0).xyz";
        let position = match self {
            Self::Grid(1) => "vw_position(vw_at, vec2f(0.5))".to_owned(),
            Self::Grid(side) => format!(
                "vw_position(vw_at, (vec2f(vec2i(vw_index % {side}, vw_index / {side})) + 0.5) / {side}.0)"
            ),
            Self::Given => given.to_owned(),
            Self::Around { .. } => format!("{given} + vw_side(vw_index, {count}) * {NORMAL_STEP}"),
        };
        let (turns, before, after) = if shader.loops.is_empty() {
            Default::default()
        } else {
            let turns = include_str!("turns.wgsl").replace("MOST", &format!("{}u", Shader::TURNS));
            (turns, "vw_start_turns();", "vw_report_turns();")
        };
        format!(
            "{turns}
            fn vw_sample(vw_at: vec2i, vw_index: i32) -> array<vec4f, {width}> {{
                vw_start(vw_at, vw_index, {count});
                {before}
                let vw_result = vw_evaluate({position});
                {after}
                return vw_result;
            }}\n"
        )
    }
}
