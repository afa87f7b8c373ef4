//! The files that `image` nodes read.

mod decode;
mod openexr;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use decode::Decoded;
pub use decode::decode;
use image::{ColorType, DynamicImage};
use moxcms::{ColorProfile, DataColorSpace};
use veinwork_graph::{Diagnostic, FlatNode, Graph, Source, Value, is_linear_image, suggest};

use crate::{Gpu, RenderError};

fn unreadable(path: &Path, reason: impl ToString) -> RenderError {
    let reason =
        if path.try_exists().is_ok_and(|exists| !exists) { absence(path) } else { reason.to_string() };
    RenderError::Image { path: path.to_owned(), reason }
}

/// Offers the nearest name, since one typed on Windows or macOS may differ only in case.
fn absence(path: &Path) -> String {
    let neighbours = Path::new(".").join(path).with_file_name("").read_dir().into_iter().flatten().flatten();
    let images =
        neighbours.map(|entry| entry.file_name()).filter(|name| image::ImageFormat::from_path(name).is_ok());
    let mut names: Vec<_> = images.map(|name| name.to_string_lossy().into_owned()).collect();
    names.sort();
    let hint = match names.is_empty() {
        true => "a path is relative to the material's folder".to_owned(),
        false => suggest(&path.file_name().unwrap_or_default().to_string_lossy(), names),
    };
    format!("there is no such file; {hint}")
}

/// What changes when the file does.
pub fn version(path: &Path) -> Result<(u64, Option<SystemTime>), RenderError> {
    let metadata = std::fs::metadata(path).map_err(|error| unreadable(path, error))?;
    Ok((metadata.len(), metadata.modified().ok()))
}

/// Shaders are made without reading files, so they know only by its name whether an image is linear.
fn decode_as_named(path: &Path) -> Result<Decoded, RenderError> {
    let decoded = decode(path).map_err(|reason| unreadable(path, reason))?;
    match (decoded.is_float(), is_linear_image(path)) {
        (true, false) => {
            Err(unreadable(path, "it holds linear floats, so its name must end in .exr or .hdr"))
        }
        (false, true) => Err(unreadable(path, "it is really a PNG or a JPEG, and must be named so")),
        _ => Ok(decoded),
    }
}

/// An `image` node's file as its shader is to see it: its own values, upright and finite.
pub fn read_image(path: &Path) -> Result<DynamicImage, RenderError> {
    let mut image = decode_as_named(path)?.image;
    let numbers: &mut [f32] = match &mut image {
        DynamicImage::ImageRgb32F(numbers) => numbers,
        DynamicImage::ImageRgba32F(numbers) => numbers,
        _ => &mut [],
    };
    // Nodes promise finite results only from finite inputs.
    numbers
        .iter_mut()
        .for_each(|number| *number = if number.is_nan() { 0.0 } else { number.clamp(-1e30, 1e30) });
    Ok(image)
}

/// The image in a format that holds it exactly.
pub fn load(gpu: &Gpu, path: &Path) -> Result<wgpu::Texture, RenderError> {
    let image = read_image(path)?;
    let size = [image.width(), image.height()];
    if matches!(image.color(), ColorType::L8 | ColorType::La8 | ColorType::Rgb8 | ColorType::Rgba8) {
        return gpu.upload(size, wgpu::TextureFormat::Rgba8Unorm, &image.into_rgba8());
    }
    gpu.upload(size, wgpu::TextureFormat::Rgba32Float, bytemuck::cast_slice(&image.into_rgba32f()))
}

/// The file of each `image` node that names one.
pub fn image_files(graph: &Graph) -> impl Iterator<Item = (&FlatNode, PathBuf)> {
    let inputs =
        graph.nodes.iter().flat_map(|node| node.inputs.iter().map(move |input| (node, &input.source)));
    inputs.filter_map(|(node, source)| match source {
        Source::Value(Value::Text(path)) if !path.is_empty() => Some((node, graph.folder.join(path))),
        _ => None,
    })
}

/// An error for each of a graph's images that cannot be read, and a warning for each colour image
/// whose profile is not the sRGB that it is taken for. Needs no GPU.
pub fn check_images(graph: &Graph) -> Vec<Diagnostic> {
    let mut seen = HashMap::new();
    let problems = image_files(graph).filter_map(|(node, path)| {
        let is_srgb = seen.entry(path).or_insert_with_key(|path| {
            decode_as_named(path).map(|decoded| decoded.profile.is_none_or(|profile| is_like_srgb(&profile)))
        });
        match is_srgb {
            Err(error) => Some(node.blame(Diagnostic::error(error.to_string()))),
            Ok(false) if !is_data(node) => Some(
                node.blame(
                    Diagnostic::warning("the image's colour profile is not sRGB, and is ignored")
                        .help("convert the image to sRGB, or its colours will differ from those in a viewer"),
                ),
            ),
            Ok(_) => None,
        }
    });
    problems.collect()
}

fn is_data(node: &FlatNode) -> bool {
    let choices = node.kind.declaration.inputs.get("content").map(|input| &input.choices);
    match (node.input("content").map(|input| &input.source), choices) {
        (Some(Source::Value(Value::Choice(index))), Some(choices)) => choices[*index] == "data",
        _ => false,
    }
}

/// Compares the primaries and mid grey. A profile that cannot be read says nothing.
fn is_like_srgb(profile: &[u8]) -> bool {
    let Ok(profile) = ColorProfile::new_from_slice(profile) else { return true };
    let traits = |profile: &ColorProfile| {
        let curve = profile.red_trc.as_ref().and_then(|curve| curve.make_linear_evaluator().ok());
        let grey = curve.map_or(0.0, |curve| curve.evaluate_value(0.5).into());
        [
            profile.red_colorant.x,
            profile.red_colorant.y,
            profile.green_colorant.x,
            profile.green_colorant.y,
            grey,
        ]
    };
    let mut pairs = traits(&profile).into_iter().zip(traits(&ColorProfile::new_srgb()));
    profile.color_space == DataColorSpace::Gray || pairs.all(|(own, srgb)| (own - srgb).abs() < 0.015)
}
