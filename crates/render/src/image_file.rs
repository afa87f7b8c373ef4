//! The files that `image` nodes read.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use image::{ColorType, DynamicImage, ImageDecoder, ImageReader, ImageResult};
use veinwork_graph::{Diagnostic, FlatNode, Graph, Source, Value, limits};

use crate::{Gpu, RenderError};

fn unreadable(path: &Path, reason: impl ToString) -> RenderError {
    RenderError::Image { path: path.to_owned(), reason: reason.to_string() }
}

fn decoder(path: &Path) -> ImageResult<impl ImageDecoder> {
    let mut limits = image::Limits::no_limits();
    limits.max_image_width = Some(limits::IMAGE_SIDE);
    limits.max_image_height = Some(limits::IMAGE_SIDE);
    let mut reader = ImageReader::open(path)?.with_guessed_format()?;
    reader.limits(limits);
    reader.into_decoder()
}

/// What changes when the file does.
pub fn version(path: &Path) -> Result<(u64, Option<SystemTime>), RenderError> {
    let metadata = std::fs::metadata(path).map_err(|error| unreadable(path, error))?;
    Ok((metadata.len(), metadata.modified().ok()))
}

/// An `image` node's file as its shader is to see it: its own values, upright and finite.
pub fn read_image(path: &Path) -> Result<DynamicImage, RenderError> {
    let decode = || {
        let mut decoder = decoder(path)?;
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        ImageResult::Ok(image)
    };
    let mut image = decode().map_err(|error| unreadable(path, error))?;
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

/// An error for each of a graph's images whose header cannot be read. Needs no GPU.
pub fn check_images(graph: &Graph) -> Vec<Diagnostic> {
    let problems = image_files(graph).filter_map(|(node, path)| {
        let error = Diagnostic::error(unreadable(&path, decoder(&path).err()?).to_string());
        Some(node.blame(error.help("give the path of a PNG, JPEG or EXR file, relative to the material")))
    });
    problems.collect()
}
