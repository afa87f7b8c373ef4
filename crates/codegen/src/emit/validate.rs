//! Has naga check a module that holds custom code, and traces its complaint to the user's line.

use std::error::Error;

use naga::Expression;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use veinwork_graph::{Diagnostic, hash_of};

use super::{Emitted, Module};
use crate::cache::Cache;
use crate::source::SourceError;
use crate::template::in_code_of;

/// A software driver keeps variables on its stack, and crashes when that is full.
const MOST_BYTES: u64 = 32 << 10;

impl Module<'_> {
    pub(super) fn validate(&self) -> Emitted<()> {
        static VALID: Cache<()> = Cache::new();
        let code = &self.shader.code;
        VALID.get(hash_of(code), || {
            let module = naga::front::wgsl::parse_str(code).map_err(|error| {
                let labels =
                    error.labels().map(|(_, label)| label).filter(|label| !error.message().contains(label));
                let message =
                    labels.fold(error.message().to_owned(), |message, label| format!("{message}; {label}"));
                self.trace(message, error.labels().map(|(span, _)| span))
            })?;
            if let Some(span) = oversized(&module) {
                let message = format!(
                    "a value, or one function's variables, may take at most {} KiB",
                    MOST_BYTES >> 10
                );
                return Err(self.trace(message, [span].into_iter()));
            }
            Validator::new(ValidationFlags::all(), Capabilities::default())
                .validate(&module)
                .map(drop)
                .map_err(|error| {
                    let causes =
                        std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
                    let spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
                    self.trace(
                        without_handles(&causes.last().map(ToString::to_string).unwrap_or_default()),
                        spans.into_iter().rev(),
                    )
                })
        })
    }

    /// An error at the first of `spans` that lies in a kind's code, or in a call of it.
    fn trace(&self, message: String, spans: impl Iterator<Item = naga::Span>) -> Diagnostic {
        let code = &self.shader.code;
        let mut in_helper = String::new();
        for span in spans.filter_map(|span| span.to_range()) {
            let Some((&start, Some((item, line_for_line)))) = self.origins.range(..=span.start).next_back()
            else {
                continue;
            };
            let line = if *line_for_line {
                item.lines.get(code[start..span.start].matches('\n').count()).copied()
            } else {
                None
            };
            let line = line.unwrap_or(item.line);
            let nodes = self.program.graph.nodes.iter();
            let Some(kind) = nodes.map(|node| &node.kind).find(|kind| Some(&kind.name) == item.kind.as_ref())
            else {
                in_helper = format!(", in the helper `{}` at line {line} of its file", item.name);
                continue;
            };
            // Names change on the way into the module, so look for the word itself in the source.
            let source = kind.declaration.wgsl.lines().nth(line - 1).unwrap_or_default();
            let word = code[span]
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
                .filter(|word| !word.is_empty());
            let offset =
                word.and_then(|word| source.find(word)).unwrap_or(source.len() - source.trim_start().len());
            let help = (!line_for_line).then(|| {
                "its parameters and result must have the types that the declaration gives".to_owned()
            });
            return in_code_of(
                &kind.name,
                SourceError { message, help, line_column: (line, source[..offset].chars().count() + 1) },
            );
        }
        Diagnostic::error(format!("the shader is not valid{in_helper}: {message}"))
    }
}

/// Where a function first has a value that is too large, or variables that together are.
fn oversized(module: &naga::Module) -> Option<naga::Span> {
    let bytes = |ty| u64::from(module.types[ty].inner.try_size(module.to_ctx()).unwrap_or(u32::MAX));
    module.functions.iter().find_map(|(_, function)| {
        let mut sum = 0;
        let variable = function.local_variables.iter().find(|(_, variable)| {
            sum += bytes(variable.ty);
            sum > MOST_BYTES
        });
        let value = function.expressions.iter().find(|(_, expression)| match **expression {
            Expression::ZeroValue(ty) | Expression::Compose { ty, .. } => bytes(ty) > MOST_BYTES,
            Expression::Constant(constant) => bytes(module.constants[constant].ty) > MOST_BYTES,
            _ => false,
        });
        let variable = variable.map(|(handle, _)| function.local_variables.get_span(handle));
        variable.or(value.map(|(handle, _)| function.expressions.get_span(handle)))
    })
}

/// naga names expressions and types by indices such as `[3]`, which mean nothing to the author.
fn without_handles(message: &str) -> String {
    let is_handle = |word: &&str| word.trim_start_matches("Some(").starts_with('[');
    message.split(' ').filter(|word| !is_handle(word)).collect::<Vec<_>>().join(" ")
}
