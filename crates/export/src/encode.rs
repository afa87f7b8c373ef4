//! Encodes a map strip by strip, into a file that appears only when it is whole.

use std::io::{self, BufWriter, Write};
use std::sync::{Arc, Mutex, PoisonError};

use atomic_write_file::AtomicWriteFile;
use veinwork_render::Encoding;

use crate::Map;

/// A file in the making that an encoder can own and still give back.
#[derive(Clone)]
struct Shared(Arc<Mutex<AtomicWriteFile>>);

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

enum Format {
    Png(Box<png::StreamWriter<'static, Shared>>),
    /// EXR is written once all of its rows have come.
    Exr {
        bytes: Vec<u8>,
        size: [u32; 2],
        channels: usize,
    },
}

pub struct Encoder {
    file: Shared,
    format: Format,
}

impl Encoder {
    pub fn new(map: &Map, size: [u32; 2]) -> io::Result<Self> {
        let file = Shared(Arc::new(Mutex::new(AtomicWriteFile::open(&map.path)?)));
        let (first, channels) = (map.samples[0], map.samples.len());
        if first.encoding == Encoding::F32 {
            return Ok(Self { file, format: Format::Exr { bytes: Vec::new(), size, channels } });
        }
        let mut png = png::Encoder::new(file.clone(), size[0], size[1]);
        png.set_color(
            [
                png::ColorType::Grayscale,
                png::ColorType::GrayscaleAlpha,
                png::ColorType::Rgb,
                png::ColorType::Rgba,
            ][channels - 1],
        );
        png.set_depth(if first.encoding == Encoding::U16 {
            png::BitDepth::Sixteen
        } else {
            png::BitDepth::Eight
        });
        png.set_compression(png::Compression::Fast);
        if first.srgb {
            png.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        }
        let stream = png.write_header()?.into_stream_writer_with_size(1 << 18)?;
        Ok(Self { file, format: Format::Png(Box::new(stream)) })
    }

    pub fn push(&mut self, rows: &[u8]) -> io::Result<()> {
        match &mut self.format {
            Format::Png(stream) => stream.write_all(rows),
            Format::Exr { bytes, .. } => bytes.write_all(rows),
        }
    }

    /// The whole file, still to be committed.
    pub fn finish(self) -> io::Result<AtomicWriteFile> {
        let exr = match self.format {
            Format::Png(stream) => stream.finish().map(|()| None)?,
            Format::Exr { bytes, size, channels } => Some((bytes, size, channels)),
        };
        let file = Arc::into_inner(self.file.0).expect("the encoder has let go of it");
        let mut file = file.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some((bytes, size, channels)) = exr {
            write_exr(&mut file, &bytes, size, channels).map_err(io::Error::other)?;
        }
        Ok(file)
    }
}

fn write_exr(
    file: &mut AtomicWriteFile,
    bytes: &[u8],
    [width, height]: [u32; 2],
    channels: usize,
) -> exr::error::UnitResult {
    use exr::prelude::{Encoding, Image, SpecificChannels, Vec2, WritableImage};
    let numbers = bytes.as_chunks().0;
    let size = (width as usize, height as usize);
    let at = |Vec2(x, y): Vec2<usize>, channel: usize| {
        f32::from_le_bytes(numbers[(y * size.0 + x) * channels + channel.min(channels - 1)])
    };
    let file = BufWriter::new(file);
    if channels == 4 {
        let pixels = SpecificChannels::rgba(|p| (at(p, 0), at(p, 1), at(p, 2), at(p, 3)));
        Image::from_encoded_channels(size, Encoding::SMALL_LOSSLESS, pixels).write().to_buffered(file)
    } else {
        let pixels = SpecificChannels::rgb(|p| (at(p, 0), at(p, 1), at(p, 2)));
        Image::from_encoded_channels(size, Encoding::SMALL_LOSSLESS, pixels).write().to_buffered(file)
    }
}
