//! Bounds the depth of the tree that code describes. naga recurses over it, and `a + b + c …` or
//! `else if …` deepens it without any bracket.

use std::ops::Range;

use super::{SourceError, SourceFile};

const DEEPEST: usize = 128;

impl SourceFile {
    /// At least the depth of the deepest statement in a range. Brackets, which are limited, bound the recursion.
    pub(super) fn depth(&self, range: Range<usize>) -> Result<usize, SourceError> {
        let (mut deepest, mut chained, mut nested) = (0, 0, 0);
        for at in self.outermost(range) {
            let (word, token) = (self.word(at), self.tokens[at]);
            if token.last > at {
                nested = nested.max(self.depth(self.inside(at))?);
            }
            chained += usize::from(
                word == "else" || word != "{" && !token.is_name && !word.starts_with(char::is_numeric),
            );
            deepest = deepest.max(chained + nested);
            if deepest > DEEPEST {
                let message = format!("more than {DEEPEST} operators or `else`s are chained here");
                return Err(SourceError {
                    help: Some("split it into several statements".to_owned()),
                    ..self.error(at, message)
                });
            }
            if matches!(word, ";" | ",") || word == "{" && self.word(token.last + 1) != "else" {
                (chained, nested) = (0, 0);
            }
        }
        Ok(deepest)
    }
}
