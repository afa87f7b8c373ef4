//! One shader run over one view, in bands of rows that each take the GPU a bounded time.

use std::ops::Range;

use veinwork_codegen::{Channel, Plan, Shader};
use veinwork_graph::{Space, Type};
use wgpu::util::DeviceExt;
use wgpu::{BufferBindingType, BufferUsages, TextureFormat};

use crate::entry::{self, Recipe, WORKGROUP, Write};
use crate::kernel::{Group, Kernel, Resource};
use crate::store::key_of;
use crate::{RenderError, Renderer, View};

/// Compiled shaders that a renderer keeps.
const KERNELS: usize = 256;
/// Bounds the buffers that a band needs.
const BAND_BYTES: usize = 8 << 20;
/// Operations in one band: tens of milliseconds on a software driver, or on a small GPU.
const SOFTWARE_BAND_COST: f64 = 4e9;
const GPU_BAND_COST: f64 = 6e10;

/// `VwJob` in `entry/common.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Uniforms {
    region: [f32; 4],
    size: [u32; 2],
    first_row: u32,
    rows: u32,
    time: f32,
    iteration: u32,
    aspect: f32,
    padding: u32,
}

/// What a job reads and writes.
pub struct Task<'a> {
    pub plan: &'a Plan,
    pub shader: &'a Shader,
    /// One for each of the shader's textures.
    pub inputs: &'a [wgpu::Texture],
    /// The buffer of a shader that has atomics.
    pub atomics: Option<&'a wgpu::Buffer>,
    pub view: &'a View,
    pub iteration: u32,
    pub writes: &'a [Write],
    pub targets: &'a [&'a wgpu::Texture],
}

pub struct Job {
    kernel: Kernel,
    groups: [wgpu::BindGroup; 2],
    uniforms: Uniforms,
    uniform_buffer: wgpu::Buffer,
    band_rows: u32,
    /// What the last band wrote to its planes of words.
    pub words: wgpu::Buffer,
}

impl Job {
    pub fn new(renderer: &mut Renderer, task: &Task<'_>) -> Result<Self, RenderError> {
        let Task { plan, shader, view, .. } = *task;
        let gpu = &renderer.gpu;
        gpu.check_size(view.size)?;
        let limit = gpu.device.limits().max_sampled_textures_per_shader_stage;
        if task.inputs.len() + usize::from(view.positions.is_some()) > limit as usize {
            return Err(RenderError::TooManyTextures { count: task.inputs.len(), limit });
        }
        let entry = Recipe {
            writes: task.writes,
            formats: task
                .targets
                .iter()
                .map(|target| format_name(target.format()))
                .collect::<Result<_, _>>()?,
            width: shader.width,
            colors: plan.roots.iter().filter(|root| root.ty >= Type::Color).map(|root| root.first).collect(),
            supersample: view.supersample,
            has_positions: view.positions.is_some(),
            is_solid: plan.space == Space::Solid,
            detailed: plan
                .roots
                .iter()
                .filter(|root| root.channels.contains(Channel::Normal))
                .map(|root| root.first)
                .collect(),
        }
        .write();

        let [width, height] = view.size;
        let is_software = gpu.device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        let row_cost = f64::from(width) * f64::from(view.supersample.max(1)).powi(2) * (shader.cost + 20.0);
        let by_cost = (if is_software { SOFTWARE_BAND_COST } else { GPU_BAND_COST } / row_cost) as u32;
        let by_bytes = BAND_BYTES / (4 * width as usize * (entry.word_planes + entry.scratch_planes)).max(1);
        let band_rows = by_cost.min(by_bytes as u32).max(1).next_multiple_of(WORKGROUP[1]).min(height);

        let planes = |planes: usize, border: u32| {
            4 * planes as u64 * u64::from(width + border) * u64::from(band_rows + border)
        };
        let words = gpu.buffer(planes(entry.word_planes, 0), BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let scratch = gpu.buffer(planes(entry.scratch_planes, 2), BufferUsages::STORAGE);
        let uniform_buffer =
            gpu.buffer(size_of::<Uniforms>() as u64, BufferUsages::UNIFORM | BufferUsages::COPY_DST);
        let values = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("values"),
            contents: bytemuck::cast_slice(&shader.values),
            usage: BufferUsages::UNIFORM | BufferUsages::STORAGE,
        });
        let groups = [own_group(task, [&uniform_buffer, &words, &scratch]), shader_group(task, &values)];

        let key = key_of((&shader.code, &entry.code));
        let kernel = match renderer.kernels.get(key) {
            Some(kernel) => kernel,
            None => {
                let kernel = gpu.guarded(|| Ok(Kernel::compile(&gpu.device, shader, &entry, &groups)))?;
                renderer.stats.compiles += 1;
                renderer.kernels.insert(key, kernel.clone());
                if renderer.kernels.values().len() > KERNELS {
                    renderer.kernels.evict(|_| true);
                }
                kernel
            }
        };
        let uniforms = Uniforms {
            region: view.region,
            size: view.size,
            first_row: 0,
            rows: 0,
            time: view.time,
            iteration: task.iteration,
            aspect: plan.aspect,
            padding: 0,
        };
        Ok(Self {
            groups: kernel.bind(&gpu.device, &groups),
            kernel,
            uniforms,
            uniform_buffer,
            band_rows,
            words,
        })
    }

    pub fn bands(&self) -> impl Iterator<Item = Range<u32>> + use<> {
        let (height, rows) = (self.uniforms.size[1], self.band_rows);
        (0..height).step_by(rows as usize).map(move |first| first..height.min(first + rows))
    }

    /// Submits one band, followed by a copy of its words to `staging`.
    pub fn submit(
        &self,
        renderer: &Renderer,
        rows: &Range<u32>,
        staging: Option<&wgpu::Buffer>,
    ) -> Result<wgpu::SubmissionIndex, RenderError> {
        if renderer.cancel.is_set() {
            return Err(RenderError::Cancelled);
        }
        let gpu = &renderer.gpu;
        let uniforms = Uniforms { first_row: rows.start, rows: rows.end - rows.start, ..self.uniforms };
        gpu.queue.write_buffer(&self.uniform_buffer, 0, bytemuck::bytes_of(&uniforms));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_bind_group(0, &self.groups[0], &[]);
        pass.set_bind_group(1, &self.groups[1], &[]);
        let mut dispatch = |pipeline, border: u32| {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(
                (uniforms.size[0] + border).div_ceil(WORKGROUP[0]),
                (uniforms.rows + border).div_ceil(WORKGROUP[1]),
                1,
            );
        };
        dispatch(&self.kernel.main, if self.kernel.normals.is_some() { 2 } else { 0 });
        if let Some(normals) = &self.kernel.normals {
            dispatch(normals, 0);
        }
        drop(pass);
        if let Some(staging) = staging {
            encoder.copy_buffer_to_buffer(&self.words, 0, staging, 0, None);
        }
        Ok(gpu.queue.submit([encoder.finish()]))
    }

    /// Submits every band, never more than one ahead of the GPU.
    pub fn run(&self, renderer: &mut Renderer) -> Result<(), RenderError> {
        for rows in self.bands() {
            let submission = self.submit(renderer, &rows, None)?;
            if let Some(previous) = renderer.in_flight.replace(submission) {
                renderer.gpu.wait(previous)?;
            }
        }
        Ok(())
    }
}

fn base_level(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor { mip_level_count: Some(1), ..Default::default() })
}

fn own_group<'a>(task: &Task<'_>, [uniforms, words, scratch]: [&'a wgpu::Buffer; 3]) -> Group<'a> {
    let storage = BufferBindingType::Storage { read_only: false };
    let mut group = vec![
        (0, Resource::Buffer(uniforms, BufferBindingType::Uniform)),
        (entry::WORDS, Resource::Buffer(words, storage)),
        (entry::SCRATCH, Resource::Buffer(scratch, storage)),
    ];
    group.extend(
        task.view.positions.iter().map(|positions| (entry::POSITIONS, Resource::Read(base_level(positions)))),
    );
    group.extend(
        (entry::FIRST_TARGET..)
            .zip(task.targets.iter().map(|target| Resource::Write(base_level(target), target.format()))),
    );
    group
}

fn shader_group<'a>(task: &Task<'a>, values: &'a wgpu::Buffer) -> Group<'a> {
    let fits = task.shader.values.len() <= Shader::UNIFORM_VALUES;
    let ty = if fits { BufferBindingType::Uniform } else { BufferBindingType::Storage { read_only: true } };
    let textures = task.inputs.iter().map(|input| Resource::Read(base_level(input)));
    let atomics = task
        .atomics
        .map(|atomics| Resource::Buffer(atomics, BufferBindingType::Storage { read_only: false }));
    (0..).zip([Resource::Buffer(values, ty)].into_iter().chain(textures).chain(atomics)).collect()
}

fn format_name(format: TextureFormat) -> Result<&'static str, RenderError> {
    match format {
        TextureFormat::R32Float => Ok("r32float"),
        TextureFormat::Rgba32Float => Ok("rgba32float"),
        TextureFormat::Rgba16Float => Ok("rgba16float"),
        TextureFormat::Rgba8Unorm => Ok("rgba8unorm"),
        other => Err(RenderError::Request(format!(
            "cannot render into {other:?}; use R32Float, Rgba32Float, Rgba16Float or Rgba8Unorm"
        ))),
    }
}
