//! How a compiled material becomes the maps that the lit view wraps around its mesh.

use veinwork_codegen::Plan;
use veinwork_graph::Space;

use super::{LitSettings, MeshSource, Shape};
use crate::View;

impl LitSettings {
    /// How a material is first shown. One that never repeats cannot wrap around a ball.
    pub fn for_space(space: Space) -> Self {
        let shape = if space == Space::Plane { Shape::Plane } else { Shape::Sphere };
        Self { mesh: MeshSource::Shape(shape), camera: shape.camera(), ..Self::default() }
    }

    /// For a material that is not `Solid`: what to bake for a picture of this size, and the
    /// settings that show those maps in their true proportions.
    pub fn tile(&self, plan: &Plan, size: [u32; 2], time: f32) -> (View, Self) {
        let mut settings = self.clone();
        let [x, y, mut width, mut height] = plan.region;
        // An endless plane shows more of itself instead of repeating, unless buffers bound it.
        if plan.space == Space::Plane && plan.passes.is_empty() {
            (width, height, settings.tiles) = (width * self.tiles, height * self.tiles, 1.0);
        }
        settings.displacement = (self.displacement / width).min(Self::MAX_DISPLACEMENT);
        settings.tile_aspect = (plan.aspect * width / height).clamp(0.001, 1000.0);
        // Two texels for each pixel, as the default supersampling has.
        let texels = 2.0 * size[0].min(size[1]) as f32 * self.camera.zoom / settings.tiles;
        let side = (texels.clamp(256.0, 2048.0) as u32).next_power_of_two();
        (View { region: [x, y, width, height], time, ..View::new([side; 2]) }, settings)
    }
}
