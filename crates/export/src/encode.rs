//! Encodes a map strip by strip, into a file that appears only when it is whole.

use std::io;

use atomic_write_file::AtomicWriteFile;
use veinwork_render::Encoding;

use crate::Map;
use crate::exr_stream::ExrStream;
use crate::png_stream::{Layout, PngStream};

pub enum Encoder {
    Png(PngStream<AtomicWriteFile>),
    Exr(Box<ExrStream<AtomicWriteFile>>),
}

impl Encoder {
    pub fn new(map: &Map, size: [u32; 2]) -> io::Result<Self> {
        let file = AtomicWriteFile::open(&map.path)?;
        let (first, channels) = (map.samples[0], map.samples.len());
        if first.encoding == Encoding::F32 {
            return Ok(Self::Exr(Box::new(ExrStream::new(file, size, channels))));
        }
        let layout = Layout { size, channels, sample_bytes: first.encoding.bytes(), srgb: first.srgb };
        PngStream::new(file, layout).map(Self::Png)
    }

    /// Appends one or more whole rows.
    pub fn push(&mut self, rows: &[u8]) -> io::Result<()> {
        match self {
            Self::Png(stream) => stream.push(rows),
            Self::Exr(stream) => stream.push(rows),
        }
    }

    /// The whole file, still to be committed.
    pub fn finish(self) -> io::Result<AtomicWriteFile> {
        match self {
            Self::Png(stream) => stream.finish(),
            Self::Exr(stream) => stream.finish(),
        }
    }
}
