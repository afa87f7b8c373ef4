//! Encodes a map strip by strip, into a file that appears only when it is whole.

use std::io::{self, BufWriter, Write};

use atomic_write_file::AtomicWriteFile;
use veinwork_render::Encoding;

use crate::Map;
use crate::png_stream::{Layout, PngStream};

pub enum Encoder {
    Png(PngStream<AtomicWriteFile>),
    /// EXR is written once all of its rows have come.
    Exr {
        file: AtomicWriteFile,
        bytes: Vec<u8>,
        size: [u32; 2],
        channels: usize,
    },
}

impl Encoder {
    pub fn new(map: &Map, size: [u32; 2]) -> io::Result<Self> {
        let file = AtomicWriteFile::open(&map.path)?;
        let (first, channels) = (map.samples[0], map.samples.len());
        if first.encoding == Encoding::F32 {
            return Ok(Self::Exr { file, bytes: Vec::new(), size, channels });
        }
        let layout = Layout { size, channels, sample_bytes: first.encoding.bytes(), srgb: first.srgb };
        PngStream::new(file, layout).map(Self::Png)
    }

    /// Appends one or more whole rows.
    pub fn push(&mut self, rows: &[u8]) -> io::Result<()> {
        match self {
            Self::Png(stream) => stream.push(rows),
            Self::Exr { bytes, .. } => bytes.write_all(rows),
        }
    }

    /// The whole file, still to be committed.
    pub fn finish(self) -> io::Result<AtomicWriteFile> {
        match self {
            Self::Png(stream) => stream.finish(),
            Self::Exr { mut file, bytes, size, channels } => {
                write_exr(&mut file, &bytes, size, channels).map_err(io::Error::other)?;
                Ok(file)
            }
        }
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
