//! The few wgpu chores that all of the lit view's passes share.

use std::collections::HashMap;

use wgpu::util::DeviceExt;
use wgpu::{BindingResource, TextureUsages};

use crate::SurfaceMaps;
use crate::gpu::mip_view;

/// Joins `math.wgsl` and the named files of `shaders/` into one module's source.
macro_rules! wgsl {
    ($($name:literal),+) => {
        concat!(include_str!("shaders/math.wgsl"), $(include_str!(concat!("shaders/", $name, ".wgsl"))),+)
    };
}
pub(super) use wgsl;

/// A compute entry point with 8×8 workgroups. Its label is unique.
pub(super) struct Kernel {
    pub label: &'static str,
    pub source: &'static str,
    pub entry: &'static str,
}

const HALVE: Kernel = Kernel { label: "lit halve", source: wgsl!("halve"), entry: "main" };

/// A binding's number and what to put there.
pub(super) type Binding<'a> = (u32, BindingResource<'a>);

/// Samplers, all trilinear, by how they treat edges.
#[derive(Clone)]
pub(super) struct Samplers {
    pub repeat: wgpu::Sampler,
    pub clamp: wgpu::Sampler,
    /// Repeats across and clamps at the poles.
    pub panorama: wgpu::Sampler,
    pub shadow: wgpu::Sampler,
}

impl Samplers {
    pub fn new(device: &wgpu::Device) -> Self {
        use wgpu::AddressMode::{ClampToEdge, Repeat};
        let sampler = |address_mode_u, address_mode_v, compare| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u,
                address_mode_v,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                compare,
                ..Default::default()
            })
        };
        Self {
            repeat: sampler(Repeat, Repeat, None),
            clamp: sampler(ClampToEdge, ClampToEdge, None),
            panorama: sampler(Repeat, ClampToEdge, None),
            shadow: sampler(ClampToEdge, ClampToEdge, Some(wgpu::CompareFunction::LessEqual)),
        }
    }
}

/// A device, the commands recorded so far, and the kernels compiled so far.
pub(super) struct LitGpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub encoder: wgpu::CommandEncoder,
    pub samplers: Samplers,
    kernels: HashMap<&'static str, wgpu::ComputePipeline>,
}

impl LitGpu {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            encoder: device.create_command_encoder(&Default::default()),
            samplers: Samplers::new(device),
            kernels: HashMap::new(),
        }
    }

    pub fn shared(&self) -> crate::Gpu {
        crate::Gpu { device: self.device.clone(), queue: self.queue.clone() }
    }

    /// Sends the recorded commands to the device.
    pub fn submit(&mut self) {
        let next = self.device.create_command_encoder(&Default::default());
        self.queue.submit([std::mem::replace(&mut self.encoder, next).finish()]);
    }

    pub fn module(&self, label: &str, source: &str) -> wgpu::ShaderModule {
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(label),
            source: wgpu::ShaderSource::Wgsl(source.into()),
        })
    }

    pub fn buffer<T: bytemuck::Pod>(&self, items: &[T], usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(items),
            usage,
        })
    }

    pub fn uniform<T: bytemuck::Pod>(&self, value: T) -> wgpu::Buffer {
        self.buffer(&[value], wgpu::BufferUsages::UNIFORM)
    }

    /// A texture that shaders can read, besides whatever `usage` adds.
    pub fn texture(
        &self,
        [width, height, depth_or_array_layers]: [u32; 3],
        mip_level_count: u32,
        format: wgpu::TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("lit view"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers },
            mip_level_count,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        })
    }

    /// A half-float image that kernels and copies can read and write.
    pub fn hdr_texture(&self, [width, height]: [u32; 2], mip_levels: u32) -> wgpu::Texture {
        let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        self.texture([width, height, 1], mip_levels, SurfaceMaps::FORMAT, usage)
    }

    pub fn bind(&self, layout: &wgpu::BindGroupLayout, bindings: &[Binding]) -> wgpu::BindGroup {
        let entries: Vec<_> = bindings
            .iter()
            .cloned()
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    /// Records one invocation per pixel of `size`, with exactly the bindings that the kernel uses.
    pub fn run(&mut self, kernel: &Kernel, [width, height]: [u32; 2], groups: &[&[Binding]]) {
        if !self.kernels.contains_key(kernel.label) {
            let pipeline = self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(kernel.label),
                layout: None,
                module: &self.module(kernel.label, kernel.source),
                entry_point: Some(kernel.entry),
                compilation_options: Default::default(),
                cache: None,
            });
            self.kernels.insert(kernel.label, pipeline);
        }
        let pipeline = &self.kernels[kernel.label];
        let groups: Vec<_> = (0..)
            .zip(groups)
            .map(|(index, bindings)| self.bind(&pipeline.get_bind_group_layout(index), bindings))
            .collect();
        let mut pass = self.encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        for (index, group) in (0..).zip(&groups) {
            pass.set_bind_group(index, group, &[]);
        }
        pass.dispatch_workgroups(width.div_ceil(8), height.div_ceil(8), 1);
    }

    /// Records the making of every mip level from level 0.
    pub fn fill_mips(&mut self, texture: &wgpu::Texture) {
        let bilinear = self.samplers.clamp.clone();
        for level in 1..texture.mip_level_count() {
            let (larger, smaller) = (mip_view(texture, level - 1), mip_view(texture, level));
            let bindings = [image(0, &larger), sampler(1, &bilinear), image(2, &smaller)];
            self.run(&HALVE, mip_size(texture, level), &[&bindings]);
        }
    }
}

pub(super) fn image(binding: u32, view: &wgpu::TextureView) -> Binding<'_> {
    (binding, BindingResource::TextureView(view))
}

pub(super) fn sampler(binding: u32, sampler: &wgpu::Sampler) -> Binding<'_> {
    (binding, BindingResource::Sampler(sampler))
}

pub(super) fn buffer(binding: u32, buffer: &wgpu::Buffer) -> Binding<'_> {
    (binding, buffer.as_entire_binding())
}

pub(super) fn whole_view(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&Default::default())
}

pub(super) fn mip_size(texture: &wgpu::Texture, level: u32) -> [u32; 2] {
    [texture.width(), texture.height()].map(|side| (side >> level).max(1))
}
