//! How much room a node takes on the canvas, so that layouts made without a window fit in one.

use std::sync::Arc;

use crate::{Declaration, Input, Kind, Literal, Node, Origin, Output, Pair, PortType, Read, Role};

/// The outline of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A header, a thumbnail and rows of sockets.
    Full,
    /// A name and one output: a parameter.
    Pill,
    /// A bend in a wire: a reroute.
    Dot,
}

/// The sockets that a node shows, and where. Lengths are in canvas units from its corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// Its outline.
    pub shape: Shape,
    /// Indices into the kind's inputs, from the top.
    pub inputs: Vec<usize>,
    /// Indices into the kind's outputs, from the top.
    pub outputs: Vec<usize>,
    /// How many sockets show only while the card is unfolded.
    pub folded: usize,
}

impl Card {
    /// The width of every shape but a dot.
    pub const WIDTH: f64 = 140.0;
    /// The height of the title and the id.
    pub const HEADER: f64 = 34.0;
    /// Where the rows begin, under the square thumbnail.
    pub const ROWS_TOP: f64 = Self::HEADER + Self::WIDTH + 2.0;
    /// The height of a row of sockets.
    pub const ROW: f64 = 18.0;
    /// The rows that a folded card fills even with sockets that are not in use.
    const FEW: usize = 3;
    /// After a kind's first output, the ones that patterns are most often used for.
    const FAVOURITES: [&str; 3] = ["id", "mask", "edge"];

    /// The linked sockets and the most useful others; `unfolded` adds the rest beneath them.
    pub fn new(node: &Node, kind: &Kind, output_is_linked: impl Fn(&str) -> bool, unfolded: bool) -> Self {
        let shape = match kind.role {
            Role::Parameter => Shape::Pill,
            _ if kind.name == "reroute" => Shape::Dot,
            _ => Shape::Full,
        };
        let ports = &kind.declaration.inputs;
        let linked = |name: &String| node.links.contains_key(name);
        let inputs = ports.iter().enumerate().filter(|(_, (name, input))| {
            linked(name) || input.takes_fields() && kind.input_matters(node, input)
        });
        let inputs = inputs.map(|(index, (name, input))| {
            (index, usize::from(!(linked(name) || kind.role == Role::Output || input.carries_the_pattern())))
        });
        let outputs = kind.declaration.outputs.keys().enumerate().map(|(index, name)| {
            let favourite = Self::FAVOURITES.iter().position(|favourite| favourite == name);
            match index {
                _ if output_is_linked(name) => (index, 0),
                0 => (index, 1),
                _ => (index, 2 + favourite.unwrap_or(Self::FAVOURITES.len())),
            }
        });
        let (mut inputs, more_inputs) = Self::fold(inputs.collect(), Self::FEW);
        let (mut outputs, more_outputs) = Self::fold(outputs.collect(), inputs.len().max(Self::FEW));
        let folded = more_inputs.len() + more_outputs.len();
        if unfolded {
            inputs.extend(more_inputs);
            outputs.extend(more_outputs);
        }
        Self { shape, inputs, outputs, folded }
    }

    /// Splits ranked ports into those that show and those that do not. All of rank 0 show, and the
    /// next best fill `rows`.
    fn fold(mut ports: Vec<(usize, usize)>, rows: usize) -> (Vec<usize>, Vec<usize>) {
        ports.sort_by_key(|&(_, rank)| rank);
        let required = ports.partition_point(|&(_, rank)| rank == 0);
        let mut shown: Vec<_> = ports.into_iter().map(|(index, _)| index).collect();
        let count = rows.max(required);
        // The strip that unfolds them would be as tall as one more socket.
        let count = if shown.len() == count + 1 { count + 1 } else { count };
        let mut hidden = shown.split_off(count.min(shown.len()));
        shown.sort_unstable();
        hidden.sort_unstable();
        (shown, hidden)
    }

    /// Width and height.
    pub fn size(&self) -> Pair {
        match self.shape {
            Shape::Dot => Pair(28.0, 16.0),
            Shape::Pill => Pair(Self::WIDTH, 26.0),
            Shape::Full => {
                let rows = self.inputs.len().max(self.outputs.len()) as f64;
                let footer = if self.folded > 0 { Self::ROW } else { 4.0 };
                Pair(Self::WIDTH, Self::ROWS_TOP + rows * Self::ROW + footer)
            }
        }
    }

    /// The height of the sockets in a row.
    pub fn socket_y(&self, row: usize) -> f64 {
        match self.shape {
            Shape::Full => Self::ROWS_TOP + (row as f64 + 0.5) * Self::ROW,
            Shape::Pill | Shape::Dot => self.size().1 / 2.0,
        }
    }
}

impl Input {
    /// Whether it takes what the node works on, rather than a setting of that work.
    pub(super) fn carries_the_pattern(&self) -> bool {
        self.read != Read::Here || matches!(self.ty, PortType::Generic | PortType::Material)
    }
}

impl Kind {
    /// What to draw for a node whose kind is unknown: the inputs that it links, and the outputs `read`.
    pub fn stand_in<'a>(node: &Node, read: impl Iterator<Item = &'a str>) -> Arc<Self> {
        let declaration = Declaration {
            inputs: node.links.keys().map(|name| (name.clone(), Input::default())).collect(),
            outputs: read.map(|name| (name.to_owned(), Output::default())).collect(),
            ..Declaration::default()
        };
        Arc::new(Self::new(&node.kind, declaration, Origin::Embedded))
    }

    /// Whether an input has any effect under the node's present choices.
    pub fn input_matters(&self, node: &Node, input: &Input) -> bool {
        input.shown_when.iter().all(|(name, choices)| {
            let Some(chooser) = self.declaration.inputs.get(name) else { return true };
            let chosen = match node.values.get(name).cloned().unwrap_or_else(|| chooser.default_literal()) {
                Literal::Text(text) => text,
                other => other.to_string(),
            };
            // A formula chooses each variable that it names.
            let divides = |c: char| chooser.ty == PortType::Formula && !c.is_alphanumeric() && c != '_';
            let is_chosen =
                |choice: &String| chosen.split(divides).any(|word| choice.eq_ignore_ascii_case(word));
            node.links.contains_key(name) || choices.iter().any(is_chosen)
        })
    }
}
