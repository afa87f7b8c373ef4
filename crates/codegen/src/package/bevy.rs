//! A fragment shader for a `Material` in Bevy 0.19's forward PBR pipeline.

use veinwork_graph::{Space, Value};

use crate::ShaderExport;

/// The material's uniform has binding 0.
pub const FIRST_TEXTURE: usize = 1;

const IMPORTS: &str = "#import bevy_pbr::{forward_io, mesh_functions, mesh_view_bindings, pbr_fragment, pbr_functions, pbr_types}\n\n";

pub fn shader(export: &ShaderExport, space: Space) -> String {
    let is_binding = |line: &&str| line.starts_with("@group(");
    let code: String = export.code.split_inclusive('\n').filter(|line| !is_binding(line)).collect();
    let bindings = export.textures.iter().zip(FIRST_TEXTURE..).map(|(texture, binding)| {
        format!(
            "@group(#{{MATERIAL_BIND_GROUP}}) @binding({binding}) var {}: texture_2d<f32>;\n",
            texture.name
        )
    });
    let surface =
        if space == Space::Solid { include_str!("bevy_solid.wgsl") } else { include_str!("bevy_flat.wgsl") };
    [IMPORTS, code.trim_end(), "\n\n", &bindings.collect::<String>(), surface, include_str!("bevy.wgsl")]
        .concat()
}

/// The Rust types that match the shader's bindings.
pub fn rust_types(export: &ShaderExport) -> Vec<String> {
    let mut fields: Vec<_> = (export.parameters.iter())
        .map(|exposed| {
            let numbers = exposed.parameter.value.components().iter().map(|number| format!("{number:?}"));
            let numbers = numbers.collect::<Vec<_>>().join(", ");
            let (ty, value) = match exposed.parameter.value {
                Value::Seed(seed) => ("u32", seed.to_string()),
                Value::Vector(_) => ("Vec3", format!("Vec3::new({numbers})")),
                Value::Color(_) => ("Vec4", format!("Vec4::new({numbers})")),
                _ => ("f32", numbers),
            };
            (exposed.member.as_str(), ty, value)
        })
        .collect();
    if fields.is_empty() {
        fields.push(("unused", "f32", "0.0".to_owned()));
    }
    let mut lines = vec!["#[derive(ShaderType, Clone)]".to_owned(), "struct Parameters {".to_owned()];
    lines.extend(fields.iter().map(|(name, ty, _)| format!("    {name}: {ty},")));
    lines.extend(["}", "const DEFAULTS: Parameters = Parameters {"].map(str::to_owned));
    lines.extend(fields.iter().map(|(name, _, value)| format!("    {name}: {value},")));
    lines.extend(
        [
            "};",
            "#[derive(Asset, TypePath, AsBindGroup, Clone)]",
            "struct VeinworkMaterial {",
            "    #[uniform(0)]",
            "    parameters: Parameters,",
        ]
        .map(str::to_owned),
    );
    for (texture, binding) in export.textures.iter().zip(FIRST_TEXTURE..) {
        lines.push(format!("    #[texture({binding}, filterable = false)]"));
        lines.push(format!("    {}: Handle<Image>,", texture.name));
    }
    lines.push("}".to_owned());
    lines
}
