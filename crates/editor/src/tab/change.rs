//! Tells how much an edit changes, so that a drag does not check the whole material at every step.

use veinwork_graph::{Document, Edit, Input, Literal, PortType, Value};

use super::Work;

/// How much has changed since the last refresh.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Change {
    #[default]
    None,
    /// Only where nodes are.
    Layout,
    /// Only values, each for a valid one of its own type, so the checker has nothing new to say.
    Values,
    Anything,
}

impl Change {
    pub fn and(self, next: Self) -> Self {
        if self == Self::None || self == next { next } else { Self::Anything }
    }
}

impl Work {
    pub(super) fn change_by(&self, edit: &Edit) -> Change {
        let sets_a_value = |id: &str, input: &str, new: &Literal| {
            let port = self.graph().placements.get(&self.path_of(id))?.kind.declaration.inputs.get(input)?;
            Some(is_like_for_like(self.body().nodes.get(id)?.values.get(input)?, new, port))
        };
        match edit {
            Edit::Move { .. } => Change::Layout,
            // After any other change, the graph may not have the node's ports yet.
            Edit::Set { id, input, value: Some(value) }
                if self.change != Change::Anything && sets_a_value(id, input, value) == Some(true) =>
            {
                Change::Values
            }
            _ => Change::Anything,
        }
    }

    pub(super) fn change_of_parameter(&self, name: &str, value: &Literal) -> Change {
        match self.document().parameters.get(name) {
            Some(old) if is_like_for_like(&old.default_literal(), value, old) => Change::Values,
            _ => Change::Anything,
        }
    }

    /// The change to a copy of the document, which is left as it was.
    pub(super) fn change_to(&self, new: &mut Document) -> Change {
        let old = self.document();
        // These parts are swapped for the old ones, to see whether the rest is the same.
        let layout = std::mem::replace(&mut new.layout, old.layout.clone());
        let frames = std::mem::replace(&mut new.frames, old.frames.clone());
        let seed = std::mem::replace(&mut new.seed, old.seed);
        let rest_is_same = new == old;
        (new.layout, new.frames, new.seed) = (layout, frames, seed);
        match (rest_is_same, new.seed == old.seed) {
            (true, true) => Change::Layout,
            (true, false) if (&new.layout, &new.frames) == (&old.layout, &old.frames) => Change::Values,
            _ => Change::Anything,
        }
    }
}

/// Whether a value is valid and replaces one of the same type, as each step of a drag does.
fn is_like_for_like(old: &Literal, new: &Literal, port: &Input) -> bool {
    use PortType::{Color, Curve, Float, Generic, Position, Seed, Stops, Vector};
    let [old, new] =
        [old, new].map(|literal| Value::parse(literal, port).map(|value| value.field_type()).ok());
    matches!(port.ty, Float | Vector | Position | Color | Generic | Seed | Stops | Curve)
        && old.is_some()
        && old == new
}
