//! Colours WGSL for reading.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, FontId, TextFormat};

use crate::theme;

const KEYWORD: Color32 = Color32::from_rgb(0xc6, 0x9b, 0xf7);
const TYPE: Color32 = Color32::from_rgb(0x62, 0xcf, 0xc0);
const FUNCTION: Color32 = Color32::from_rgb(0x82, 0xb7, 0xff);
const NUMBER: Color32 = Color32::from_rgb(0xf0, 0xb0, 0x70);

const KEYWORDS: &[&str] = &[
    "alias",
    "break",
    "case",
    "const",
    "continue",
    "continuing",
    "default",
    "discard",
    "else",
    "fn",
    "for",
    "if",
    "let",
    "loop",
    "override",
    "return",
    "struct",
    "switch",
    "var",
    "while",
];

/// WGSL as coloured monospace text. Any text is accepted, and comes out unchanged.
pub fn wgsl(code: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut rest = code;
    while !rest.is_empty() {
        let (length, color) = next_token(rest);
        job.append(&rest[..length], 0.0, TextFormat::simple(FontId::monospace(12.0), color));
        rest = &rest[length..];
    }
    job
}

/// The length in bytes and the colour of the token that `text` starts with.
fn next_token(text: &str) -> (usize, Color32) {
    let in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let until = |end: &dyn Fn(char) -> bool| {
        text.char_indices().skip(1).find(|&(_, c)| end(c)).map_or(text.len(), |(at, _)| at)
    };
    if text.starts_with("//") {
        (until(&|letter| letter == '\n'), theme::TEXT_WEAK)
    } else if text.starts_with("/*") {
        (text.find("*/").map_or(text.len(), |at| at + 2), theme::TEXT_WEAK)
    } else if text.starts_with(|letter: char| letter.is_ascii_digit()) {
        (until(&|letter| !in_word(letter) && letter != '.'), NUMBER)
    } else if text.starts_with(|letter| in_word(letter) || letter == '@') {
        let (word, after) = text.split_at(until(&|letter| !in_word(letter)));
        (word.len(), word_color(word, after))
    } else {
        (until(&|letter| in_word(letter) || matches!(letter, '/' | '@')), theme::TEXT)
    }
}

fn word_color(word: &str, after: &str) -> Color32 {
    let is_sized = |stem| word.strip_prefix(stem).is_some_and(|size: &str| size.starts_with(['2', '3', '4']));
    match word {
        "true" | "false" => NUMBER,
        "f32" | "f16" | "i32" | "u32" | "bool" | "array" | "ptr" => TYPE,
        _ if KEYWORDS.contains(&word) || word.starts_with('@') => KEYWORD,
        _ if word.len() > 1 && !word.contains(char::is_lowercase) => NUMBER,
        _ if is_sized("vec") || is_sized("mat") || word.starts_with(char::is_uppercase) => TYPE,
        _ if after.starts_with('(') => FUNCTION,
        _ => theme::TEXT,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_get_their_colours_and_the_text_is_unchanged() {
        let code = "fn größe(p: vec3f) -> f32 { return 1.5 / p.x; } // let\n/* open";
        let job = wgsl(code);
        assert_eq!(job.text, code);
        let color_of = |token: &str| next_token(&code[code.find(token).unwrap()..]);
        assert_eq!(color_of("fn"), (2, KEYWORD));
        assert_eq!(color_of("größe"), (7, FUNCTION));
        assert_eq!(color_of("vec3f"), (5, TYPE));
        assert_eq!(color_of("1.5"), (3, NUMBER));
        assert_eq!(color_of("// let"), (6, theme::TEXT_WEAK));
    }
}
