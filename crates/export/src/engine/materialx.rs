//! A MaterialX 1.39 document with one OpenPBR material.

use super::Finished;

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// An `<input>` whose `source` is an attribute such as `value="1"`.
fn input(name: &str, ty: &str, source: &str) -> String {
    format!("    <input name=\"{name}\" type=\"{ty}\" {source} />\n")
}

fn link(name: &str, ty: &str, node: &str) -> String {
    input(name, ty, &format!("nodename=\"{node}\""))
}

fn value(name: &str, ty: &str, value: impl std::fmt::Display) -> String {
    input(name, ty, &format!("value=\"{value}\""))
}

#[derive(Default)]
struct Nodes(String);

impl Nodes {
    fn add(&mut self, kind: &str, name: &str, ty: &str, inputs: &[String]) {
        self.0 += &format!("  <{kind} name=\"{name}\" type=\"{ty}\">\n{}  </{kind}>\n", inputs.concat());
    }

    /// Adds the node `CHANNEL_map` if there is such a map.
    fn image(&mut self, set: &Finished, channel: &str, ty: &str) -> bool {
        let Some(file) = set.file(channel) else { return false };
        let is_srgb = ty.starts_with("color") && file.ends_with(".png");
        let space = if is_srgb { " colorspace=\"srgb_texture\"" } else { "" };
        let file = input("file", "filename", &format!("value=\"{}\"{space}", escaped(file)));
        self.add("image", &format!("{channel}_map"), ty, &[file]);
        true
    }
}

pub fn document(set: &Finished) -> String {
    let (mut nodes, mut surface) = (Nodes::default(), Vec::new());
    let mut coverage = Vec::new();
    if set.has_alpha() && nodes.image(set, "base_color", "color4") {
        let whole = link("in", "color4", "base_color_map");
        nodes.add("convert", "base_color_rgb", "color3", std::slice::from_ref(&whole));
        nodes.add("extract", "base_color_alpha", "float", &[whole, value("index", "integer", 3)]);
        surface.push(link("base_color", "color3", "base_color_rgb"));
        coverage.push(link("in1", "float", "base_color_alpha"));
    } else if nodes.image(set, "base_color", "color3") {
        surface.push(link("base_color", "color3", "base_color_map"));
    }
    if nodes.image(set, "opacity", "float") {
        coverage.push(link(["in1", "in2"][coverage.len()], "float", "opacity_map"));
    }
    if !coverage.is_empty() {
        nodes.add("multiply", "coverage", "float", &coverage);
        surface.push(link("geometry_opacity", "float", "coverage"));
    }
    for (channel, name) in [("roughness", "specular_roughness"), ("metallic", "base_metalness")] {
        if nodes.image(set, channel, "float") {
            surface.push(link(name, "float", &format!("{channel}_map")));
        }
    }
    if nodes.image(set, "emission", "color3") {
        surface.push(link("emission_color", "color3", "emission_map"));
        surface.push(value("emission_luminance", "float", set.emission_strength));
    }
    if nodes.image(set, "normal", "vector3") {
        nodes.add("normalmap", "world_normal", "vector3", &[link("in", "vector3", "normal_map")]);
        surface.push(link("geometry_normal", "vector3", "world_normal"));
    }
    // The material does not use this, because the normal map already shows the same relief.
    if nodes.image(set, "height", "float") {
        nodes.add(
            "subtract",
            "relief",
            "float",
            &[link("in1", "float", "height_map"), value("in2", "float", 0.5)],
        );
        let inputs =
            [link("displacement", "float", "relief"), value("scale", "float", set.depth * set.tile_size[0])];
        nodes.add("displacement", "displacement_shader", "displacementshader", &inputs);
    }
    // Element names become names in shaders, where GLSL keeps double underscores for itself.
    let words = set.stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name = words.fold("M".to_owned(), |name, word| format!("{name}_{word}"));
    nodes.add("open_pbr_surface", "openpbr_shader", "surfaceshader", &surface);
    nodes.add(
        "surfacematerial",
        &name,
        "material",
        &[link("surfaceshader", "surfaceshader", "openpbr_shader")],
    );
    format!(
        "<?xml version=\"1.0\"?>\n<materialx version=\"1.39\" colorspace=\"lin_rec709\">\n{}</materialx>\n",
        nodes.0
    )
}
