//! A shader and its entry points, compiled.

use veinwork_codegen::Shader;
use wgpu::{BindingType, BufferBindingType};

use crate::entry::Entry;

/// Something bound to a shader.
pub enum Resource<'a> {
    Buffer(&'a wgpu::Buffer, BufferBindingType),
    Read(wgpu::TextureView),
    Write(wgpu::TextureView, wgpu::TextureFormat),
}

/// The bindings of one group, by number.
pub type Group<'a> = Vec<(u32, Resource<'a>)>;

#[derive(Clone)]
pub struct Kernel {
    layouts: [wgpu::BindGroupLayout; 2],
    pub main: wgpu::ComputePipeline,
    pub normals: Option<wgpu::ComputePipeline>,
}

impl Kernel {
    pub fn compile(device: &wgpu::Device, shader: &Shader, entry: &Entry, groups: &[Group<'_>; 2]) -> Self {
        let source = wgpu::ShaderSource::Wgsl([shader.code.as_str(), &entry.code].concat().into());
        let checks = wgpu::ShaderRuntimeChecks {
            force_loop_bounding: shader.has_custom_code,
            ..wgpu::ShaderRuntimeChecks::checked()
        };
        // SAFETY: only the check for endless loops is dropped, and only from built-in code, whose
        // every loop has a bound.
        let module = unsafe {
            device.create_shader_module_trusted(
                wgpu::ShaderModuleDescriptor { label: Some("material"), source },
                checks,
            )
        };
        let layouts = groups.each_ref().map(|group| {
            let entries: Vec<_> =
                group.iter().map(|(binding, resource)| layout_entry(*binding, resource)).collect();
            device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        });
        let bind_group_layouts = &layouts.each_ref().map(Some);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts,
            ..Default::default()
        });
        let pipeline = |name| {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(name),
                layout: Some(&layout),
                module: &module,
                entry_point: Some(name),
                compilation_options: Default::default(),
                cache: None,
            })
        };
        Self {
            main: pipeline("vw_main"),
            normals: (entry.scratch_planes > 0).then(|| pipeline("vw_normals")),
            layouts,
        }
    }

    pub fn bind(&self, device: &wgpu::Device, groups: &[Group<'_>; 2]) -> [wgpu::BindGroup; 2] {
        [0, 1].map(|index| {
            let entries = groups[index].iter().map(|(binding, resource)| wgpu::BindGroupEntry {
                binding: *binding,
                resource: match resource {
                    Resource::Buffer(buffer, _) => buffer.as_entire_binding(),
                    Resource::Read(view) | Resource::Write(view, _) => {
                        wgpu::BindingResource::TextureView(view)
                    }
                },
            });
            let entries: Vec<_> = entries.collect();
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.layouts[index],
                entries: &entries,
            })
        })
    }
}

fn layout_entry(binding: u32, resource: &Resource<'_>) -> wgpu::BindGroupLayoutEntry {
    let view_dimension = wgpu::TextureViewDimension::D2;
    let ty = match *resource {
        Resource::Buffer(_, ty) => {
            BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
        }
        Resource::Read(_) => {
            let sample_type = wgpu::TextureSampleType::Float { filterable: false };
            BindingType::Texture { sample_type, view_dimension, multisampled: false }
        }
        Resource::Write(_, format) => BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format,
            view_dimension,
        },
    };
    wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }
}
