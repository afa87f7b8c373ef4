//! Writes a PNG.
//!
//! The `png` crate compresses on one thread. Here each piece of a strip is deflated on its own and
//! ends on a byte boundary, so that the pieces join into one stream. Matching only runs of a byte
//! is as small as a full search on filtered textures, and several times as fast.

use std::io::{self, Write};

use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Strategy};

use super::{Layout, map_pieces};

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
/// An empty deflate block that is marked as the last.
const LAST_BLOCK: [u8; 2] = [0x03, 0x00];
const PAETH: u8 = 4;
/// Small enough to stay in a core's cache, and large enough to repay its Huffman tables.
const PIECE_BYTES: usize = 128 << 10;

struct Piece {
    chunk: Vec<u8>,
    checksum: u32,
    filtered_bytes: u64,
}

pub fn write(
    mut file: impl Write,
    layout: Layout,
    strips: impl Iterator<Item = io::Result<Vec<u8>>>,
) -> io::Result<()> {
    let Layout { size: [width, height], channels, encoding, srgb } = layout;
    let format = [8 * encoding.bytes() as u8, [0, 4, 2, 6][channels - 1], 0, 0, 0];
    let header = [&width.to_be_bytes()[..], &height.to_be_bytes(), &format].concat();
    let color_space = if srgb { chunk(b"sRGB", &[0]) } else { Vec::new() };
    file.write_all(
        &[SIGNATURE, &chunk(b"IHDR", &header), &color_space, &chunk(b"IDAT", &ZLIB_HEADER)].concat(),
    )?;

    let (row_bytes, pixel_bytes) = (layout.row_bytes(), channels * encoding.bytes());
    let (mut last_row, mut checksum) = (vec![0; row_bytes], 1);
    for strip in strips {
        let strip = strip?;
        let pieces = map_pieces(&strip, PIECE_BYTES.next_multiple_of(row_bytes), |offset, rows| {
            let above = if offset == 0 { &last_row } else { &strip[offset - row_bytes..offset] };
            deflate(&filter(rows, above, pixel_bytes))
        });
        for piece in pieces {
            let piece = piece?;
            file.write_all(&piece.chunk)?;
            checksum = adler32_combine(checksum, piece.checksum, piece.filtered_bytes);
        }
        last_row.copy_from_slice(&strip[strip.len() - row_bytes..]);
    }
    let end = [&LAST_BLOCK[..], &checksum.to_be_bytes()].concat();
    file.write_all(&[chunk(b"IDAT", &end), chunk(b"IEND", &[])].concat())
}

fn chunk(name: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let crc = zlib_rs::crc32::crc32(zlib_rs::crc32::crc32(0, name), data);
    [&(data.len() as u32).to_be_bytes()[..], name, data, &crc.to_be_bytes()].concat()
}

/// Each row as its differences from the Paeth prediction, after the byte that says so.
fn filter<'a>(rows: &'a [u8], mut above: &'a [u8], pixel_bytes: usize) -> Vec<u8> {
    let mut filtered = Vec::with_capacity(rows.len() + rows.len() / above.len());
    for row in rows.chunks_exact(above.len()) {
        filtered.push(PAETH);
        filtered.extend(row[..pixel_bytes].iter().zip(above).map(|(byte, up)| byte.wrapping_sub(*up)));
        let neighbours = row.iter().zip(&above[pixel_bytes..]).zip(above);
        filtered.extend(
            row[pixel_bytes..]
                .iter()
                .zip(neighbours)
                .map(|(byte, ((left, up), corner))| byte.wrapping_sub(paeth(*left, *up, *corner))),
        );
        above = row;
    }
    filtered
}

fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let (across, down) = (i16::from(left) - i16::from(corner), i16::from(up) - i16::from(corner));
    let (from_left, from_up, from_corner) = (down.abs(), across.abs(), (across + down).abs());
    if from_left <= from_up && from_left <= from_corner {
        left
    } else if from_up <= from_corner {
        up
    } else {
        corner
    }
}

fn deflate(filtered: &[u8]) -> io::Result<Piece> {
    // In noise, the search for runs takes a third of the time and saves nothing.
    let is_run = |bytes: &&[u8; 8]| **bytes == [bytes[0]; 8];
    let words = filtered.as_chunks().0;
    let has_runs = 10 * words.iter().filter(is_run).count() > words.len();
    let strategy = if has_runs { Strategy::Rle } else { Strategy::HuffmanOnly };
    // Negative window bits leave out zlib's header and checksum.
    let config = DeflateConfig { level: 1, strategy, window_bits: -15, mem_level: 9, ..Default::default() };
    let mut stream = Deflate::new_with_config(config);
    let mut deflated = vec![0; zlib_rs::compress_bound(filtered.len()) + 64];
    stream
        .compress(filtered, &mut deflated, DeflateFlush::SyncFlush)
        .map_err(|error| io::Error::other(error.as_str()))?;
    let chunk = chunk(b"IDAT", &deflated[..stream.total_out() as usize]);
    Ok(Piece { chunk, checksum: adler32(1, filtered), filtered_bytes: filtered.len() as u64 })
}

#[cfg(test)]
mod tests {
    use veinwork_render::Encoding::{U8, U16};

    use super::{Layout, write};

    #[test]
    fn the_png_crate_reads_back_every_layout_exactly() {
        for (channels, encoding, size) in
            [(1, U8, [1, 1]), (2, U8, [3, 9]), (3, U8, [700, 200]), (1, U16, [50, 3]), (4, U16, [16384, 5])]
        {
            let layout = Layout { size, channels, encoding, srgb: true };
            let row_bytes = layout.row_bytes();
            // Flat stretches between noise that cannot be compressed, and after them noise alone.
            let byte = |at: usize| {
                if at < 200_000 && at % 5000 < 2000 {
                    7
                } else {
                    ((at as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56) as u8
                }
            };
            let pixels: Vec<u8> = (0..row_bytes * size[1] as usize).map(byte).collect();
            let mut file = Vec::new();
            write(&mut file, layout, pixels.chunks(row_bytes * 130).map(|strip| Ok(strip.to_vec()))).unwrap();

            let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
            decoder.ignore_checksums(false);
            let mut reader = decoder.read_info().unwrap();
            let mut decoded = vec![0; reader.output_buffer_size().unwrap()];
            reader.next_frame(&mut decoded).unwrap();
            reader.finish().unwrap();
            assert!(decoded == pixels, "{layout:?}");
        }
    }
}
