//! Encodes images from strips of rows as they arrive, on every core.

mod apng;
mod exr;
mod png;
mod sample;

use std::io::{self, Seek, Write};
use std::sync::LazyLock;

pub use apng::write_loop;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
pub use sample::store;
use veinwork_render::Encoding;

/// The shape of an image's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub size: [u32; 2],
    /// Grey, RGB or RGBA.
    pub channels: usize,
    /// Floats make an EXR, and the others a PNG.
    pub encoding: Encoding,
    pub srgb: bool,
}

impl Layout {
    pub fn row_bytes(&self) -> usize {
        self.size[0] as usize * self.channels * self.encoding.bytes()
    }

    /// Takes the strips of one image from a longer run. It is an error if they end too soon.
    pub fn take(
        &self,
        strips: &mut impl Iterator<Item = Vec<u8>>,
    ) -> impl Iterator<Item = io::Result<Vec<u8>>> {
        let mut missing = self.row_bytes() * self.size[1] as usize;
        std::iter::from_fn(move || {
            let strip = (missing > 0).then(|| strips.next())?;
            missing -= strip.as_ref().map_or(missing, Vec::len);
            Some(strip.ok_or_else(|| io::ErrorKind::UnexpectedEof.into()))
        })
    }

    /// Takes one whole image.
    pub fn collect(&self, strips: &mut impl Iterator<Item = Vec<u8>>) -> io::Result<Vec<u8>> {
        Ok(self.take(strips).collect::<io::Result<Vec<_>>>()?.concat())
    }
}

/// Writes one image from strips of one or more whole rows, and takes no more of them than it needs.
pub fn write_image(
    file: impl Write + Seek,
    layout: Layout,
    strips: &mut impl Iterator<Item = Vec<u8>>,
) -> io::Result<()> {
    match layout.encoding {
        Encoding::F32 => exr::write(file, layout, layout.take(strips)),
        _ => png::write(file, layout, layout.take(strips)),
    }
}

/// Does `work` on each piece of `bytes`, given with its offset, in parallel.
pub fn map_pieces<T: Send>(bytes: &[u8], piece: usize, work: impl Fn(usize, &[u8]) -> T + Sync) -> Vec<T> {
    // Not the global pool, all of whose threads may be waiting for bakes.
    static POOL: LazyLock<ThreadPool> =
        LazyLock::new(|| ThreadPoolBuilder::new().build().expect("threads can be started"));
    let pieces = bytes.par_chunks(piece).with_max_len(1).enumerate();
    POOL.install(|| pieces.map(|(index, bytes)| work(index * piece, bytes)).collect())
}
