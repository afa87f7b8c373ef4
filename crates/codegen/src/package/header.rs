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
        lines.extend(usage(package.space, prefix));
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
    as_comment(&lines)
}

/// How to call a shader that is a library.
pub fn usage(space: Space, prefix: &str) -> Vec<String> {
    let space = match space {
        Space::Tile => "The material is in Tile space, where patterns repeat.",
        Space::Plane => "The material is in Plane space, and never repeats.",
        Space::Solid => "The material is solid: `normal` holds the gradient of its relief.",
    };
    vec![
        format!("{prefix}material_at(position, time) gives a {prefix}Material."),
        format!("{prefix}material_with(position, time, normal_step, parameters) takes a {prefix}Parameters;"),
        format!(
            "start from {prefix}default_parameters(). The tile is 0 to 1 with y down; colours are linear."
        ),
        space.to_owned(),
    ]
}

pub fn as_comment(lines: &[String]) -> String {
    lines.iter().map(|line| format!("{}\n", comment(&format!("// {line}")))).collect::<String>() + "\n"
}
