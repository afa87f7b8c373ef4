//! From textures of values to pictures.

use veinwork_graph::{Field, Graph, Source, Type};
use veinwork_render::Gpu;
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, TextureUsages};

/// How values become bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shading {
    /// As they are.
    Data = 0,
    /// As sRGB, with alpha.
    Color = 1,
    /// From -1 to 1.
    Normal = 2,
}

impl Shading {
    /// A vector output called `normal` is shown as its map would be.
    pub fn of_field(graph: &Graph, field: &Field) -> Self {
        let is_normal = |node: usize, port| {
            graph.nodes[node].kind.declaration.outputs.get_index_of("normal") == Some(port)
        };
        match field.source {
            Source::Output(node, port) if field.ty == Type::Vector && is_normal(node, port) => Self::Normal,
            _ => Self::of(field.ty),
        }
    }

    pub fn of(ty: Type) -> Self {
        if ty >= Type::Color { Self::Color } else { Self::Data }
    }
}

pub struct Display {
    gpu: Gpu,
    pipeline: wgpu::ComputePipeline,
}

impl Display {
    pub fn new(gpu: &Gpu) -> Self {
        let module = gpu.device.create_shader_module(wgpu::include_wgsl!("display.wgsl"));
        let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some("display"),
            layout: None,
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        Self { gpu: gpu.clone(), pipeline }
    }

    /// Shades a texture that is a grid of cells of one size, each in its own way.
    pub fn picture(&self, values: &wgpu::Texture, cell: [u32; 2], shadings: &[Shading]) -> wgpu::Texture {
        let Gpu { device, queue } = &self.gpu;
        let picture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("display"),
            size: values.size(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let header = [cell[0], cell[1], values.width() / cell[0]];
        let words: Vec<u32> =
            header.into_iter().chain(shadings.iter().map(|&shading| shading as u32)).collect();
        let cells = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("display"),
            contents: bytemuck::cast_slice(&words),
            usage: BufferUsages::STORAGE,
        });
        let [from, to] = [values, &picture].map(|texture| texture.create_view(&Default::default()));
        let resources = [
            BindingResource::TextureView(&from),
            BindingResource::TextureView(&to),
            cells.as_entire_binding(),
        ];
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        let layout = &self.pipeline.get_bind_group_layout(0);
        let group =
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries });

        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(values.width().div_ceil(32), values.height().div_ceil(4), 1);
        drop(pass);
        queue.submit([encoder.finish()]);
        picture
    }
}
