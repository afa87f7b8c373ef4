//! GLSL through naga, kept within what OpenGL 4.1 and WebGL 2 have.

use std::collections::{BTreeMap, BTreeSet};

use naga::back::glsl::{Options, PipelineOptions, Version, Writer, WriterFlags};
use naga::{Expression, Handle, ScalarKind, ShaderStage, TypeInner};
use veinwork_graph::{Diagnostic, Value};

use super::translate::{parse, untranslatable};
use super::{VIEWS, rename};
use crate::ShaderExport;
use crate::emit::literal;

pub const ES_VERSION: &str = "#version 300 es\n";
pub const ES_PRECISION: &str = "precision highp float;\nprecision highp int;\n\n";

/// Functions that naga writes although they only came with GLSL ES 3.10.
const NOT_IN_ES: [&str; 11] = [
    "bitCount",
    "bitfieldExtract",
    "bitfieldInsert",
    "bitfieldReverse",
    "findLSB",
    "findMSB",
    "ldexp",
    "packSnorm4x8",
    "packUnorm4x8",
    "unpackSnorm4x8",
    "unpackUnorm4x8",
];

pub fn sampler_name(index: usize) -> String {
    format!("material_texture_{index}")
}

/// A module's declarations, with no version, precision or entry point.
pub fn functions(wgsl: &str, is_es: bool) -> Result<String, Diagnostic> {
    let (module, info) = parse(&(with_scalar_selects(wgsl)? + "@fragment fn vw_entry() {}"))?;
    let options = Options {
        version: if is_es {
            Version::Embedded { version: 300, is_webgl: true }
        } else {
            Version::Desktop(410)
        },
        writer_flags: WriterFlags::INCLUDE_UNUSED_ITEMS,
        ..Default::default()
    };
    let pipeline = PipelineOptions {
        shader_stage: ShaderStage::Fragment,
        entry_point: "vw_entry".into(),
        multiview: None,
    };
    let mut code = String::new();
    Writer::new(&mut code, &module, &info, &options, &pipeline, Default::default())
        .and_then(|mut writer| writer.write())
        .map_err(untranslatable)?;

    code.truncate(code.rfind("\nvoid main()").unwrap_or(code.len()));
    code.drain(..code.find("struct ").unwrap_or(0));
    for texture in module.global_variables.iter().filter_map(|(_, global)| global.binding) {
        let own = format!("_group_{}_binding_{}_fs", texture.group, texture.binding);
        code = code.replace(&own, &sampler_name(texture.binding as usize));
    }
    if let Some(missing) = rename::words_of(&code).find(|word| is_es && NOT_IN_ES.contains(word)) {
        return Err(untranslatable(format!("a node's code needs `{missing}`, which GLSL ES 3.00 lacks")));
    }
    Ok(code)
}

/// naga writes a `select` between vectors as `mix`, which takes integers and bools only from
/// GLSL 4.50 and ES 3.10 on. This sends those through functions that choose each component.
fn with_scalar_selects(wgsl: &str) -> Result<String, Diagnostic> {
    let (module, info) = parse(wgsl)?;
    let mut calls = BTreeMap::new();
    for (handle, function) in module.functions.iter() {
        let type_of = |expression: Handle<Expression>| info[handle][expression].ty.inner_with(&module.types);
        for (result, expression) in function.expressions.iter() {
            if let Expression::Select { condition, .. } = *expression
                && let TypeInner::Vector { .. } = type_of(condition)
                && let TypeInner::Vector { size, scalar } = *type_of(result)
                && let Some(span) = function.expressions.get_span(result).to_range()
                && wgsl[span.start..].starts_with("select")
            {
                let element = match scalar.kind {
                    ScalarKind::Sint => "i32",
                    ScalarKind::Uint => "u32",
                    ScalarKind::Bool => "bool",
                    _ => continue,
                };
                calls.insert(span.start, (element, size as usize));
            }
        }
    }
    let mut code = wgsl.to_owned();
    for (&start, (element, size)) in calls.iter().rev() {
        code.replace_range(start..start + "select".len(), &format!("vw_select_{size}_{element}s"));
    }
    for (element, size) in calls.into_values().collect::<BTreeSet<_>>() {
        let vector = format!("vec{size}<{element}>");
        let parts: String =
            "xyzw"[..size].chars().map(|c| format!("select(no.{c}, yes.{c}, which.{c}), ")).collect();
        code += &format!(
            "fn vw_select_{size}_{element}s(no: {vector}, yes: {vector}, which: vec{size}<bool>) -> {vector} {{
                return {vector}({parts});
            }}\n"
        );
    }
    Ok(code)
}

/// A parameter's value as GLSL.
pub fn value(value: &Value) -> String {
    literal(value).replace("f(", "(")
}

/// `mainImage`, with a line to edit for each parameter.
pub fn shadertoy_entry(export: &ShaderExport, members: &[String]) -> String {
    let views: Vec<_> = VIEWS.iter().zip(0..).map(|(name, number)| format!("{number} {name}")).collect();
    let settings: String = (export.parameters.iter().zip(members))
        .map(|(exposed, member)| format!("    parameters.{member} = {};\n", value(&exposed.parameter.value)))
        .collect();
    include_str!("shadertoy.glsl").replace("VIEWS", &views.join(", ")).replace("    SETTINGS\n", &settings)
}
