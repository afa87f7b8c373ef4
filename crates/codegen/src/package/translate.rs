//! HLSL, Metal and SPIR-V, through naga.

use naga::back::{hlsl, msl, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{AddressSpace, Module, TypeInner};
use veinwork_graph::Diagnostic;

use crate::ShaderExport;

pub const MSL_PRELUDE: &str = "#include <metal_stdlib>\n#include <simd/simd.h>\n\nusing metal::uint;\n";

pub fn untranslatable(reason: impl ToString) -> Diagnostic {
    Diagnostic::error(format!("the shader cannot be translated: {}", reason.to_string()))
}

pub fn parse(wgsl: &str) -> Result<(Module, ModuleInfo), Diagnostic> {
    let module =
        naga::front::wgsl::parse_str(wgsl).map_err(|error| untranslatable(error.emit_to_string(wgsl)))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module);
    let info = info.map_err(|error| untranslatable(error.emit_to_string(wgsl)))?;
    Ok((module, info))
}

pub fn hlsl(wgsl: &str) -> Result<String, Diagnostic> {
    let (module, info) = parse(wgsl)?;
    // A loop's guard against never ending stops compilers from unrolling it.
    let options = hlsl::Options { force_loop_bounding: false, ..Default::default() };
    let mut code = String::new();
    hlsl::Writer::new(&mut code, &options, &Default::default())
        .write(&module, &info, None)
        .map_err(untranslatable)?;
    Ok(code)
}

/// What follows [`MSL_PRELUDE`].
pub fn msl(wgsl: &str) -> Result<String, Diagnostic> {
    let (module, info) = parse(wgsl)?;
    let options = msl::Options { lang_version: (2, 0), force_loop_bounding: false, ..Default::default() };
    let (code, _) =
        msl::write_string(&module, &info, &options, &Default::default()).map_err(untranslatable)?;
    let code = code.split_once("using metal::uint;\n").map_or(code.as_str(), |parts| parts.1);
    Ok(code.to_owned() + &msl_overloads(&module, &info))
}

/// Metal has no global variables, so naga passes them as arguments. These overloads hide the
/// private ones, and all take every texture.
fn msl_overloads(module: &Module, info: &ModuleInfo) -> String {
    let globals = || module.global_variables.iter();
    let textures = globals().filter_map(|(_, global)| global.binding);
    let textures: String = textures
        .map(|texture| {
            format!(", metal::texture2d<float, metal::access::sample> texture_{}", texture.binding)
        })
        .collect();
    let entries = [
        (
            "Material",
            "material_with",
            ", float normal_step, Parameters parameters",
            ", normal_step, parameters",
        ),
        ("Material", "material_at", "", ""),
        ("Extras", "extras_with", ", Parameters parameters", ", parameters"),
    ];
    let overloads = entries.into_iter().filter_map(|(result, name, declared, passed)| {
        let (function, _) =
            module.functions.iter().find(|(_, function)| function.name.as_deref() == Some(name))?;
        let used = globals().filter(|(global, _)| !info[function][*global].is_empty());
        let hidden: String = used
            .map(|(_, global)| match global.binding {
                Some(texture) => format!(", texture_{}", texture.binding),
                None => format!(", {}", global.name.as_deref().unwrap_or_default()),
            })
            .collect();
        Some(format!(
            "\n{result} {name}(metal::float3 position, float time{declared}{textures}) {{\n    \
             float current_time = 0.0;\n    Parameters current_parameters = {{}};\n    \
             return {name}(position, time{passed}{hidden});\n}}\n"
        ))
    });
    overloads.collect()
}

/// A fragment shader, and the offset of each parameter in its uniform buffer.
pub fn spirv(export: &ShaderExport, group: u32) -> Result<(Vec<u8>, Vec<u32>), Diagnostic> {
    let binding = format!("@group({group}) @binding({})", export.textures.len());
    let (module, info) =
        parse(&(export.code.clone() + &include_str!("spirv.wgsl").replace("BINDING", &binding)))?;
    let options =
        spv::Options { flags: spv::WriterFlags::DEBUG, force_loop_bounding: false, ..Default::default() };
    let words = spv::write_vec(&module, &info, &options, None).map_err(untranslatable)?;

    let members = |ty| match &module.types[ty].inner {
        TypeInner::Struct { members, .. } => members.as_slice(),
        _ => &[],
    };
    let uniforms = module.global_variables.iter().filter(|(_, global)| global.space == AddressSpace::Uniform);
    let parameters = uniforms.filter_map(|(_, global)| members(global.ty).last());
    let offsets =
        parameters.flat_map(|outer| members(outer.ty).iter().map(|inner| outer.offset + inner.offset));
    let bytes = words.into_iter().flat_map(u32::to_le_bytes).collect();
    Ok((bytes, offsets.take(export.parameters.len()).collect()))
}
