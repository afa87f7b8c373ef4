//! What one shader is to write over one view, and the sources that do so.

use veinwork_codegen::{Channel, Plan, Shader};
use veinwork_graph::{Space, Type};
use wgpu::TextureFormat;

use crate::entry::{Recipe, Sampling, Write};
use crate::kernel::Source;
use crate::{Gpu, RenderError, View};

/// All that a job's shaders depend on, which is known before its inputs exist.
pub struct Task<'a> {
    pub plan: &'a Plan,
    pub shader: &'a Shader,
    pub view: View,
    pub writes: Vec<Write>,
    /// Of each target.
    pub formats: Vec<TextureFormat>,
}

impl<'a> Task<'a> {
    /// For the plan's last shader.
    pub fn last(plan: &'a Plan, view: &View, writes: Vec<Write>, formats: Vec<TextureFormat>) -> Self {
        Self { plan, shader: &plan.shader, view: view.clone(), writes, formats }
    }

    pub fn sampling(&self) -> Sampling {
        let has_normal = self.writes.iter().any(|write| write.normal().is_some());
        match self.view.positions {
            Some(_) if has_normal => Sampling::Around { is_solid: self.plan.space == Space::Solid },
            Some(_) => Sampling::Given,
            None => Sampling::Grid(self.view.supersample.max(1)),
        }
    }

    /// One for each of the shader's parts.
    pub fn sources(&self, gpu: &Gpu) -> Result<Vec<Source<'a>>, RenderError> {
        gpu.check_size(self.view.size)?;
        let limit = gpu.device.limits().max_sampled_textures_per_shader_stage;
        let count = self.shader.parts().map(|part| part.textures.len()).max().unwrap_or(0);
        if count + usize::from(self.view.positions.is_some()) > limit as usize {
            return Err(RenderError::TooManyTextures { count, limit });
        }
        let roots = self.plan.roots.iter();
        let recipe = Recipe {
            writes: &self.writes,
            formats: &self.formats,
            sampling: self.sampling(),
            colors: roots.clone().filter(|root| root.ty >= Type::Color).map(|root| root.first).collect(),
            detailed: roots
                .filter(|root| root.channels.contains(Channel::Normal))
                .map(|root| root.first)
                .collect(),
        };
        let stages = self.shader.stages.iter().map(|stage| Source::new(stage, recipe.stage(stage), true));
        let last = Source::new(self.shader, recipe.last(self.shader)?, self.shader.planes > 0);
        Ok(stages.chain([last]).collect())
    }
}
