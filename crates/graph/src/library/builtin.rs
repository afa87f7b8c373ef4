//! The kinds compiled into the library. Each is parsed when it is first used.

use std::sync::{Arc, LazyLock, OnceLock};

use super::{Helpers, Kind, Origin, Role};
use crate::Declaration;
use crate::format::ron_options;

/// Name, declaration and code, sorted by name.
const KINDS: &[(&str, &str, &str)] = &include!(concat!(env!("OUT_DIR"), "/kinds.rs"));
const HELPERS: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/helpers.rs"));

/// The kinds whose work is done by the validator or the compiler.
const STRUCTURAL: [(&str, &str, Role); 3] = [
    ("material", include_str!("structural/material.ron"), Role::Bundle),
    ("output", include_str!("structural/output.ron"), Role::Output),
    ("parameter", include_str!("structural/parameter.ron"), Role::Parameter),
];

static PARSED: [OnceLock<Arc<Kind>>; KINDS.len() + STRUCTURAL.len()] =
    [const { OnceLock::new() }; KINDS.len() + STRUCTURAL.len()];

pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    KINDS.iter().map(|kind| kind.0).chain(STRUCTURAL.iter().map(|kind| kind.0))
}

pub fn get(name: &str) -> Option<Arc<Kind>> {
    let index = names().position(|known| known == name)?;
    Some(PARSED[index].get_or_init(|| Arc::new(parse(index))).clone())
}

fn parse(index: usize) -> Kind {
    let declaration = |name: &str, text| {
        let parsed = ron_options().from_str::<Declaration>(text);
        parsed.unwrap_or_else(|error| panic!("the built-in kind `{name}` is broken: {error}"))
    };
    if let Some(&(name, text, code)) = KINDS.get(index) {
        let declaration = Declaration { wgsl: code.to_owned(), ..declaration(name, text) };
        return Kind::new(name, declaration, Origin::Builtin);
    }
    let (name, text, role) = STRUCTURAL[index - KINDS.len()];
    let mut declaration = declaration(name, text);
    if role == Role::Output {
        declaration.inputs = bundle().declaration.inputs.clone();
    }
    Kind { role, ..Kind::new(name, declaration, Origin::Builtin) }
}

/// The `material` kind, whose inputs are a material and then each channel.
pub fn bundle() -> Arc<Kind> {
    get("material").expect("it is in the table")
}

pub fn helpers() -> Arc<Helpers> {
    static SHARED: LazyLock<Arc<Helpers>> = LazyLock::new(|| {
        Arc::new(Helpers::new(HELPERS.iter().map(|&(name, code)| (name.into(), code.into())).collect(), true))
    });
    SHARED.clone()
}
