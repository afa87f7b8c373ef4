//! Shaders with their entry points: their text, what they bind, and compiling them side by side.

use std::collections::HashMap;
use std::sync::Mutex;

use veinwork_codegen::Shader;
use veinwork_graph::hash_of;
use wgpu::{BindingType, BufferBindingType};

use crate::entry::{self, Entry};
use crate::{RenderError, Renderer};

/// Compiled shaders that a renderer keeps.
const KERNELS: usize = 512;

/// Something that is bound to a shader.
#[derive(Clone, Copy)]
pub enum Role {
    Job,
    Runaway,
    Positions,
    Values(BufferBindingType),
    Kept,
    Atomics,
    /// One of the shader's textures.
    Input(usize),
    Words,
    Scratch,
    Target(usize, wgpu::TextureFormat),
}

/// All that compiling needs.
pub struct Source<'a> {
    pub shader: &'a Shader,
    pub entry: Entry,
    /// The bindings of groups 0 and 1, by number.
    pub groups: [Vec<(u32, Role)>; 2],
    key: u64,
}

impl<'a> Source<'a> {
    pub fn new(shader: &'a Shader, entry: Entry, is_staged: bool) -> Self {
        let values = if shader.values.len() <= Shader::UNIFORM_VALUES {
            BufferBindingType::Uniform
        } else {
            BufferBindingType::Storage { read_only: true }
        };
        let own = [
            Some((0, Role::Job)),
            (!shader.loops.is_empty()).then_some((entry::RUNAWAY, Role::Runaway)),
            entry.has_positions.then_some((entry::POSITIONS, Role::Positions)),
            (entry.word_planes > 0).then_some((entry::WORDS, Role::Words)),
            (entry.scratch_planes > 0).then_some((entry::SCRATCH, Role::Scratch)),
        ];
        let targets = entry.formats.iter().enumerate().map(|(index, &format)| Role::Target(index, format));
        let shaders = [
            Some((Shader::VALUES, Role::Values(values))),
            is_staged.then_some((Shader::KEPT, Role::Kept)),
            (shader.atomics > 0).then_some((Shader::ATOMICS, Role::Atomics)),
        ];
        let inputs = (0..shader.textures.len()).map(Role::Input);
        let groups = [
            own.into_iter().flatten().chain((entry::FIRST_TARGET..).zip(targets)).collect(),
            shaders.into_iter().flatten().chain((Shader::FIRST_TEXTURE..).zip(inputs)).collect(),
        ];
        Self { key: hash_of((&shader.code, &entry.code, is_staged)), shader, entry, groups }
    }

    fn compile(&self, device: &wgpu::Device) -> Kernel {
        let source = wgpu::ShaderSource::Wgsl([self.shader.code.as_str(), &self.entry.code].concat().into());
        let checks = wgpu::ShaderRuntimeChecks {
            force_loop_bounding: self.shader.has_custom_code,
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
        let layouts = self.groups.each_ref().map(|group| {
            let entries: Vec<_> = group.iter().map(|&(binding, role)| layout_entry(binding, role)).collect();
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
        Kernel {
            main: pipeline("vw_main"),
            normals: (self.entry.scratch_planes > 0).then(|| pipeline("vw_normals")),
            layouts,
        }
    }
}

#[derive(Clone)]
pub struct Kernel {
    pub layouts: [wgpu::BindGroupLayout; 2],
    pub main: wgpu::ComputePipeline,
    pub normals: Option<wgpu::ComputePipeline>,
}

impl Renderer {
    /// The kernel of each source. Those that are not remembered are compiled, one on each core.
    pub(crate) fn kernels(&mut self, sources: &[Source<'_>]) -> Result<Vec<Kernel>, RenderError> {
        let is_new = |source: &&Source<'_>| self.kernels.get(source.key).is_none();
        let new: HashMap<u64, &Source<'_>> =
            sources.iter().filter(is_new).map(|source| (source.key, source)).collect();
        if !new.is_empty() {
            self.compile(new.into_values().collect())?;
        }
        let kernels = sources.iter().map(|source| self.kernels.get(source.key).ok_or(RenderError::Cancelled));
        let kernels = kernels.collect();
        while self.kernels.values().len() > KERNELS.max(sources.len()) {
            self.kernels.evict(|_| true);
        }
        kernels
    }

    fn compile(&mut self, mut waiting: Vec<&Source<'_>>) -> Result<(), RenderError> {
        // The longest are taken first, so that no core is left with one at the end.
        waiting.sort_by_key(|source| source.shader.code.len());
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(waiting.len());
        let (waiting, (done, results)) = (Mutex::new(waiting), std::sync::mpsc::channel());
        let work = || {
            let next = || waiting.lock().ok()?.pop().filter(|_| !self.cancel.is_set());
            while let Some(source) = next() {
                done.send((source.key, self.gpu.guarded(|| Ok(source.compile(&self.gpu.device))))).ok();
            }
        };
        std::thread::scope(|scope| {
            (1..threads).for_each(|_| drop(scope.spawn(work)));
            work();
        });
        results.try_iter().try_for_each(|(key, kernel)| {
            self.kernels.insert(key, kernel?);
            self.stats.compiles += 1;
            Ok(())
        })
    }
}

fn layout_entry(binding: u32, role: Role) -> wgpu::BindGroupLayoutEntry {
    let view_dimension = wgpu::TextureViewDimension::D2;
    let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
    let ty = match role {
        Role::Job => buffer(BufferBindingType::Uniform),
        Role::Values(ty) => buffer(ty),
        Role::Runaway | Role::Kept | Role::Atomics | Role::Words | Role::Scratch => {
            buffer(BufferBindingType::Storage { read_only: false })
        }
        Role::Positions | Role::Input(_) => {
            let sample_type = wgpu::TextureSampleType::Float { filterable: false };
            BindingType::Texture { sample_type, view_dimension, multisampled: false }
        }
        Role::Target(_, format) => BindingType::StorageTexture {
            access: wgpu::StorageTextureAccess::WriteOnly,
            format,
            view_dimension,
        },
    };
    wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }
}
