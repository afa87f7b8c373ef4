//! The textures that baked inputs, images and raster passes stand for.

use veinwork_graph::{Axis, Diagnostic, NodeIndex, Repeat, Space, Type};

use super::{Lowering, product_of_counts};
use crate::program::{Binding, Computed, Contents, Filter, Id, Texture, TextureId};
use crate::template::Slot;
use crate::{Extent, Runs};

impl Lowering<'_> {
    fn region(&self) -> Result<[f32; 4], Diagnostic> {
        self.program.graph.region.ok_or_else(|| {
            Diagnostic::error(
                "outside Tile space, a node that reads a texture needs to know what area it covers",
            )
            .help("give the material a region, such as region: ((0, 0), (1, 1))")
        })
    }

    pub(super) fn bake(
        &mut self,
        node: NodeIndex,
        name: &str,
        value: Id,
        side: Option<i32>,
    ) -> Result<TextureId, Diagnostic> {
        self.region()?;
        if let Some(&known) = self.baked.get(&(value, side)) {
            return Ok(known);
        }
        let Computed { ty, behaviour, .. } = self.program.values[value];
        let filter = if behaviour.discrete { Filter::Nearest } else { Filter::Premultiplied };
        let size = [side.map_or(Extent::Full, |side| Extent::Exactly(side as u32)); 2];
        let texture = self.texture(
            node,
            name,
            ty.unwrap_or(Type::Float),
            filter,
            Contents::Value { value, size, repeat: None },
        );
        self.baked.insert((value, side), texture);
        Ok(texture)
    }

    pub(super) fn pass(&mut self, index: NodeIndex, pass_index: usize, value: Id) -> Result<(), Diagnostic> {
        let graph = self.program.graph;
        let node = &graph.nodes[index];
        let (name, pass) = node.kind.declaration.passes.get_index(pass_index).expect("the template has it");
        let [_, _, width, height] = self.region()?;
        let length = |input: &str| {
            let value = node.input(input).and_then(|input| graph.known(&input.source));
            value.map_or(0.0, |value| value.rgba()[0].abs())
        };
        let size = [(&pass.size.0, width), (&pass.size.1, height)].map(|(axis, span)| match axis {
            Axis::Full => Extent::Full,
            Axis::Exactly(texels) => Extent::Exactly(*texels),
            Axis::Count(input) => {
                Extent::Exactly(product_of_counts(node, std::slice::from_ref(input)) as u32)
            }
            Axis::AtMost(most) => Extent::AtMost(*most),
            // The cast saturates, so a length of 0 asks for the full size.
            Axis::Fit(input, texels) => {
                let border = if graph.space == Space::Tile { 0.0 } else { 4.0 };
                Extent::AtMost((texels * f64::from(span / length(input)) + border).ceil() as u32)
            }
        });
        let runs = pass.repeat.as_ref().map(|repeat| match repeat {
            Repeat::Times(times) => Runs::Times(*times),
            Repeat::Log2 => Runs::Halvings([1.0; 2]),
            Repeat::Log2Of(input) => Runs::Halvings([width, height].map(|span| length(input) / span)),
        });
        let repeat =
            runs.and_then(|runs| match self.program.bindings.get(&(index, Slot::Pass(pass_index - 1)))? {
                Binding::Texture(first) => Some((runs, *first)),
                _ => None,
            });
        let ty = pass.ty.field_type(node.generic).unwrap_or(Type::Float);
        self.program.values[value].ty = Some(ty);
        let texture = self.texture(index, name, ty, Filter::Plain, Contents::Value { value, size, repeat });
        self.program.bindings.insert((index, Slot::Pass(pass_index)), Binding::Texture(texture));
        Ok(())
    }

    pub(super) fn texture(
        &mut self,
        node: NodeIndex,
        port: &str,
        ty: Type,
        filter: Filter,
        contents: Contents,
    ) -> TextureId {
        let rank = match contents {
            Contents::Image(_) => (0, 0),
            Contents::Value { value, .. } => (value, 1),
        };
        let label = format!("{}.{port}", self.program.graph.nodes[node].path);
        self.program.textures.push(Texture { node, label, ty, filter, contents, rank });
        self.program.textures.len() - 1
    }
}
