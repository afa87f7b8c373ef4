//! The images and buffers that an exported shader reads.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat, ImageResult, Rgb32FImage, Rgba32FImage};
use veinwork_codegen::{ShaderExport, Work};
use veinwork_render::{RenderError, Renderer, View, read_image, wgpu};

/// The texels that the shader expects.
pub struct Texture {
    pub image: DynamicImage,
    /// Whether only its red is read.
    pub is_float: bool,
}

impl Texture {
    /// An extension and a file that keep every bit.
    pub fn encoded(&self) -> ImageResult<(&'static str, Vec<u8>)> {
        let is_exr = matches!(self.image, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_));
        let mut bytes = Cursor::new(Vec::new());
        self.image.write_to(&mut bytes, if is_exr { ImageFormat::OpenExr } else { ImageFormat::Png })?;
        Ok((if is_exr { "exr" } else { "png" }, bytes.into_inner()))
    }
}

/// One for each of the export's textures.
pub fn make(
    export: &ShaderExport,
    view: &View,
    open_renderer: impl FnOnce() -> Result<Renderer, RenderError>,
) -> Result<Vec<Texture>, RenderError> {
    let plan = &export.plan;
    let has_buffers = plan.passes.iter().any(|pass| pass.shader().is_some());
    let mut renderer = has_buffers.then(open_renderer).transpose()?;
    let textures = export.textures.iter().map(|texture| {
        if let Work::Image(path) = &plan.passes[texture.pass].work {
            // A grey file would reach a shader as red alone.
            let image = match read_image(path)? {
                grey @ (DynamicImage::ImageLuma8(_) | DynamicImage::ImageLumaA8(_)) => {
                    grey.into_rgba8().into()
                }
                grey @ (DynamicImage::ImageLuma16(_) | DynamicImage::ImageLumaA16(_)) => {
                    grey.into_rgba16().into()
                }
                image => image,
            };
            return Ok(Texture { image, is_float: false });
        }
        let renderer = renderer.as_mut().expect("there is a buffer");
        let baked = &renderer.pass_textures(plan, view, texture.pass)?[texture.part];
        let (width, height) = (baked.width(), baked.height());
        let mut numbers = Vec::new();
        // In bands, since a device limits the size of what is read back at once.
        for top in (0..height).step_by(512) {
            numbers.extend(renderer.gpu().download::<f32>(
                baked,
                [0, top],
                [width, 512.min(height - top)],
            )?);
        }
        let is_float = baked.format() == wgpu::TextureFormat::R32Float;
        let image = if is_float {
            let grey = numbers.into_iter().flat_map(|number| [number; 3]).collect();
            Rgb32FImage::from_raw(width, height, grey).map(DynamicImage::from)
        } else {
            Rgba32FImage::from_raw(width, height, numbers).map(DynamicImage::from)
        };
        Ok(Texture { image: image.expect("buffers hold one float or four"), is_float })
    });
    textures.collect()
}
