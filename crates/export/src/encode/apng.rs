//! Writes an animated PNG that loops.

use std::io::{self, Write};

use png::{BitDepth, ColorType};
use veinwork_render::Encoding;

use super::Layout;

/// `strips` holds one frame after another, and each is shown for `seconds`.
pub fn write_loop(
    file: impl Write,
    layout: Layout,
    frames: u32,
    seconds: f32,
    strips: &mut impl Iterator<Item = Vec<u8>>,
) -> io::Result<()> {
    let mut png = png::Encoder::new(file, layout.size[0], layout.size[1]);
    png.set_color(match layout.channels {
        1 => ColorType::Grayscale,
        3 => ColorType::Rgb,
        _ => ColorType::Rgba,
    });
    png.set_depth(if layout.encoding == Encoding::U16 { BitDepth::Sixteen } else { BitDepth::Eight });
    png.set_compression(png::Compression::Fast);
    if layout.srgb {
        png.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    }
    png.set_animated(frames, 0)?;
    // The delay is a fraction of two 16-bit numbers.
    let denominator = (60_000.0 / seconds.max(1.0)).max(1.0).floor();
    png.set_frame_delay((seconds * denominator).round() as u16, denominator as u16)?;
    let mut writer = png.write_header()?;
    for _ in 0..frames {
        writer.write_image_data(&layout.collect(strips)?)?;
    }
    Ok(writer.finish()?)
}
