//! What the search offers, and how well each entry matches what was typed.

use std::cmp::Reverse;

use veinwork_graph::{Kind, Node, PortType, Role};

use super::{Purpose, Thing};
use crate::canvas::scene::{Scene, Side, Wire};
use crate::likeness::{LETTERS, WORD, likeness};
use crate::panel::Context;
use crate::words::{sentence_case, title_of, variant_input};

/// The order of categories in the menu; others follow by name.
const CATEGORIES: [&str; 10] =
    ["Noise", "Pattern", "Color", "Value", "Warp", "Space", "Raster", "Surface", "Input", "Output"];

pub struct Entry {
    pub title: String,
    pub category: String,
    pub help: String,
    pub thing: Thing,
    /// Other words that find it, in lower case.
    keywords: Vec<String>,
    /// One choice of a kind, such as Math's multiply. It shows only when its own name is typed.
    variant: Option<String>,
    /// It takes or gives just what the loose wire does, or is of the replaced node's category.
    natural: bool,
    /// Its place among the kinds that are [`usual`] there.
    unusual: usize,
}

impl Entry {
    fn new(title: &str, category: &str, help: &str, keywords: &[&str], thing: Thing) -> Self {
        let keywords = keywords.iter().map(|word| word.to_lowercase().replace('_', " ")).collect();
        Self {
            title: title.into(),
            category: category.into(),
            help: help.into(),
            thing,
            keywords,
            variant: None,
            natural: true,
            unusual: usize::MAX,
        }
    }

    fn of_kind(kind: &Kind, node: Node) -> Self {
        let declaration = &kind.declaration;
        let words = declaration.keywords.iter().chain([&kind.name]).map(String::as_str);
        let category = if declaration.category.is_empty() { "Custom" } else { &declaration.category };
        Self::new(&title_of(kind), category, &declaration.help, &words.collect::<Vec<_>>(), Thing::Node(node))
    }

    /// Higher is better; `None` if a word of the query is nowhere in it. The query is in lower case.
    fn score(&self, query: &str) -> Option<u32> {
        let title = self.title.to_lowercase();
        let names_variant =
            |variant: &str| query.split_whitespace().any(|word| likeness(word, variant) >= Some(WORD));
        if self.variant.as_deref().is_some_and(|variant| !names_variant(variant)) {
            return None;
        }
        let of = |word: &str| {
            if let Some(variant) = &self.variant {
                let own = likeness(word, variant).filter(|&score| score >= WORD).map(|score| score * 8 + 5);
                return own.or_else(|| likeness(word, &title).map(|score| score * 8));
            }
            let keywords = self
                .keywords
                .iter()
                .filter_map(|keyword| likeness(word, keyword))
                .filter(|&score| score != LETTERS);
            let described = word.len() > 3 && self.help.to_lowercase().contains(word)
                || self.category.eq_ignore_ascii_case(word);
            let scores =
                keywords.map(|score| score * 8).chain(likeness(word, &title).map(|score| score * 10));
            scores.chain(described.then_some(WORD)).max()
        };
        let words: Vec<_> = query.split_whitespace().map(of).collect::<Option<_>>()?;
        of(query).max(words.into_iter().min())
    }

    /// The keyword that finds it, where its title does not.
    pub fn found_by(&self, query: &str) -> Option<&str> {
        let scored = self.keywords.iter().filter_map(|word| Some((likeness(query, word)?, word)));
        let best = scored.filter(|&(score, _)| score > LETTERS).max_by_key(|&(score, _)| score)?;
        (Some(best.0) > likeness(query, &self.title.to_lowercase()) && self.variant.is_none())
            .then_some(best.1)
    }
}

/// The kinds most often wanted on a loose wire or inside one, likeliest first.
fn usual(side: Side, carried: PortType) -> &'static [&'static str] {
    match (side, carried) {
        (Side::Output, PortType::Color) => &["mix", "blend", "hsv", "levels", "warp", "transform", "blur"],
        (Side::Output, PortType::Material) => &["material_mix", "mix", "warp", "transform"],
        (Side::Output, PortType::Position) => &["fbm", "cellular", "bricks", "split"],
        (Side::Output, PortType::Vector) => &["vector_math", "split", "normal_blend"],
        (Side::Output, _) => {
            &["ramp", "levels", "math", "mix", "smoothstep", "curve", "invert", "map_range", "warp", "blur"]
        }
        (Side::Input, PortType::Color) => &["ramp", "mix", "blend", "image"],
        (Side::Input, PortType::Material) => &["material", "material_mix"],
        (Side::Input, PortType::Position) => &["warp", "transform", "position"],
        (Side::Input, PortType::Vector) => &["normal_from_height", "fbm", "normal_map", "combine"],
        (Side::Input, _) => &["fbm", "cellular", "bricks", "shape", "gradient", "math", "mix", "levels"],
    }
}

/// Everything that can be added for a purpose, in menu order.
pub fn gather(purpose: Purpose, scene: &Scene, context: &Context<'_>) -> Vec<Entry> {
    let usual = match purpose {
        Purpose::Add | Purpose::Replace(_) => usual(Side::Input, PortType::Float),
        Purpose::Connect(socket) | Purpose::Insert(Wire { from: socket, .. }) => {
            usual(socket.side, scene.carried(socket))
        }
    };
    let mut entries = Vec::new();
    let mut offer = |kind: &Kind, node: Node, adjust: &dyn Fn(&mut Entry)| {
        let natural = match purpose {
            Purpose::Add => Some(true),
            Purpose::Replace(old) => (kind.role != Role::Output)
                .then(|| kind.declaration.category == scene.nodes[old].kind.declaration.category),
            Purpose::Connect(socket) => scene.port_for(kind, &node, socket).map(|(_, natural)| natural),
            Purpose::Insert(wire) => scene.fits_into(kind, &node, wire).then_some(true),
        };
        if let Some(natural) = natural {
            let unusual = usual.iter().position(|name| *name == kind.name).unwrap_or(usize::MAX);
            let mut entry = Entry { natural, unusual, ..Entry::of_kind(kind, node) };
            adjust(&mut entry);
            entries.push(entry);
        }
    };
    let has_output = context.body.nodes.values().any(|node| node.kind == "output");
    for kind in context.kinds.all() {
        let is_around = *context.scope == veinwork_graph::Scope::Group(kind.name.clone());
        if kind.role == Role::Parameter || kind.role == Role::Output && has_output || is_around {
            continue;
        }
        offer(&kind, Node::new(&kind.name), &|_| {});
        for (name, input) in variant_input(&kind).into_iter() {
            for choice in &input.choices {
                offer(&kind, Node::new(&kind.name).with(name, choice.as_str()), &|entry| {
                    let words = choice.replace('_', " ");
                    entry.title = format!("{}: {words}", entry.title);
                    entry.variant = Some(words);
                });
            }
        }
    }
    for (name, parameter) in context.body.parameters {
        let node = Node::giving(name);
        if let Ok(kind) = context.kinds.of_node(&node, context.scope, context.body) {
            offer(&kind, node, &|entry| {
                entry.title = format!("Parameter: {}", sentence_case(name));
                entry.help.clone_from(&parameter.help);
            });
        }
    }
    let extra = Entry::new;
    match purpose {
        Purpose::Add => entries.extend([
            extra(
                "WGSL node",
                "Custom",
                "A node with code of your own.",
                &["custom", "shader", "code", "script"],
                Thing::Code,
            ),
            extra(
                "Frame",
                "Layout",
                "A titled box that moves the nodes in it.",
                &["backdrop", "box"],
                Thing::Frame,
            ),
            extra("Note", "Layout", "Text on the canvas.", &["comment", "sticky", "text"], Thing::Note),
        ]),
        Purpose::Connect(socket) if socket.side == Side::Input => {
            let title = if context.instances.is_empty() { "New parameter" } else { "New group input" };
            entries.push(extra(
                title,
                "Input",
                "Lets this input be set from outside.",
                &["expose"],
                Thing::Expose,
            ));
        }
        _ => {}
    }
    entries.sort_by_cached_key(|entry| (rank(&entry.category), entry.category.clone(), entry.title.clone()));
    entries
}

fn rank(category: &str) -> usize {
    CATEGORIES.iter().position(|known| *known == category).unwrap_or(CATEGORIES.len())
}

/// The entries to list, best first. The query is trimmed and in lower case.
pub fn matching<'a>(entries: &'a [Entry], query: &str, category: Option<&str>) -> Vec<&'a Entry> {
    let scored = entries.iter().filter_map(|entry| match query {
        "" => (entry.variant.is_none() && category.is_none_or(|own| own == entry.category))
            .then_some((0, 0, entry)),
        _ => entry.score(query).map(|score| (score, entry.title.len(), entry)),
    });
    let mut scored: Vec<_> = scored.collect();
    scored.sort_by_key(|&(score, length, entry)| (Reverse(score), !entry.natural, entry.unusual, length));
    scored.into_iter().map(|(.., entry)| entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_kinds_exist() {
        use PortType::{Color, Float, Material, Position, Vector};
        for side in [Side::Input, Side::Output] {
            for name in [Float, Vector, Position, Color, Material].into_iter().flat_map(|ty| usual(side, ty))
            {
                assert!(Kind::builtin(name).is_some(), "{name}");
            }
        }
    }
}
