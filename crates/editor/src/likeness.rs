//! How well what was typed into a search matches a name.

/// The score of a match at the start of a later word.
pub const WORD: u32 = 60;
/// The score of letters that are only found in order.
pub const LETTERS: u32 = 15;

/// From 100 for the same text down to [`LETTERS`], or nothing. Both are in lower case.
pub fn likeness(typed: &str, text: &str) -> Option<u32> {
    let mut letters = text.chars();
    match text.find(typed) {
        _ if typed == text => Some(100),
        Some(0) => Some(82),
        _ if text.split(' ').any(|word| word.starts_with(typed)) => Some(WORD),
        Some(_) if typed.len() > 2 => Some(35),
        _ if typed.len() > 3 && strsim::osa_distance(typed, text) <= typed.len() / 4 => Some(25),
        _ if text.chars().next() == typed.chars().next() => {
            typed.chars().all(|letter| letters.any(|own| own == letter)).then_some(LETTERS)
        }
        _ => None,
    }
}
