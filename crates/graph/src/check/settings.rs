//! Checks everything in a document but its nodes and kinds.

use super::{Problems, check_name, declaration};
use crate::{
    Declaration, Diagnostic, Document, FORMAT_VERSION, Input, Kind, Pair, PortType, Value, limits, suggest,
};

pub fn check(document: &Document, problems: &mut Problems) {
    let mut require = |holds: bool, key: &str, help: &str| {
        if !holds {
            problems.push(Diagnostic::error(format!("`{key}` is out of range")).help(help).at([key]));
        }
    };
    let finite = |Pair(x, y)| (x as f32).is_finite() && (y as f32).is_finite();
    let positive = |size: Pair| finite(size) && size.0 as f32 > 0.0 && size.1 as f32 > 0.0;
    require(document.version == FORMAT_VERSION, "version", &format!("write {FORMAT_VERSION}"));
    require((0.0..1e9).contains(&document.period), "period", "give seconds, or 0 for no loop");
    require(
        document.tile_size.is_none_or(positive),
        "tile_size",
        "give a width and a height above 0, in metres",
    );
    let region = document.region.is_none_or(|(corner, size)| finite(corner) && positive(size));
    require(region, "region", "write ((x, y), (width, height)), with a size above 0");
    for body in document.kinds.values().map(Declaration::body).chain([document.top()]) {
        require(body.layout.values().copied().all(finite), "layout", "use finite numbers");
        let frames = body.frames.values().all(|frame| finite(frame.at) && finite(frame.size));
        require(frames, "frames", "use finite numbers");
    }

    for (name, input) in &document.parameters {
        problems.check(&["parameters", name], || check_name(name).and_then(|()| check_parameter(input)));
    }
    for (preset, values) in &document.presets {
        for (name, literal) in values {
            problems.check(&["presets", preset, name], || match document.parameters.get(name) {
                Some(input) => Value::parse(literal, input).map(drop),
                None => Err(Diagnostic::error(format!("there is no parameter `{name}`"))
                    .help(suggest(name, document.parameters.keys()))),
            });
        }
    }
    if document.outputs.len() > limits::MAPS {
        let message =
            format!("the material has more than {} extra outputs, which is the limit", limits::MAPS);
        problems.push(Diagnostic::error(message).at(["outputs"]));
    }
    for (name, output) in &document.outputs {
        problems.check(&["outputs", name], || check_extra_output(name, output.ty));
    }
}

fn check_parameter(input: &Input) -> Result<(), Diagnostic> {
    if matches!(input.ty, PortType::Position | PortType::Material | PortType::Generic | PortType::Name) {
        return Err(Diagnostic::error(format!("a material's parameter cannot have the type {:?}", input.ty))
            .help("use Float, Vector, Color, Seed, Count, Toggle, Choice, Stops, Curve or Image"));
    }
    declaration::check_input(input)
}

fn check_extra_output(name: &str, ty: PortType) -> Result<(), Diagnostic> {
    // The name becomes part of a file name.
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | ' ')) {
        return Err(Diagnostic::error(
            "the name of an extra output can hold only letters, digits, spaces, `_` and `-`",
        ));
    }
    let is_channel = |kind: std::sync::Arc<Kind>| kind.declaration.inputs.contains_key(&name.to_lowercase());
    if Kind::builtin("output").is_some_and(is_channel) {
        return Err(Diagnostic::error("that is the name of a standard channel").help("choose another name"));
    }
    if !matches!(ty, PortType::Float | PortType::Vector | PortType::Color) {
        return Err(Diagnostic::error(format!("an extra output cannot have the type {ty:?}"))
            .help("use Float, Vector or Color"));
    }
    Ok(())
}
