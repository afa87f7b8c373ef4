//! Writes an EXR of 32-bit floats.

use std::io::{self, BufWriter, Seek, Write};

use exr::block::writer::ChunksWriter;
use exr::block::{BlockIndex, UncompressedBlock};
use exr::meta::BlockDescription;
use exr::meta::attribute::{ChannelDescription, LineOrder, SampleType};
use exr::meta::header::Header;
use exr::prelude::{Compression, Vec2};

use super::{Layout, map_pieces};

const COMPRESSION: Compression = Compression::ZIP16;
const BLOCK_ROWS: usize = 16;

/// Strips hold little-endian floats. One channel is written as grey RGB.
pub fn write(
    file: impl Write + Seek,
    layout: Layout,
    strips: impl Iterator<Item = io::Result<Vec<u8>>>,
) -> io::Result<()> {
    let ([width, height], row_bytes) = (layout.size.map(|side| side as usize), layout.row_bytes());
    // The format wants channels in alphabetical order.
    let names = &[("A", 3), ("B", 2), ("G", 1), ("R", 0)][usize::from(layout.channels < 4)..];
    let sources: Vec<_> = names.iter().map(|&(_, source)| source.min(layout.channels - 1)).collect();
    let described = names.iter().map(|(name, _)| ChannelDescription::named(*name, SampleType::F32));
    let mut header = Header::new("".into(), (width, height), described.collect()).with_encoding(
        COMPRESSION,
        BlockDescription::ScanLines,
        LineOrder::Increasing,
    );
    header.own_attributes.layer_name = None;

    let mut file = BufWriter::new(file);
    let written = exr::block::write(&mut file, [header].into_iter().collect(), true, |meta, writer| {
        // Rows that do not fill a block yet, and the first of them.
        let (mut waiting, mut first) = (Vec::new(), 0);
        for strip in strips {
            waiting.extend(strip?);
            let rows = waiting.len() / row_bytes;
            let ready = if first + rows == height { rows } else { rows - rows % BLOCK_ROWS };
            let chunks = map_pieces(&waiting[..ready * row_bytes], BLOCK_ROWS * row_bytes, |offset, rows| {
                let (pixel_position, pixel_size) =
                    (Vec2(0, first + offset / row_bytes), Vec2(width, rows.len() / row_bytes));
                let index = BlockIndex { layer: 0, pixel_position, pixel_size, level: Vec2(0, 0) };
                UncompressedBlock { index, data: planar(rows, layout, &sources) }
                    .compress_to_chunk(&meta.headers)
            });
            for (index, chunk) in (first / BLOCK_ROWS..).zip(chunks) {
                writer.write_chunk(index, chunk?)?;
            }
            waiting.drain(..ready * row_bytes);
            first += ready;
        }
        Ok(())
    });
    match written {
        Ok(()) => file.flush(),
        Err(exr::error::Error::Io(error)) => Err(error),
        Err(other) => Err(io::Error::other(other)),
    }
}

/// Each row as one channel after another. `sources` says which of a pixel's numbers each holds.
fn planar(rows: &[u8], layout: Layout, sources: &[usize]) -> Vec<u8> {
    let mut numbers: Vec<[u8; 4]> = Vec::with_capacity(rows.len() / 4 / layout.channels * sources.len());
    for row in rows.chunks(layout.row_bytes()) {
        for &source in sources {
            let pixels = row.as_chunks().0.chunks_exact(layout.channels);
            numbers.extend(pixels.map(|pixel| f32::from_le_bytes(pixel[source]).to_ne_bytes()));
        }
    }
    numbers.into_flattened()
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use veinwork_render::Encoding;

    use super::{Layout, write};

    #[test]
    fn strips_of_any_height_read_back_exactly() {
        for (channels, size, strip) in [(1, [1, 1], 1), (3, [5, 50], 7), (4, [9, 64], 40)] {
            let layout = Layout { size, channels, encoding: Encoding::F32, srgb: false };
            let count = channels * (size[0] * size[1]) as usize;
            let numbers: Vec<f32> = (0..count).map(|at| at as f32 * 1.37 - 9.0).collect();
            let bytes: Vec<_> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
            let mut file = Cursor::new(Vec::new());
            write(&mut file, layout, bytes.chunks(strip * layout.row_bytes()).map(|rows| Ok(rows.to_vec())))
                .unwrap();
            let decoded = image::load_from_memory(file.get_ref()).unwrap().into_rgba32f();
            assert_eq!(decoded.dimensions(), size.into());
            let mut pairs = decoded.pixels().zip(numbers.chunks(channels));
            assert!(pairs.all(|(found, expected)| found.0[..channels] == *expected));
        }
    }
}
