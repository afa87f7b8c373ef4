//! Promises that every built-in kind makes, checked from its declaration alone.

mod finite;
mod resolution;
mod tiling;

use std::sync::Arc;

use veinwork_codegen::{Plan, Request, Target, Values};
use veinwork_graph::{Document, Input, Kind, Literal, Node, Pair, PortType, Read, Role, Space, Type};
use veinwork_render::Lane;

use crate::library::{fresh, kinds};
use crate::support::{document, graph};

/// The inputs that say how often a pattern repeats.
const COUNTS: [&str; 6] = ["scale", "count", "columns", "rows", "segments", "sides"];

/// One shader's worth of a kind: its node is `node`, and other nodes feed it.
#[derive(Clone)]
struct Variant {
    kind: Arc<Kind>,
    label: String,
    document: Document,
    /// Whether to link the inputs whose code changes when they are linked.
    links_optional: bool,
}

impl Variant {
    fn defaults() -> impl Iterator<Item = Self> {
        let sources = Document::from_ron(include_str!("sources.ron")).unwrap().kinds;
        kinds().filter(|kind| kind.role != Role::Bundle).map(move |kind| Self {
            label: kind.name.clone(),
            document: Document {
                kinds: sources.clone(),
                region: Some((Pair(0.0, 0.0), Pair(1.0, 1.0))),
                ..document(Space::Tile, [("node", fresh(&kind))])
            },
            kind,
            links_optional: false,
        })
    }

    /// This, and then each other choice, toggle and optional link in turn.
    fn with_each_choice(self) -> Vec<Self> {
        let mut variants = vec![self.clone()];
        for (name, input) in &self.kind.declaration.inputs {
            let toggles =
                [false, true].map(Literal::from).into_iter().filter(|_| input.ty == PortType::Toggle);
            let settings = input.choices.iter().map(|choice| choice.as_str().into()).chain(toggles);
            for setting in settings.filter(|setting| *setting != input.default_literal()) {
                let mut variant = self.labelled(&format!("{name} {setting}"));
                variant.set(name, setting);
                variants.push(variant);
            }
        }
        if self.kind.declaration.inputs.keys().any(|name| !self.may_link(name)) {
            variants.push(Self { links_optional: true, ..self.labelled("optional links") });
        }
        variants
    }

    fn labelled(&self, detail: &str) -> Self {
        Self { label: format!("{}, {detail}", self.label), ..self.clone() }
    }

    fn in_space(&self, space: Space) -> Self {
        let mut variant = self.labelled(&format!("{space:?}"));
        variant.document.space = space;
        variant
    }

    fn may_link(&self, name: &str) -> bool {
        self.links_optional
            || !self.kind.declaration.wgsl.contains(&format!("LINKED_{}", name.to_uppercase()))
    }

    fn node(&mut self) -> &mut Node {
        self.document.nodes.get_mut("node").unwrap()
    }

    fn set(&mut self, name: &str, value: impl Into<Literal>) {
        self.node().values.insert(name.to_owned(), value.into());
    }

    /// Links an input to the output of one of the kinds in `sources.ron` that has this type.
    fn feed(&mut self, name: &str, source: Node, ty: Type) {
        let id = format!("for_{name}");
        let port = ["value", "vector", "color", "material"][ty as usize];
        self.node().links.insert(name.to_owned(), format!("{id}.{port}"));
        self.document.nodes.insert(id, source);
    }

    /// Gives the inputs that the kind works on a smooth pattern that tiles, as a user would.
    fn fed_with_swells(mut self) -> Self {
        for (index, (name, input)) in self.kind.clone().declaration.inputs.iter().enumerate() {
            let is_subject = index == 0 && input.ty != PortType::Position
                || input.read != Read::Here
                || input.ty == PortType::Material
                || ["input", "a", "b", "amount"].contains(&name.as_str())
                || name == "offset" && input.ty == PortType::Vector;
            if let Some(ty) = input.ty.field_type(Type::Float)
                && is_subject
                && input.takes_fields()
                && self.may_link(name)
            {
                self.feed(name, Node::new("swells").with("phase", index as f64 * 0.7), ty);
            }
        }
        self
    }

    /// The inputs that hold plain numbers and have no link.
    fn numbers(&self) -> Vec<(String, Input)> {
        let inputs = self.kind.declaration.inputs.clone().into_iter();
        let is_free = |name: &String| !self.document.nodes["node"].links.contains_key(name);
        inputs
            .filter(|(name, input)| matches!(input.ty, PortType::Float | PortType::Vector) && is_free(name))
            .collect()
    }

    fn outputs(&self) -> Vec<String> {
        self.kind.declaration.outputs.keys().map(|port| format!("node.{port}")).collect()
    }

    /// Values are live, so cases that differ only in numbers share a shader.
    fn plan(&self, fields: &[String]) -> Plan {
        let graph = graph(&self.document);
        let target = Target::Fields(fields.iter().map(|name| graph.field(name).unwrap()).collect());
        Plan::new(&graph, &Request { target, values: Values::Live })
            .unwrap_or_else(|errors| panic!("{}: {errors}", self.label))
    }
}

fn every_lane(plan: &Plan) -> Vec<Lane> {
    (0..4 * plan.shader.width).map(Lane::Value).collect()
}

/// Each output's name, and its lanes among those of [`every_lane`].
fn lanes_by_output<'a>(plan: &Plan, names: &'a [String]) -> Vec<(&'a str, std::ops::Range<usize>)> {
    let widths = [1, 3, 4, 16];
    let lanes = plan.roots.iter().map(|root| 4 * root.first..4 * root.first + widths[root.ty as usize]);
    names.iter().map(String::as_str).zip(lanes).collect()
}

fn within_range(number: f64, input: &Input) -> f64 {
    input.range.map_or(number, |Pair(low, high)| number.clamp(low, high))
}

#[track_caller]
fn assert_none(failures: &[String]) {
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
}
