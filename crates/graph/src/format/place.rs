//! Byte offsets to lines and columns, in a time that does not grow with the text or its lines.

/// Bytes between two remembered places.
const STRIDE: usize = 256;

pub struct Places<'a> {
    text: &'a [u8],
    marks: Vec<(usize, usize)>,
}

impl<'a> Places<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut marks = vec![(1, 1)];
        for stretch in text.as_bytes().chunks_exact(STRIDE) {
            marks.push(advance(marks[marks.len() - 1], stretch));
        }
        Self { text: text.as_bytes(), marks }
    }

    /// The line and the column in characters, both from 1.
    pub fn at(&self, offset: usize) -> (usize, usize) {
        let offset = offset.min(self.text.len());
        advance(self.marks[offset / STRIDE], &self.text[offset - offset % STRIDE..offset])
    }
}

fn advance(from: (usize, usize), bytes: &[u8]) -> (usize, usize) {
    bytes.iter().fold(from, |(line, column), byte| match byte {
        b'\n' => (line + 1, 1),
        // The rest of a character.
        0x80..0xc0 => (line, column),
        _ => (line, column + 1),
    })
}
