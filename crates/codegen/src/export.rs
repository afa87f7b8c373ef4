//! The material as one self-contained WGSL module, for other programs' shaders.

use veinwork_graph::{Diagnostic, Diagnostics, Graph, Space, Value};

use crate::emit::{Mode, Module, Names, comment, float, literal, type_name};
use crate::package::header;
use crate::planner::{Lowered, aspect_of};
use crate::program::Id;
use crate::tiling::Shift;
use crate::{Channels, PassIndex, Plan, Shader, Target, Values};

/// The names that an exported module promises or uses for itself.
const RESERVED: &[&str] = &[
    "material_at",
    "material_with",
    "extras_with",
    "default_parameters",
    "Parameters",
    "Extras",
    "channels_at",
    "relief_at",
    "extras_at",
    "current_time",
    "current_parameters",
    "material_lit",
    "material_view",
    "fragment",
];

/// How to export a shader.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ExportOptions {
    /// Keeps only these channels, and no extra outputs.
    pub channels: Option<Channels>,
    /// The bind group of any textures, whose bindings count from 0.
    pub texture_group: u32,
    /// Adds `material_view`, which turns a `Material` into one of the [`VIEWS`](crate::VIEWS).
    pub with_view: bool,
}

/// An exported module, and what it needs in order to run.
#[derive(Clone, Debug)]
pub struct ShaderExport {
    /// WGSL with no entry point. It declares `material_at`, `material_with` and `Parameters`.
    pub code: String,
    /// The members of `Parameters`, in order.
    pub parameters: Vec<ExportedParameter>,
    /// The textures that it binds, in order.
    pub textures: Vec<ExportedTexture>,
    /// The passes that make those textures. Its last shader is not meant to be run.
    pub plan: Plan,
}

/// A member of the exported struct `Parameters`.
#[derive(Clone, Debug, PartialEq)]
pub struct ExportedParameter {
    /// The member's name.
    pub member: String,
    /// Its WGSL type.
    pub wgsl_type: &'static str,
    /// The parameter.
    pub parameter: veinwork_graph::Parameter,
}

/// A `texture_2d<f32>` that an exported module reads with `textureLoad`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExportedTexture {
    /// The variable's name.
    pub name: String,
    /// The pass that makes it.
    pub pass: PassIndex,
    /// Which of the pass's textures it is.
    pub part: usize,
}

/// The material as WGSL with no bindings, or an error if it needs an image or a buffer.
pub fn to_wgsl(graph: &Graph) -> Result<String, Diagnostics> {
    let export = ShaderExport::new(graph, &ExportOptions::default())?;
    let Some(texture) = export.textures.first() else {
        return Ok(header::as_comment(&header::usage(graph.space, "")) + &export.code);
    };
    let path = &export.plan.passes[texture.pass].node;
    let node = graph.nodes.iter().find(|node| node.path == *path).expect("a pass belongs to a node");
    let error = Diagnostic::error("it needs a texture, so the material is more than a shader");
    Err(node.blame(error.help("leave out the channels that read it, or export the textures too")).into())
}

impl ShaderExport {
    /// Compiles the material with its values as constants, except the exposed parameters.
    pub fn new(graph: &Graph, options: &ExportOptions) -> Result<Self, Diagnostics> {
        let lowered = Lowered::new(
            graph,
            &options.channels.map_or(Target::Material, Target::Channels),
            Values::Constant,
        )?;
        let mut module = Module::new(&lowered.program, Mode::Export, RESERVED);
        module.helper("Material")?;
        let parameters = declare_parameters(&mut module, graph);

        let (body, results) = module.body(&lowered.ids[..1])?;
        module.function("channels_at", "Material", body, &results[0]);
        let varies = |id: &Id| lowered.program.values[*id].behaviour.shift != Shift::Uniform;
        let normal = match lowered.relief.filter(|relief| relief.iter().any(varies)) {
            Some(relief) => normal_statements(&mut module, graph, relief)?,
            None if graph.space == Space::Solid => "    material.normal = vec3f(0.0);\n".to_owned(),
            None => format!(
                "    material.normal = {}(material.normal, vec3f(0.0, 0.0, 1.0));\n",
                module.helper("unit_or")?
            ),
        };
        module.add(&include_str!("export.wgsl").trim_end().replace("    // NORMAL\n", &normal));
        declare_extras(&mut module, &lowered)?;
        if options.with_view {
            declare_view(&mut module, graph)?;
        }

        let names = module.texture_names.clone();
        let Shader { code, textures, animated, parameters: used, .. } =
            module.finish(options.texture_group, 0)?;
        let reads = Shader { textures, animated, parameters: used, ..Shader::default() };
        let plan = lowered.with_passes(reads, false)?;
        let textures = names
            .into_iter()
            .zip(&plan.shader.textures)
            .map(|(name, &(pass, part))| ExportedTexture { name, pass, part });
        Ok(Self { code, parameters, textures: textures.collect(), plan })
    }
}

fn declare_parameters(module: &mut Module<'_>, graph: &Graph) -> Vec<ExportedParameter> {
    let mut names = Names::default();
    let (mut members, mut defaults, mut exported) = (String::new(), Vec::new(), Vec::new());
    for parameter in &graph.parameters {
        let member = names.fresh(&parameter.name);
        let wgsl_type = parameter.value.field_type().map_or("u32", type_name);
        if !parameter.declaration.help.is_empty() {
            members += &format!("    // {}\n", comment(&parameter.declaration.help));
        }
        members += &format!("    {member}: {wgsl_type},\n");
        defaults.push(literal(&parameter.value));
        module.members.push(member.clone());
        exported.push(ExportedParameter { member, wgsl_type, parameter: parameter.clone() });
    }
    if exported.is_empty() {
        members += "    // The material exposes nothing, and a struct cannot be empty.\n    unused: f32,\n";
        defaults.push(literal(&Value::Float(0.0)));
    }
    module.add(&format!("struct Parameters {{\n{members}}}"));
    module.add(&format!(
        "fn default_parameters() -> Parameters {{\n    return Parameters({});\n}}",
        defaults.join(", ")
    ));
    module.add("var<private> current_time: f32;\nvar<private> current_parameters: Parameters;");
    exported
}

/// Writes `relief_at`, and returns the statements that turn its slope into `material.normal`.
fn normal_statements(module: &mut Module<'_>, graph: &Graph, relief: [Id; 2]) -> Result<String, Diagnostic> {
    let (body, factors) = module.body(&relief)?;
    module.function("relief_at", "f32", body, &factors.join(" * "));
    let (vector, axes, taps) = match graph.space {
        Space::Solid => ("vec3", "0, 1, 2", 6),
        _ => ("vec2", "0, 1", 4),
    };
    let moved = if graph.space == Space::Solid { "side" } else { "vec3f(side, 0.0)" };
    let slope = format!(
        "    // A loop, because compilers copy the whole of a function into each call of it.
    var slope = {vector}f();
    for (var tap = 0; tap < {taps}; tap++) {{
        let side = {vector}f({vector}i(tap >> 1u) == {vector}i({axes})) * f32(1 - 2 * (tap & 1));
        slope += side * relief_at(position + {moved} * normal_step);
    }}
    slope /= 2.0 * normal_step;
"
    );
    if graph.space == Space::Solid {
        return Ok(slope + "    material.normal = slope;\n");
    }
    let aspect = aspect_of(graph);
    let scaled =
        if aspect == 1.0 { "slope".to_owned() } else { format!("slope * vec2f(1.0, {})", float(aspect)) };
    let (blend, from_slope) = (module.helper("blend_normals")?, module.helper("normal_from_slope")?);
    Ok(format!("{slope}    material.normal = {blend}({from_slope}({scaled}), material.normal);\n"))
}

fn declare_view(module: &mut Module<'_>, graph: &Graph) -> Result<(), Diagnostic> {
    let normal = match graph.space {
        Space::Solid => format!("{}(surface.normal.xy)", module.helper("normal_from_slope")?),
        _ => "surface.normal".to_owned(),
    };
    let srgb = module.helper("srgb_from_linear")?;
    module.add(&include_str!("view.wgsl").trim_end().replace("NORMAL", &normal).replace("SRGB", &srgb));
    Ok(())
}

fn declare_extras(module: &mut Module<'_>, lowered: &Lowered<'_>) -> Result<(), Diagnostic> {
    if lowered.ids.len() == 1 {
        return Ok(());
    }
    let mut names = Names::default();
    let member = |root: &crate::Root| format!("    {}: {},\n", names.fresh(&root.name), type_name(root.ty));
    let members: String = lowered.roots[1..].iter().map(member).collect();
    module.add(&format!("// The material's extra outputs.\nstruct Extras {{\n{members}}}"));
    let (body, results) = module.body(&lowered.ids[1..])?;
    module.function("extras_at", "Extras", body, &format!("Extras({})", results.join(", ")));
    module.add(
        "fn extras_with(position: vec3f, time: f32, parameters: Parameters) -> Extras {\n    current_time = time;\n    \
         current_parameters = parameters;\n    return extras_at(position);\n}",
    );
    Ok(())
}
