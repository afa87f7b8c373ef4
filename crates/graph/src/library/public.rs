//! Which helpers users' kinds may call, and copies of kinds that need no others.

use std::collections::HashSet;

use super::{Helpers, Kind, Origin};
use crate::Declaration;

impl Helpers {
    /// The helpers that every kind may use. Their names, types and results never change.
    #[rustfmt::skip]
    pub const PUBLIC: &[&str] = &[
        "PI", "TAU", "Material", "Stop",
        "in_space", "cells_of", "loop_speed", "turn", "unit_or", "share_between", "ease",
        "grid_hash", "hash_cell", "hash_cell_3d", "mix_bits", "rehash", "unit_float", "hash_color",
        "gradient_noise", "cellular_noise",
        "luminance", "srgb_from_linear", "linear_from_srgb", "hsv_from_rgb", "rgb_from_hsv",
        "oklab_from_linear", "linear_from_oklab", "premultiply", "unpremultiply",
        "mix_color", "mix_material", "mix_any", "as_color", "as_generic",
        "normal_from_slope", "blend_normals",
    ];

    /// Whether a kind may use the private helpers too: it comes with them, and so changes with them.
    pub fn are_open_to(&self, kind: &Kind) -> bool {
        match kind.origin {
            Origin::Builtin => true,
            Origin::File(_) => !self.is_builtin,
            Origin::Embedded => false,
        }
    }

    /// A kind's declaration for a material to keep, with the private helpers that it uses written out.
    pub fn standalone(&self, kind: &Kind) -> Declaration {
        let mut declaration = kind.declaration.clone();
        if !self.are_open_to(kind) {
            return declaration;
        }
        let own = items(&kind.declaration.wgsl).into_iter().map(|item| item.0);
        let mut present: HashSet<&str> = own.chain(Self::PUBLIC.iter().copied()).collect();
        let helpers: Vec<_> = self.files.iter().flat_map(|(_, text)| items(text)).collect();
        let mut unread = vec![kind.declaration.wgsl.as_str()];
        while let Some(code) = unread.pop() {
            for (name, text) in &helpers {
                if mentions(code, name) && present.insert(name) {
                    declaration.wgsl += &format!("\n{}\n", text.trim_end());
                    unread.push(text);
                }
            }
        }
        declaration
    }
}

/// The name and the text, comment included, of each declaration that starts in the first column.
fn items(code: &str) -> Vec<(&str, String)> {
    let mut items: Vec<(&str, String)> = Vec::new();
    let mut comment = String::new();
    for line in code.split_inclusive('\n') {
        let declared =
            ["fn ", "struct ", "const ", "override ", "alias "].map(|word| line.strip_prefix(word));
        if let Some(rest) = declared.into_iter().flatten().next() {
            let name = rest.split(|c| !is_in_name(c)).next().unwrap_or_default();
            items.push((name, std::mem::take(&mut comment) + line));
        } else if line.starts_with("//") {
            comment += line;
        } else {
            comment.clear();
            items.last_mut().into_iter().for_each(|item| item.1 += line);
        }
    }
    items
}

/// Whether code calls a function, whose name is in lower case, or names a type or a constant.
fn mentions(code: &str, name: &str) -> bool {
    let is_function = name.starts_with(char::is_lowercase);
    code.lines().map(|line| line.split("//").next().unwrap_or_default()).any(|line| {
        line.match_indices(name).any(|(at, _)| {
            let after = &line[at + name.len()..];
            let ends = if is_function { after.starts_with('(') } else { !after.starts_with(is_in_name) };
            ends && !line[..at].ends_with(is_in_name)
        })
    })
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
