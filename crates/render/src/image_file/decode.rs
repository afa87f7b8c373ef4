//! An image file's own values, upright. The format is told from the contents, not from the name.

use std::error::Error;
use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, RgbImage};
use veinwork_graph::{limits, open_file};
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::openexr;

/// What a PNG's text and colour profile may inflate to.
const METADATA_BYTES: u64 = 64 << 20;

/// The error is the reason, in words.
pub type Outcome<T> = Result<T, Box<dyn Error>>;

pub struct Decoded {
    pub image: DynamicImage,
    /// The embedded ICC profile, which has not been applied.
    pub profile: Option<Vec<u8>>,
}

impl Decoded {
    /// Whether the file holds linear floats.
    pub fn is_float(&self) -> bool {
        matches!(self.image, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_))
    }
}

pub fn decode(path: &Path) -> Outcome<Decoded> {
    let open = || open_file(path, limits::IMAGE_BYTES).map(BufReader::new);
    let mut reader = ImageReader::new(open()?).with_guessed_format()?;
    let format = match reader.format() {
        Some(ImageFormat::OpenExr) => return Ok(Decoded { image: openexr::read(open()?)?, profile: None }),
        Some(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Hdr)) => format,
        Some(other) => Err(format!("it is in the {other:?} format; save it as PNG, JPEG, EXR or HDR"))?,
        None if path.metadata()?.len() == 0 => Err("the file is empty")?,
        None => Err("it is not a PNG, JPEG, EXR or HDR image")?,
    };
    let mut allowed = image::Limits::no_limits();
    allowed.max_alloc = Some(METADATA_BYTES);
    reader.limits(allowed);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size([width as usize, height as usize], decoder.color_type().bytes_per_pixel().into())?;
    let (orientation, profile) =
        (decoder.orientation().map_err(damaged)?, decoder.icc_profile().map_err(damaged)?);
    let mut image = match format {
        ImageFormat::Jpeg => jpeg(open()?, [width, height], decoder.color_type().has_color())?,
        _ => DynamicImage::from_decoder(decoder).map_err(damaged)?,
    };
    image.apply_orientation(orientation);
    Ok(Decoded { image, profile })
}

/// `image` would fill in what a JPEG lacks with grey, and say nothing.
fn jpeg(file: impl BufRead + Seek, [width, height]: [u32; 2], has_color: bool) -> Outcome<DynamicImage> {
    let options = DecoderOptions::default()
        .set_strict_mode(false)
        .set_max_width(limits::IMAGE_SIDE as usize)
        .set_max_height(limits::IMAGE_SIDE as usize)
        .jpeg_set_out_colorspace(if has_color { ColorSpace::RGB } else { ColorSpace::Luma });
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(file, options);
    // This makes an early end an error, without strict mode's refusal of cameras' harmless quirks.
    decoder.set_incremental_mode(true);
    let samples = decoder.decode().map_err(damaged)?;
    let image = match has_color {
        true => RgbImage::from_raw(width, height, samples).map(Into::into),
        false => GrayImage::from_raw(width, height, samples).map(Into::into),
    };
    image.ok_or_else(|| damaged("it has too few pixels"))
}

/// Checks the size that a header claims, before a decoder acts on it.
pub fn check_size([width, height]: [usize; 2], bytes_per_pixel: usize) -> Outcome<()> {
    let limit = limits::IMAGE_SIDE as usize;
    if width > limit || height > limit || width * height == 0 {
        Err(format!("it is {width}×{height} pixels, and each side must be from 1 to {limit}"))?;
    }
    // A decoder that cannot get its memory ends the process.
    let mut trial = Vec::<u8>::new();
    let reserved = trial.try_reserve_exact((width * height).saturating_mul(bytes_per_pixel));
    std::hint::black_box(trial);
    Ok(reserved.map_err(|_| format!("there is not enough memory for its {width}×{height} pixels"))?)
}

pub fn damaged(error: impl ToString) -> Box<dyn Error> {
    format!("it is damaged or cut short ({})", error.to_string().trim()).into()
}
