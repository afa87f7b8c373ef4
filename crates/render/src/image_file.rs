//! The files that `image` nodes read.

use std::path::Path;
use std::time::SystemTime;

use image::{ColorType, DynamicImage, ImageDecoder, ImageReader, ImageResult};
use veinwork_graph::{Diagnostic, Graph, Source, Value, limits};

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

/// The file's own values, upright, in a format that holds them exactly.
pub fn load(gpu: &Gpu, path: &Path) -> Result<wgpu::Texture, RenderError> {
    let decode = || {
        let mut decoder = decoder(path)?;
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        ImageResult::Ok(image)
    };
    let image = decode().map_err(|error| unreadable(path, error))?;
    let size = [image.width(), image.height()];
    if matches!(image.color(), ColorType::L8 | ColorType::La8 | ColorType::Rgb8 | ColorType::Rgba8) {
        return gpu.upload(size, wgpu::TextureFormat::Rgba8Unorm, &image.into_rgba8());
    }
    let mut numbers = image.into_rgba32f().into_raw();
    // Nodes promise finite results only from finite inputs.
    numbers
        .iter_mut()
        .for_each(|number| *number = if number.is_nan() { 0.0 } else { number.clamp(-1e30, 1e30) });
    gpu.upload(size, wgpu::TextureFormat::Rgba32Float, bytemuck::cast_slice(&numbers))
}

/// An error for each of a graph's images whose header cannot be read. Needs no GPU.
pub fn check_images(graph: &Graph) -> Vec<Diagnostic> {
    let inputs =
        graph.nodes.iter().flat_map(|node| node.inputs.iter().map(move |input| (node, &input.source)));
    let problems = inputs.filter_map(|(node, source)| match source {
        Source::Value(Value::Text(path)) if !path.is_empty() => {
            let path = graph.folder.join(path);
            let error = Diagnostic::error(unreadable(&path, decoder(&path).err()?).to_string());
            Some(node.blame(error.help("give the path of a PNG, JPEG or EXR file, relative to the material")))
        }
        _ => None,
    });
    problems.collect()
}
