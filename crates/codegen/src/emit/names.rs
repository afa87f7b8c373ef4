//! Turns users' names into WGSL identifiers, each given out once.

use super::QuickMap;

/// Keeps generated code readable when ids are essays.
const LONGEST: usize = 64;
/// The keywords of Rust that WGSL allows. A Bevy export names each parameter in both.
const RUST_WORDS: [&str; 4] = ["box", "dyn", "gen", "in"];

/// ASCII letters and digits joined by single underscores, starting with a letter.
pub fn identifier(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut joined = String::with_capacity(name.len() + 1);
    words.for_each(|word| joined.extend([word, "_"]));
    joined.truncate(joined.len().saturating_sub(1).min(LONGEST));
    // The entry point's names, and GLSL's macros.
    let is_kept = ["vw_", "Vw", "GL_"].iter().any(|start| joined.starts_with(start));
    if is_kept || !joined.starts_with(|c: char| c.is_ascii_alphabetic()) {
        joined.insert(0, 'n');
    }
    joined
}

/// Text that cannot end the line comment that it stands in.
pub fn comment(text: &str) -> String {
    // A backslash joins lines in GLSL and its relatives, and Metal can spell one as `??/`.
    let plain = text.replace(|c: char| c.is_control() || c.is_whitespace() || c == '\\', " ");
    plain.replace("??/", "?? /").trim_end().to_owned()
}

/// The names in one scope, and for each the last number tried after it.
#[derive(Default)]
pub struct Names(QuickMap<String, usize>);

impl Names {
    /// A free identifier as close to `wanted` as may be.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let stem = identifier(wanted);
        let mut name = stem.clone();
        while self.0.contains_key(&name) || is_wgsl_word(&name) || RUST_WORDS.contains(&name.as_str()) {
            let number = self.0.entry(stem.clone()).or_insert(1);
            *number += 1;
            name = format!("{stem}_{number}");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}

fn is_wgsl_word(name: &str) -> bool {
    use naga::keywords::wgsl::{BUILTIN_IDENTIFIER_SET, RESERVED_SET};
    // A struct's member may be called `length`; a module's own names are compounds like `texture_2d`.
    RESERVED_SET.contains(name) || name.contains('_') && BUILTIN_IDENTIFIER_SET.contains(name)
}
