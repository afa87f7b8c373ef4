//! The comment that opens a shader and says how to use it.

use veinwork_graph::{Pair, Space};

use super::{Language, PackagedShader, ShaderPackage, bevy, glsl};
use crate::emit::comment;

pub fn comment_for(
    package: &ShaderPackage,
    shader: &PackagedShader,
    title: &str,
    files: &[String],
) -> String {
    let ShaderPackage { export, prefix, options, .. } = package;
    let mut lines = vec![format!("{title}: a material from Veinwork."), String::new()];
    if options.language.is_library() {
        lines.extend([
            format!("{prefix}material_at(position, time) gives a {prefix}Material."),
            format!(
                "{prefix}material_with(position, time, normal_step, parameters) takes a {prefix}Parameters;"
            ),
            format!(
                "start from {prefix}default_parameters(). The tile is 0 to 1 with y down; colours are linear."
            ),
        ]);
        if package.space == Space::Solid {
            lines.push("The material is solid: `normal` holds the gradient of its relief.".to_owned());
        }
        lines.push(String::new());
    }
    let mut section = |title: &str, entries: Vec<String>| {
        if !entries.is_empty() {
            lines.push(title.to_owned());
            lines.extend(entries.iter().map(|entry| format!("    {entry}")).chain([String::new()]));
        }
    };
    let parameters = export.parameters.iter().zip(&shader.members).map(|(exposed, member)| {
        let declared = &exposed.parameter.declaration;
        let range = declared.soft.or(declared.range).map(|Pair(low, high)| format!(" ({low} to {high})"));
        let value = glsl::value(&exposed.parameter.value);
        format!("{member} = {value}{}  {}", range.unwrap_or_default(), declared.help)
    });
    section("Parameters:", parameters.collect());
    section(
        "Fixed at their present values, because buffers depend on them:",
        package.fixed_parameters.clone(),
    );
    section(
        "Textures, to be bound top row first, as linear data, uncompressed:",
        shader.bindings.iter().zip(files).map(|(binding, file)| format!("{binding}: {file}")).collect(),
    );
    if options.language == Language::Bevy {
        section(
            "The Rust side, for `impl Material` with this file as its fragment shader:",
            bevy::rust_types(export),
        );
    }
    lines.iter().map(|line| format!("{}\n", comment(&format!("// {line}")))).collect::<String>() + "\n"
}
