//! Rendering into textures.

use veinwork_codegen::{Channel, Plan};
use veinwork_graph::Type;

use crate::entry::Write;
use crate::job::{Job, Resources};
use crate::task::Task;
use crate::{Lane, RenderError, Renderer, SurfaceMaps, View};

impl Renderer {
    /// Renders four lanes into a new `Rgba32Float` texture.
    pub fn texture(
        &mut self,
        plan: &Plan,
        view: &View,
        lanes: [Lane; 4],
    ) -> Result<wgpu::Texture, RenderError> {
        let target = self.gpu.guarded(|| self.gpu.texture(view.size, wgpu::TextureFormat::Rgba32Float))?;
        self.render_into(plan, view, lanes, &target)?;
        Ok(target)
    }

    /// Renders four lanes into the top left of a texture of yours.
    ///
    /// It needs `STORAGE_BINDING`, and the format `R32Float`, `Rgba32Float`, `Rgba16Float` or `Rgba8Unorm`.
    pub fn render_into(
        &mut self,
        plan: &Plan,
        view: &View,
        lanes: [Lane; 4],
        target: &wgpu::Texture,
    ) -> Result<(), RenderError> {
        self.write(plan, view, &[Write::Texel { target: 0, cell: [0, 0], lanes }], &[target])
    }

    /// Renders every root with one shader, into the cells of a new `Rgba32Float` texture.
    ///
    /// Each cell has the view's size and holds [`Lane::rgba`]. They run in rows of `columns`.
    pub fn atlas(&mut self, plan: &Plan, view: &View, columns: u32) -> Result<wgpu::Texture, RenderError> {
        let (columns, count) = (columns.max(1), plan.roots.len().max(1) as u32);
        let size =
            [view.size[0].saturating_mul(columns), view.size[1].saturating_mul(count.div_ceil(columns))];
        let target = self.gpu.guarded(|| self.gpu.texture(size, wgpu::TextureFormat::Rgba32Float))?;
        let cells = plan.roots.iter().zip(0..);
        let writes = cells.map(|(root, index)| Write::Texel {
            target: 0,
            cell: [index % columns, index / columns],
            lanes: Lane::rgba(root),
        });
        self.write(plan, view, &writes.collect::<Vec<_>>(), &[&target])?;
        Ok(target)
    }

    /// Renders the plan's first root, a material, for the lit view. For a `Solid` material on a
    /// mesh, pass [`View::at`] its positions.
    pub fn surface_maps(&mut self, plan: &Plan, view: &View) -> Result<SurfaceMaps, RenderError> {
        let root = plan.roots.first().filter(|root| root.ty == Type::Material);
        let root = root.ok_or_else(|| RenderError::Request("only a material can be lit".to_owned()))?;
        self.gpu.check_size(view.size)?;
        let maps = self.gpu.guarded(|| Ok(SurfaceMaps::new(&self.gpu.device, view.size)))?;
        let lane = |channel, component: usize| Lane::channel(root, channel)[component];
        let with = |channel, last| [lane(channel, 0), lane(channel, 1), lane(channel, 2), last];
        let lanes = [
            with(Channel::BaseColor, Lane::Coverage(root.first)),
            with(Channel::Normal, lane(Channel::Height, 0)),
            [Channel::Occlusion, Channel::Roughness, Channel::Metallic, Channel::Depth]
                .map(|channel| lane(channel, 0)),
            with(Channel::Emission, Lane::Constant(1.0)),
        ];
        let writes = [0, 1, 2, 3].map(|target| Write::Texel { target, cell: [0, 0], lanes: lanes[target] });
        self.write(plan, view, &writes, &maps.textures())?;
        Ok(maps)
    }

    fn write(
        &mut self,
        plan: &Plan,
        view: &View,
        writes: &[Write],
        targets: &[&wgpu::Texture],
    ) -> Result<(), RenderError> {
        let formats = targets.iter().map(|target| target.format()).collect();
        let task = Task::last(plan, view, writes.to_vec(), formats);
        self.with_inputs(&task, |renderer, passes| {
            Job::new(renderer, &task, &Resources { passes, targets, ..Resources::default() })?.run(renderer)
        })
    }
}
