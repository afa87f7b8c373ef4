//! Moves comments from a text into a document, and back into another text.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::{Outline, Tokens, is_comment};

/// Where a comment after the last bracket belongs.
const END: &str = "(end)";

/// Comments by the keys that lead to their entry.
type Comments = IndexMap<Vec<String>, Vec<String>>;

impl Outline<'_> {
    pub fn has_comments(&self) -> bool {
        !self.comments.is_empty()
    }

    pub fn add_comments_to(&self, comments: &mut Comments) {
        for &(entry, comment) in &self.comments {
            let keys = entry.map_or_else(|| vec![END.to_owned()], |entry| self.keys_of(entry));
            comments.entry(keys).or_default().push(comment.to_owned());
        }
    }

    /// The text with each comment on a line above its entry, or above the nearest that remains.
    pub fn with_comments(&self, comments: &Comments) -> String {
        let mut by_offset = BTreeMap::<usize, Vec<&String>>::new();
        for (keys, lines) in comments {
            let at = if *keys == [END] { self.text.len() } else { self.entries[self.find(keys)].key_at };
            by_offset.entry(at).or_default().extend(lines);
        }
        let (mut result, mut copied) = (String::new(), 0);
        for (at, lines) in by_offset {
            let indent = &self.text[self.text[..at].trim_end_matches(' ').len()..at];
            result += &self.text[copied..at];
            copied = at;
            for line in lines {
                // One that came from the other syntax or from a program must not turn into entries.
                if self.is_one_comment(line) {
                    result.extend([line.trim_end(), "\n", indent]);
                } else {
                    for part in line.split(['\n', '\r']) {
                        result.extend([format!("// {part}").trim_end(), "\n", indent]);
                    }
                }
            }
        }
        result + &self.text[copied..]
    }

    fn is_one_comment(&self, text: &str) -> bool {
        let padded = format!("{text}\n");
        let first = Tokens::new(&padded, 0, self.syntax).next();
        is_comment(text, self.syntax) && !text.contains('\r') && first == Some((0, text))
    }
}
