//! Writes the compute entry points that evaluate a shader and store chosen lanes of its result.
//!
//! On a grid, a normal needs its neighbours' heights. `vw_main` then evaluates one pixel more all
//! round and keeps the relief in a scratch buffer, and `vw_normals` does the stores that hold a
//! normal. Either way the material is evaluated once for each pixel.

use veinwork_codegen::Channel;

use crate::{Encoding, Lane, Sample};

/// Invocations along x and y in a workgroup.
pub const WORKGROUP: [u32; 2] = [32, 4];

/// The bindings of group 0 after the job's.
pub const WORDS: u32 = 1;
pub const SCRATCH: u32 = 2;
pub const POSITIONS: u32 = 3;
pub const FIRST_TARGET: u32 = 4;

/// The step of an exported shader, for normals at given positions.
const NORMAL_STEP: &str = "(1.0 / 2048.0)";

/// One write for each pixel.
#[derive(Clone, Debug)]
pub enum Write {
    /// To one of the targets, in the cell of the view's size that is so many across and down.
    Texel { target: usize, cell: [u32; 2], lanes: [Lane; 4] },
    /// Up to four bytes of samples to a plane of the words.
    Word { plane: usize, samples: Vec<Sample> },
}

impl Write {
    fn lanes(&self) -> Vec<Lane> {
        match self {
            Self::Texel { lanes, .. } => lanes.to_vec(),
            Self::Word { samples, .. } => samples.iter().map(|sample| sample.lane).collect(),
        }
    }

    /// The material whose normal it holds.
    fn normal(&self) -> Option<usize> {
        self.lanes()
            .into_iter()
            .find_map(|lane| if let Lane::Normal(material, _) = lane { Some(material) } else { None })
    }

    fn statement(&self, value: &dyn Fn(usize) -> String) -> String {
        let number = |lane: Lane| match lane {
            Lane::Value(index) => value(index),
            Lane::Normal(_, axis) => format!("vw_final_normal[{axis}]"),
            Lane::Coverage(_) => {
                format!("({})", values_in(lane).into_iter().map(value).collect::<Vec<_>>().join(" * "))
            }
            Lane::Constant(number) => format!("{number:?}"),
        };
        match self {
            Self::Texel { target, cell: [across, down], lanes } => format!(
                "textureStore(vw_target_{target}, vw_at + vw_job.size * vec2i({across}, {down}), vec4f({}));\n",
                lanes.map(number).join(", ")
            ),
            Self::Word { plane, samples } => {
                let mut shift = 0;
                let parts = samples.iter().map(|&Sample { lane, scale, offset, srgb, encoding }| {
                    let scaled = if (scale, offset) == (1.0, 0.0) {
                        number(lane)
                    } else {
                        format!("{} * {scale:?} + {offset:?}", number(lane))
                    };
                    let curve = if srgb { "vw_srgb" } else { "f32" };
                    let encode = match encoding {
                        Encoding::U8 => "vw_u8",
                        Encoding::U16 => "vw_u16",
                        Encoding::F32 => "bitcast<u32>",
                    };
                    shift += 8 * encoding.bytes();
                    format!("({encode}({curve}({scaled})) << {}u)", shift - 8 * encoding.bytes())
                });
                format!(
                    "vw_words[vw_word_index({plane}, vw_at)] = {};\n",
                    parts.collect::<Vec<_>>().join(" | ")
                )
            }
        }
    }
}

fn lane_of(material: usize, channel: Channel, component: usize) -> usize {
    4 * material + channel.lanes().start + component
}

/// The shader's own numbers that a lane is made from, besides the relief.
fn values_in(lane: Lane) -> Vec<usize> {
    match lane {
        Lane::Value(index) => vec![index],
        Lane::Coverage(material) => {
            vec![lane_of(material, Channel::BaseColor, 3), lane_of(material, Channel::Opacity, 0)]
        }
        Lane::Normal(..) | Lane::Constant(_) => Vec::new(),
    }
}

fn evaluated(index: usize) -> String {
    format!("vw_result[{}][{}]", index / 4, index % 4)
}

/// What the entry points are to do.
pub struct Recipe<'a> {
    pub writes: &'a [Write],
    /// WGSL's name for the format of each target.
    pub formats: Vec<&'static str>,
    /// How many `vec4f`s the shader returns, and which of them are colours.
    pub width: usize,
    pub colors: Vec<usize>,
    pub supersample: u32,
    pub has_positions: bool,
    pub is_solid: bool,
    /// The materials that have a `normal` of their own.
    pub detailed: Vec<usize>,
}

/// WGSL to append to a shader, and the buffers that it needs.
pub struct Entry {
    pub code: String,
    pub word_planes: usize,
    /// Above 0 if there is a `vw_normals`.
    pub scratch_planes: usize,
}

impl Recipe<'_> {
    pub fn write(&self) -> Entry {
        let material = self.writes.iter().find_map(Write::normal);
        let (deferred, at_once): (Vec<_>, Vec<_>) =
            self.writes.iter().partition(|write| !self.has_positions && write.normal().is_some());
        let word_planes = self.writes.iter().filter(|write| matches!(write, Write::Word { .. })).count();
        let mut code = include_str!("common.wgsl").to_owned() + &self.bindings();
        let mut evaluate = self.evaluation(material);
        let at_once: String = at_once.iter().map(|write| write.statement(&evaluated)).collect();

        let Some(material) = material.filter(|_| !deferred.is_empty()) else {
            code += &entry_point("vw_main", 0, &(evaluate + &at_once));
            return Entry { code, word_planes, scratch_planes: 0 };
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
        code += &entry_point("vw_main", 1, &format!("{evaluate}if vw_in_band(vw_at, 0) {{\n{at_once}}}\n"));

        let stored = |index: usize| {
            scratch(1 + kept.iter().position(|&kept| kept == index).expect("it was kept above"))
        };
        let mut normals = format!(
            "let vw_final_normal = vw_normal(vw_stored_slope(vw_at), {});\n",
            self.detail(material, &stored)
        );
        normals.extend(deferred.iter().map(|write| write.statement(&stored)));
        code += include_str!("differences.wgsl");
        code += &entry_point("vw_normals", 0, &normals);
        Entry { code, word_planes, scratch_planes: 1 + kept.len() }
    }

    fn bindings(&self) -> String {
        let buffers = [
            (WORDS, "var<storage, read_write> vw_words: array<u32>".to_owned()),
            (SCRATCH, "var<storage, read_write> vw_scratch: array<f32>".to_owned()),
            (POSITIONS, "var vw_positions: texture_2d<f32>".to_owned()),
        ];
        let targets = self.formats.iter().zip(0..).map(|(format, index)| {
            (FIRST_TARGET + index, format!("var vw_target_{index}: texture_storage_2d<{format}, write>"))
        });
        buffers
            .into_iter()
            .chain(targets)
            .map(|(binding, variable)| format!("@group(0) @binding({binding}) {variable};\n"))
            .collect()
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

    /// Statements that leave the pixel's values in `vw_result`. Drivers inline every call of the
    /// shader, so repeated ones stand in a loop.
    fn evaluation(&self, material: Option<usize>) -> String {
        let (width, samples) = (self.width, self.supersample);
        let position = "textureLoad(vw_positions, vw_at, 0).xyz";
        match material {
            Some(material) if self.has_positions => {
                let normal = if self.is_solid {
                    "vw_slope".to_owned()
                } else {
                    format!("vw_normal(vw_slope.xy, {})", self.detail(material, &evaluated))
                };
                let taps = if self.is_solid { 6 } else { 4 };
                // The last tap is the position itself.
                format!(
                    "var vw_result: array<vec4f, {width}>;
                    var vw_slope = vec3f();
                    for (var vw_tap = 0; vw_tap <= {taps}; vw_tap++) {{
                        let vw_side = vec3f(vec3i(vw_tap >> 1u) == vec3i(0, 1, 2)) * f32(1 - 2 * (vw_tap & 1)) * f32(vw_tap < {taps});
                        vw_result = vw_evaluate({position} + vw_side * {NORMAL_STEP});
                        vw_slope += vw_side * {} * (0.5 / {NORMAL_STEP});
                    }}
                    let vw_final_normal = {normal};\n",
                    relief(material)
                )
            }
            _ if self.has_positions => format!("let vw_result = vw_evaluate({position});\n"),
            _ if samples <= 1 => "let vw_result = vw_evaluate(vw_position(vw_at, vec2f(0.5)));\n".to_owned(),
            _ => {
                let weighted = |part: usize| if self.colors.contains(&part) { "premultiply" } else { "" };
                let add: String = (0..width)
                    .map(|part| {
                        format!(
                            "vw_result[{part}] += {}(vw_one[{part}]) / {}.0;\n",
                            weighted(part),
                            samples * samples
                        )
                    })
                    .collect();
                let finish: String = self
                    .colors
                    .iter()
                    .map(|part| format!("vw_result[{part}] = unpremultiply(vw_result[{part}]);\n"))
                    .collect();
                format!(
                    "var vw_result: array<vec4f, {width}>;
                    for (var vw_y = 0.5; vw_y < {samples}.0; vw_y += 1.0) {{
                        for (var vw_x = 0.5; vw_x < {samples}.0; vw_x += 1.0) {{
                            let vw_one = vw_evaluate(vw_position(vw_at, vec2f(vw_x, vw_y) / {samples}.0));
                            {add}
                        }}
                    }}
                    {finish}"
                )
            }
        }
    }
}

fn relief(material: usize) -> String {
    [Channel::Height, Channel::Depth].map(|channel| evaluated(lane_of(material, channel, 0))).join(" * ")
}

fn entry_point(name: &str, border: i32, body: &str) -> String {
    let [across, down] = WORKGROUP;
    format!(
        "@compute @workgroup_size({across}, {down})
        fn {name}(@builtin(global_invocation_id) vw_id: vec3u) {{
            let vw_at = vec2i(vw_id.xy) + vec2i(0, vw_job.first_row) - {border};
            if !vw_in_band(vw_at, {border}) {{
                return;
            }}
            vw_start(vw_at);
            {body}
        }}\n"
    )
}
