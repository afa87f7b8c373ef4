//! One task under way, in bands of rows that each take the GPU a bounded time.

use std::collections::BTreeMap;
use std::ops::Range;

use veinwork_codegen::Shader;
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages};

use crate::entry::WORKGROUP;
use crate::gpu::mip_view;
use crate::kernel::{Kernel, Role, Source};
use crate::passes::Baked;
use crate::task::Task;
use crate::{Gpu, RenderError, Renderer};

/// Bounds what a band reads back.
const WORD_BYTES: u64 = 8 << 20;
/// Bounds what a band keeps between its dispatches. A software driver gains from staying in cache.
const SOFTWARE_WORK_BYTES: u64 = 8 << 20;
const GPU_WORK_BYTES: u64 = 96 << 20;
/// Operations in one band: tens of milliseconds on a software driver, or on a small GPU.
const SOFTWARE_BAND_COST: f64 = 4e9;
const GPU_BAND_COST: f64 = 6e10;
/// A multiple of any device's alignment for bindings.
const ALIGNMENT: usize = 256;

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
    border: u32,
}

/// What a job reads and writes.
#[derive(Default)]
pub struct Resources<'a> {
    /// The results of the plan's passes, or at least of those that the shader reads.
    pub passes: &'a [Option<Baked>],
    /// The buffer of a shader that has atomics.
    pub atomics: Option<&'a wgpu::Buffer>,
    pub targets: &'a [&'a wgpu::Texture],
    pub iteration: u32,
}

/// Buffers whose contents last for one submission, so that jobs can share them.
#[derive(Default)]
pub struct Workspace([Option<wgpu::Buffer>; 3]);

impl Workspace {
    fn buffers(&mut self, gpu: &Gpu, bytes: [u64; 3]) -> Result<[wgpu::Buffer; 3], RenderError> {
        for (buffer, bytes) in self.0.iter_mut().zip(bytes) {
            if buffer.as_ref().is_none_or(|buffer| buffer.size() < bytes) {
                let usage = BufferUsages::STORAGE | BufferUsages::COPY_SRC;
                *buffer = Some(gpu.guarded(|| Ok(gpu.buffer(bytes, usage)))?);
            }
        }
        Ok(self.0.clone().map(|buffer| buffer.expect("it was made above")))
    }
}

struct Step {
    kernel: Kernel,
    groups: [wgpu::BindGroup; 2],
}

pub struct Job {
    steps: Vec<Step>,
    uniforms: Uniforms,
    /// The uniforms, and after them each step's values.
    numbers: wgpu::Buffer,
    band_rows: u32,
    words: wgpu::Buffer,
    /// The size of one band's planes of words.
    pub word_bytes: u64,
    /// Where custom code that runs out of turns leaves its mark, and whose each mark is.
    runaway: Option<(wgpu::Buffer, BTreeMap<u32, String>)>,
}

impl Job {
    pub fn new(renderer: &mut Renderer, task: &Task<'_>, given: &Resources<'_>) -> Result<Self, RenderError> {
        let (gpu, view) = (renderer.gpu.clone(), &task.view);
        let sources = task.sources(&gpu)?;
        let kernels = renderer.kernels(&sources)?;
        let entry = &sources.last().expect("a shader is its own last part").entry;
        let (band_rows, bytes) = band(&gpu, task, entry.word_planes, entry.scratch_planes)?;
        let [words, scratch, kept] = renderer.workspace.buffers(&gpu, bytes)?;
        let (numbers, places) = numbers(&gpu, task.shader);
        let loops: BTreeMap<_, _> = task.shader.parts().flat_map(|part| part.loops.clone()).collect();
        let runaway = (!loops.is_empty())
            .then(|| (gpu.buffer(4, BufferUsages::STORAGE | BufferUsages::COPY_SRC), loops));

        let step = |((source, kernel), place): ((&Source<'_>, Kernel), Range<u64>)| {
            let groups = [0, 1].map(|index| {
                let view_of = |&(_, role): &(u32, Role)| match role {
                    Role::Positions => view.positions.as_ref(),
                    Role::Target(target, _) => Some(given.targets[target]),
                    Role::Input(input) => {
                        let (pass, part) = source.shader.textures[input];
                        Some(&given.passes[pass].as_ref().expect("passes run in order")[part])
                    }
                    _ => None,
                };
                let roles = &source.groups[index];
                let views: Vec<_> = roles.iter().map(|role| Some(mip_view(view_of(role)?, 0))).collect();
                let entries = roles.iter().zip(&views).map(|(&(binding, role), view)| {
                    let resource = match role {
                        Role::Job => part_of(&numbers, 0..size_of::<Uniforms>() as u64),
                        Role::Values(_) => part_of(&numbers, place.clone()),
                        Role::Words => words.as_entire_binding(),
                        Role::Scratch => scratch.as_entire_binding(),
                        Role::Kept => kept.as_entire_binding(),
                        Role::Runaway => runaway.as_ref().expect("it has loops").0.as_entire_binding(),
                        Role::Atomics => given.atomics.expect("its pass made them").as_entire_binding(),
                        Role::Positions | Role::Target(..) | Role::Input(_) => {
                            BindingResource::TextureView(view.as_ref().expect("it was made above"))
                        }
                    };
                    wgpu::BindGroupEntry { binding, resource }
                });
                let (layout, entries) = (&kernel.layouts[index], &entries.collect::<Vec<_>>());
                gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
            });
            Step { kernel, groups }
        };
        let steps = sources.iter().zip(kernels).zip(places).map(step).collect();
        let uniforms = Uniforms {
            region: view.region,
            size: view.size,
            first_row: 0,
            rows: 0,
            time: view.time,
            iteration: given.iteration,
            aspect: task.plan.aspect,
            border: u32::from(entry.scratch_planes > 0),
        };
        Ok(Self { steps, uniforms, numbers, band_rows, words, word_bytes: bytes[0], runaway })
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
        gpu.queue.write_buffer(&self.numbers, 0, bytemuck::bytes_of(&uniforms));
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for Step { kernel, groups } in &self.steps {
            pass.set_bind_group(0, &groups[0], &[]);
            pass.set_bind_group(1, &groups[1], &[]);
            let mut dispatch = |pipeline, border: u32| {
                pass.set_pipeline(pipeline);
                pass.dispatch_workgroups(
                    (uniforms.size[0] + 2 * border).div_ceil(WORKGROUP[0]),
                    (uniforms.rows + 2 * border).div_ceil(WORKGROUP[1]),
                    1,
                );
            };
            dispatch(&kernel.main, uniforms.border);
            if let Some(normals) = &kernel.normals {
                dispatch(normals, 0);
            }
        }
        drop(pass);
        if let Some(staging) = staging {
            encoder.copy_buffer_to_buffer(&self.words, 0, staging, 0, self.word_bytes);
        }
        let submission = gpu.queue.submit([encoder.finish()]);
        if rows.end == uniforms.size[1] {
            self.check_turns(gpu)?;
        }
        Ok(submission)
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

    /// Waits for custom code that has loops, and fails if it ran out of turns.
    fn check_turns(&self, gpu: &Gpu) -> Result<(), RenderError> {
        let Some((marked, authors)) = &self.runaway else { return Ok(()) };
        let copy =
            |encoder: &mut wgpu::CommandEncoder, to: &_| encoder.copy_buffer_to_buffer(marked, 0, to, 0, 4);
        let mark: u32 = gpu.read_back(4, copy, |bytes| bytemuck::pod_read_unaligned(&bytes[..4]))?;
        authors.get(&mark).map_or(Ok(()), |author| Err(RenderError::Runaway(author.clone())))
    }
}

/// The rows in a band, and the bytes that its words, its scratch and its stages' planes take.
fn band(gpu: &Gpu, task: &Task<'_>, words: usize, scratch: usize) -> Result<(u32, [u64; 3]), RenderError> {
    let [width, height] = task.view.size.map(u64::from);
    let samples = u64::from(task.sampling().count());
    let [words, scratch, kept] = [words as u64, scratch as u64, task.shader.planes as u64 * samples];
    let (most_cost, most_bytes) = if gpu.is_software() {
        (SOFTWARE_BAND_COST, SOFTWARE_WORK_BYTES)
    } else {
        (GPU_BAND_COST, GPU_WORK_BYTES)
    };
    let cost: f64 = task.shader.parts().map(|part| part.cost + 20.0).sum();
    let by_cost = (most_cost / ((width * samples) as f64 * cost)) as u64;
    let by_words = WORD_BYTES / (4 * width * words).max(1);
    let by_work = most_bytes / (4 * width * (scratch + kept)).max(1);
    let rows = by_cost.min(by_words).min(by_work).max(1).next_multiple_of(WORKGROUP[1].into()).min(height);
    let bordered = (width + 2) * (rows + 2);
    let bytes = [words * width * rows, scratch * bordered, kept * bordered].map(|floats| 4 * floats);
    if bytes.iter().any(|&bytes| bytes > gpu.device.limits().max_storage_buffer_binding_size) {
        return Err(RenderError::OutOfMemory);
    }
    Ok((rows as u32, bytes))
}

/// A buffer with room for the uniforms and then each part's values, and where those are.
fn numbers(gpu: &Gpu, shader: &Shader) -> (wgpu::Buffer, Vec<Range<u64>>) {
    let mut contents = vec![0; size_of::<Uniforms>()];
    let place = |part: &Shader| {
        contents.resize(contents.len().next_multiple_of(ALIGNMENT), 0);
        let start = contents.len() as u64;
        contents.extend_from_slice(bytemuck::cast_slice(&part.values));
        start..contents.len() as u64
    };
    let places = shader.parts().map(place).collect();
    let usage = BufferUsages::UNIFORM | BufferUsages::STORAGE | BufferUsages::COPY_DST;
    let descriptor = wgpu::util::BufferInitDescriptor { label: Some("values"), contents: &contents, usage };
    (gpu.device.create_buffer_init(&descriptor), places)
}

fn part_of(buffer: &wgpu::Buffer, bytes: Range<u64>) -> BindingResource<'_> {
    let size = wgpu::BufferSize::new(bytes.end - bytes.start);
    BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: bytes.start, size })
}
