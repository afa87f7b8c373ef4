//! Writes the compute entry points that evaluate a shader and store chosen lanes of its result.
//!
//! On a grid, a normal needs its neighbours' heights. `vw_main` then evaluates one pixel more all
//! round and keeps the relief in a scratch buffer, and `vw_normals` does the stores that hold a
//! normal. Either way the material is evaluated once for each pixel.

mod sampling;
mod write;

use sampling::NORMAL_STEP;
pub use sampling::Sampling;
use veinwork_codegen::{Channel, Shader};
use wgpu::TextureFormat;
pub use write::Write;
use write::{lane_of, values_in};

use crate::RenderError;

/// Invocations along x and y in a workgroup.
pub const WORKGROUP: [u32; 2] = [32, 4];

/// The bindings of group 0 after the job's.
pub const WORDS: u32 = 1;
pub const SCRATCH: u32 = 2;
pub const POSITIONS: u32 = 3;
pub const RUNAWAY: u32 = 4;
pub const FIRST_TARGET: u32 = 5;

/// What the entry points are to do.
pub struct Recipe<'a> {
    pub writes: &'a [Write],
    /// Of each target.
    pub formats: &'a [TextureFormat],
    pub sampling: Sampling,
    /// Which of the shader's `vec4f`s are colours.
    pub colors: Vec<usize>,
    /// The materials that have a `normal` of their own.
    pub detailed: Vec<usize>,
}

/// WGSL to append to a shader, and what it needs bound.
#[derive(Default)]
pub struct Entry {
    pub code: String,
    pub has_positions: bool,
    pub formats: Vec<TextureFormat>,
    pub word_planes: usize,
    /// Above 0 if there is a `vw_normals`.
    pub scratch_planes: usize,
}

impl Recipe<'_> {
    /// For a stage, which stores its own results. Only the sampling affects it.
    pub fn stage(&self, shader: &Shader) -> Entry {
        let mut entry = self.start(shader);
        entry.code += &main_point(&self.each_sample("vw_sample(vw_at, vw_index);"));
        entry
    }

    fn start(&self, shader: &Shader) -> Entry {
        let bindings = [
            (WORDS, "var<storage, read_write> vw_words: array<u32>"),
            (SCRATCH, "var<storage, read_write> vw_scratch: array<f32>"),
            (POSITIONS, "var vw_positions: texture_2d<f32>"),
            (RUNAWAY, "var<storage, read_write> vw_runaway: atomic<u32>"),
        ];
        let mut code = include_str!("common.wgsl").to_owned() + &self.sampling.function(shader);
        code.extend(
            bindings.map(|(binding, variable)| format!("@group(0) @binding({binding}) {variable};\n")),
        );
        Entry { code, has_positions: !matches!(self.sampling, Sampling::Grid(_)), ..Entry::default() }
    }

    /// For the shader whose results are written.
    pub fn last(&self, shader: &Shader) -> Result<Entry, RenderError> {
        let mut entry = Entry { formats: self.formats.to_vec(), ..self.start(shader) };
        for (index, &format) in (0..).zip(self.formats) {
            entry.code += &format!(
                "@group(0) @binding({}) var vw_target_{index}: texture_storage_2d<{}, write>;\n",
                FIRST_TARGET + index,
                format_name(format)?
            );
        }
        let material = self.writes.iter().find_map(Write::normal);
        let (deferred, at_once): (Vec<_>, Vec<_>) =
            self.writes.iter().partition(|write| !entry.has_positions && write.normal().is_some());
        entry.word_planes = self.writes.iter().filter(|write| matches!(write, Write::Word { .. })).count();
        let mut evaluate = self.evaluation(shader.width, material);
        let at_once: String = at_once.iter().map(|write| write.statement(&evaluated)).collect();

        let Some(material) = material.filter(|_| !deferred.is_empty()) else {
            entry.code += &main_point(&(evaluate + &at_once));
            return Ok(entry);
        };
        let mut kept: Vec<usize> =
            deferred.iter().flat_map(|write| write.lanes()).flat_map(values_in).collect();
        kept.extend(self.detail_lanes(material).into_iter().flatten());
        let scratch = |plane: usize| format!("vw_scratch[vw_scratch_index({plane}, vw_at)]");
        evaluate += &format!("{} = {};\n", scratch(0), relief(material));
        evaluate.extend(
            kept.iter()
                .zip(1..)
                .map(|(&index, plane)| format!("{} = {};\n", scratch(plane), evaluated(index))),
        );
        entry.code += &main_point(&format!("{evaluate}if vw_in_band(vw_at, 0) {{\n{at_once}}}\n"));

        let stored = |index: usize| {
            scratch(1 + kept.iter().position(|&kept| kept == index).expect("it was kept above"))
        };
        let mut normals = format!(
            "let vw_final_normal = vw_normal(vw_stored_slope(vw_at), {});\n",
            self.detail(material, &stored)
        );
        normals.extend(deferred.iter().map(|write| write.statement(&stored)));
        entry.code += include_str!("differences.wgsl");
        entry.code += &entry_point("vw_normals", "0", &normals);
        Ok(Entry { scratch_planes: 1 + kept.len(), ..entry })
    }

    fn detail_lanes(&self, material: usize) -> Option<[usize; 3]> {
        self.detailed
            .contains(&material)
            .then(|| [0, 1, 2].map(|axis| lane_of(material, Channel::Normal, axis)))
    }

    fn detail(&self, material: usize, value: &dyn Fn(usize) -> String) -> String {
        format!(
            "vec3f({})",
            self.detail_lanes(material)
                .map_or("0.0, 0.0, 1.0".to_owned(), |lanes| lanes.map(value).join(", "))
        )
    }

    /// Drivers inline every call of the shader, so repeated ones stand in a loop.
    fn each_sample(&self, statements: &str) -> String {
        match self.sampling.count() {
            1 => format!("let vw_index = 0;\n{statements}\n"),
            count => format!("for (var vw_index = 0; vw_index < {count}; vw_index++) {{\n{statements}\n}}\n"),
        }
    }

    /// Statements that leave the pixel's values in `vw_result`.
    fn evaluation(&self, width: usize, material: Option<usize>) -> String {
        let count = self.sampling.count();
        let start = format!("var vw_result: array<vec4f, {width}>;\n");
        match (self.sampling, material) {
            (Sampling::Around { is_solid }, Some(material)) => {
                let normal = if is_solid {
                    "vw_slope".to_owned()
                } else {
                    format!("vw_normal(vw_slope.xy, {})", self.detail(material, &evaluated))
                };
                let samples = self.each_sample(&format!(
                    "vw_result = vw_sample(vw_at, vw_index);
                    vw_slope += vw_side(vw_index, {count}) * {} * (0.5 / {NORMAL_STEP});",
                    relief(material)
                ));
                format!("{start}var vw_slope = vec3f();\n{samples}let vw_final_normal = {normal};\n")
            }
            _ if count == 1 => "let vw_result = vw_sample(vw_at, 0);\n".to_owned(),
            _ => {
                let weighted = |part: usize| if self.colors.contains(&part) { "premultiply" } else { "" };
                let add =
                    |part| format!("vw_result[{part}] += {}(vw_one[{part}]) / {count}.0;\n", weighted(part));
                let add: String = (0..width).map(add).collect();
                let finish = |part| format!("vw_result[{part}] = unpremultiply(vw_result[{part}]);\n");
                let finish: String = self.colors.iter().map(finish).collect();
                start
                    + &self.each_sample(&format!("let vw_one = vw_sample(vw_at, vw_index);\n{add}"))
                    + &finish
            }
        }
    }
}

fn evaluated(index: usize) -> String {
    format!("vw_result[{}][{}]", index / 4, index % 4)
}

fn relief(material: usize) -> String {
    [Channel::Height, Channel::Depth].map(|channel| evaluated(lane_of(material, channel, 0))).join(" * ")
}

fn main_point(body: &str) -> String {
    entry_point("vw_main", "vw_job.border", body)
}

fn entry_point(name: &str, border: &str, body: &str) -> String {
    let [across, down] = WORKGROUP;
    format!(
        "@compute @workgroup_size({across}, {down})
        fn {name}(@builtin(global_invocation_id) vw_id: vec3u) {{
            let vw_at = vec2i(vw_id.xy) + vec2i(0, vw_job.first_row) - {border};
            if !vw_in_band(vw_at, {border}) {{
                return;
            }}
            {body}
        }}\n"
    )
}

fn format_name(format: TextureFormat) -> Result<&'static str, RenderError> {
    match format {
        TextureFormat::R32Float => Ok("r32float"),
        TextureFormat::Rgba32Float => Ok("rgba32float"),
        TextureFormat::Rgba16Float => Ok("rgba16float"),
        TextureFormat::Rgba8Unorm => Ok("rgba8unorm"),
        other => Err(RenderError::Request(format!(
            "cannot render into {other:?}; use R32Float, Rgba32Float, Rgba16Float or Rgba8Unorm"
        ))),
    }
}
