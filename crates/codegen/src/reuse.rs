//! Finds the values that a shader on the tile's own grid can load from a pass instead of computing.

use veinwork_graph::{Space, Type};

use crate::Extent;
use crate::budget::{READ_COST, Tally};
use crate::program::{Contents, Id, Op, Program, TextureId};
use crate::tiling::Shift;

/// Each takes one of the few texture bindings that a shader is promised.
const MOST: usize = 4;

/// Values, each with the texture that holds it at every texel.
pub type Stored = Vec<(Id, TextureId)>;

/// The baked values that are worth loading on the way to `roots`. `own` is the texture being made.
pub fn stored(program: &Program<'_>, roots: &[Id], own: Option<TextureId>) -> Stored {
    let candidates = program.textures.iter().enumerate().filter_map(|(texture, held)| match held.contents {
        Contents::Value { value, size: [Extent::Full, Extent::Full], repeat: None } => {
            let computed = &program.values[value];
            // Normals read one pixel beyond the tile, where only a periodic value equals its texture.
            // A material's normal would be scaled to unit length on the way out of one.
            let is_exact = computed.behaviour.shift == Shift::Periodic && held.ty != Type::Material;
            (is_exact && matches!(computed.op, Op::Call { .. }) && own != Some(texture))
                .then_some((value, texture))
        }
        _ => None,
    });
    let mut candidates: Stored = candidates.filter(|_| program.graph.space == Space::Tile).collect();
    // Downstream first, as loading a value also saves what only it needs.
    candidates.sort_unstable_by(|a, b| b.cmp(a));
    let work = |stored: &Stored| {
        let tally = Tally::of_cone(program, &computed(program, roots, stored));
        // A resampled input counts as one more read for each tap, whatever is behind it.
        tally
            .nodes
            .iter()
            .map(|node| node.1)
            .chain(tally.calls.iter().map(|call| call.1 * READ_COST))
            .sum::<f64>()
    };
    let mut stored = Stored::new();
    for candidate in candidates {
        let before = work(&stored);
        stored.push(candidate);
        if stored.len() > MOST || before - work(&stored) <= READ_COST {
            stored.pop();
        }
    }
    stored
}

/// The values that a function still computes to get `roots`, in order.
pub fn computed(program: &Program<'_>, roots: &[Id], stored: &[(Id, TextureId)]) -> Vec<Id> {
    program.cone_without(roots, |id| stored.iter().any(|held| held.0 == id))
}
