//! Reads and changes the names in generated code. WGSL, GLSL, HLSL and Metal are alike enough for
//! one set of rules, which also reach the helpers that naga adds.

use std::collections::HashSet;

use naga::keywords::wgsl::{BUILTIN_IDENTIFIER_SET, RESERVED_SET};

use crate::source::lex::tokens;

/// What a name is, where it stands.
#[derive(Clone, Copy, PartialEq)]
enum Role<'a> {
    /// Declared at the top level.
    Declared,
    /// Declared in the struct with this name.
    Member(&'a str),
    /// After a dot, a namespace or an `@`.
    Qualified,
    Other,
}

/// Each name with its offset and its role.
fn names(code: &str) -> Vec<(usize, &str, Role<'_>)> {
    let tokens = tokens(code);
    let word = |index: usize| tokens.get(index).map_or("", |token| &code[token.start..token.end]);
    let (mut depth, mut in_struct, mut names) = (0, None, Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        let before = |steps: usize| word(index.wrapping_sub(steps));
        match word(index) {
            "{" if depth == 0 => (depth, in_struct) = (1, (before(2) == "struct").then(|| before(1))),
            "(" if depth == 0 => (depth, in_struct) = (1, None),
            "{" | "(" => depth += 1,
            "}" | ")" => depth -= 1,
            _ => {}
        }
        if !token.is_name {
            continue;
        }
        let after_type = matches!(before(1), ">" | "]") || index > 0 && tokens[index - 1].is_name;
        let next = if word(index + 2) == ":" && word(index + 1) == ":" { "::" } else { word(index + 1) };
        let role = match in_struct {
            _ if matches!(before(1), "." | "@") || before(1) == ":" && before(2) == ":" => Role::Qualified,
            _ if depth == 0 && after_type && matches!(next, "(" | "{" | "=" | ";" | "[" | ":") => {
                Role::Declared
            }
            Some(name) if depth == 1 && (next == ":" || after_type && matches!(next, ";" | "[")) => {
                Role::Member(name)
            }
            _ => Role::Other,
        };
        names.push((token.start, word(index), role));
    }
    names
}

/// The members of a struct, without naga's padding.
pub fn members_of(code: &str, name: &str) -> Vec<String> {
    let members = names(code).into_iter().filter(|found| found.2 == Role::Member(name));
    members.filter(|found| !found.1.starts_with('_')).map(|found| found.1.to_owned()).collect()
}

/// Every name that is not a member.
pub fn words_of(code: &str) -> impl Iterator<Item = &str> {
    names(code).into_iter().filter(|found| found.2 == Role::Other).map(|found| found.1)
}

/// The code with `prefix` before everything that it declares at the top level.
pub fn prefixed(code: &str, prefix: &str) -> String {
    if prefix.is_empty() {
        return code.to_owned();
    }
    let names = names(code);
    let declared: HashSet<_> =
        names.iter().filter(|found| found.2 == Role::Declared).map(|found| found.1).collect();
    // A local that already starts so could hide a renamed function, so it moves along too.
    let would_hide = |name: &str| {
        name.starts_with(prefix) && !BUILTIN_IDENTIFIER_SET.contains(name) && !RESERVED_SET.contains(name)
    };
    let (mut renamed, mut copied) = (String::new(), 0);
    for &(start, name, role) in &names {
        if matches!(role, Role::Declared | Role::Other) && (declared.contains(name) || would_hide(name)) {
            renamed.extend([&code[copied..start], prefix]);
            copied = start;
        }
    }
    renamed + &code[copied..]
}
