//! Writes an EXR of 32-bit floats from strips of rows, without holding the whole image.

use std::io::{self, BufWriter, Seek, Write};
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;

use exr::block::chunk::Chunk;
use exr::block::writer::ChunksWriter;
use exr::block::{BlockIndex, UncompressedBlock};
use exr::meta::BlockDescription;
use exr::meta::attribute::{ChannelDescription, LineOrder, SampleType};
use exr::meta::header::Header;
use exr::prelude::{Compression, Vec2};
use rayon::prelude::*;

const COMPRESSION: Compression = Compression::ZIP16;
const BLOCK_ROWS: usize = 16;

pub struct ExrStream<W> {
    header: Header,
    /// For each of the file's channels, which of a pixel's numbers it holds.
    sources: Vec<usize>,
    channels: usize,
    /// Rows that do not fill a block yet, and the first of them.
    waiting: Vec<u8>,
    next_row: usize,
    /// The `exr` crate pulls a file's blocks from a closure, so that runs on a thread.
    chunks: Sender<Chunk>,
    writer: JoinHandle<io::Result<W>>,
}

impl<W: Write + Seek + Send + 'static> ExrStream<W> {
    /// One channel is written as grey RGB.
    pub fn new(mut file: W, [width, height]: [u32; 2], channels: usize) -> Self {
        // The format wants channels in alphabetical order.
        let names = &[("A", 3), ("B", 2), ("G", 1), ("R", 0)][usize::from(channels < 4)..];
        let described = names.iter().map(|(name, _)| ChannelDescription::named(*name, SampleType::F32));
        let mut header = Header::new("".into(), (width as usize, height as usize), described.collect())
            .with_encoding(COMPRESSION, BlockDescription::ScanLines, LineOrder::Increasing);
        header.own_attributes.layer_name = None;

        let (chunks, received) = channel();
        let headers = [header.clone()].into_iter().collect();
        let writer = std::thread::spawn(move || {
            exr::block::write(BufWriter::new(&mut file), headers, true, |_, writer| {
                received
                    .into_iter()
                    .enumerate()
                    .try_for_each(|(index, chunk)| writer.write_chunk(index, chunk))
            })
            .map_err(io::Error::other)?;
            Ok(file)
        });
        let sources = names.iter().map(|&(_, source)| source.min(channels - 1)).collect();
        Self { header, sources, channels, waiting: Vec::new(), next_row: 0, chunks, writer }
    }

    /// Appends whole rows of little-endian floats.
    pub fn push(&mut self, rows: &[u8]) -> io::Result<()> {
        let Vec2(width, height) = self.header.layer_size;
        let row_bytes = 4 * self.channels * width;
        self.waiting.extend_from_slice(rows);
        let rows = self.waiting.len() / row_bytes;
        let ready = if self.next_row + rows == height { rows } else { rows - rows % BLOCK_ROWS };

        let Self { header, sources, channels, next_row, .. } = &*self;
        let blocks = self.waiting[..ready * row_bytes].par_chunks(BLOCK_ROWS * row_bytes).enumerate().map(
            |(block, rows)| {
                // A block holds each row as one channel after another.
                let mut data = Vec::with_capacity(rows.len() / channels * sources.len());
                for (row, &source) in
                    rows.chunks(row_bytes).flat_map(|row| sources.iter().map(move |source| (row, source)))
                {
                    let numbers = row.as_chunks().0[source..].iter().step_by(*channels);
                    data.extend(numbers.flat_map(|bytes| f32::from_le_bytes(*bytes).to_ne_bytes()));
                }
                let (pixel_position, pixel_size) =
                    (Vec2(0, next_row + block * BLOCK_ROWS), Vec2(width, rows.len() / row_bytes));
                let index = BlockIndex { layer: 0, pixel_position, pixel_size, level: Vec2(0, 0) };
                UncompressedBlock { index, data }.compress_to_chunk(std::slice::from_ref(header))
            },
        );
        for chunk in blocks.collect::<Result<Vec<_>, _>>().map_err(io::Error::other)? {
            // A writer that has stopped says why in `finish`.
            self.chunks.send(chunk).ok();
        }
        self.waiting.drain(..ready * row_bytes);
        self.next_row += ready;
        Ok(())
    }

    pub fn finish(self) -> io::Result<W> {
        drop(self.chunks);
        self.writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::ExrStream;

    #[test]
    fn strips_of_any_height_read_back_exactly() {
        for (channels, [width, height], strip) in [(1, [1, 1], 1), (3, [5, 50], 7), (4, [9, 64], 40)] {
            let numbers: Vec<f32> = (0..channels * width * height).map(|at| at as f32 * 1.37 - 9.0).collect();
            let mut stream = ExrStream::new(Cursor::new(Vec::new()), [width as u32, height as u32], channels);
            for rows in numbers.chunks(strip * width * channels) {
                stream
                    .push(&rows.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>())
                    .unwrap();
            }
            let decoded = image::load_from_memory(stream.finish().unwrap().get_ref()).unwrap().into_rgba32f();
            assert_eq!(decoded.dimensions(), (width as u32, height as u32));
            assert!(
                decoded
                    .pixels()
                    .zip(numbers.chunks(channels))
                    .all(|(found, expected)| found.0[..channels] == *expected)
            );
        }
    }
}
