//! Runs the passes that a plan's last shader needs, unless their results are cached.

use std::sync::Arc;

use veinwork_codegen::{Extent, Pass, PassIndex, Plan, Shader, Work};
use veinwork_graph::{Type, hash_of};
use wgpu::TextureFormat;

use crate::entry::Write;
use crate::job::{Job, Resources};
use crate::task::Task;
use crate::{Lane, RenderError, Renderer, View, image_file};

/// The textures of one pass. The cache may recycle them once it holds the only reference.
pub type Baked = Arc<Vec<wgpu::Texture>>;

impl Renderer {
    /// Runs the passes that the task of a plan's last shader reads, and hands `finish` the results.
    pub(crate) fn with_inputs<T>(
        &mut self,
        task: &Task<'_>,
        finish: impl FnOnce(&mut Self, &[Option<Baked>]) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        let Task { plan, view, .. } = task;
        self.gpu.check_size(view.size)?;
        if plan.needs_tile_grid && !view.is_tile_grid() {
            let reason = "this plan was made for the pixels of the whole tile; make one with `Plan::new` for other views";
            return Err(RenderError::Request(reason.to_owned()));
        }
        self.gpu.clone().guarded(|| {
            let results = self.bake(plan, view, &plan.shader.reads().collect::<Vec<_>>(), Some(task))?;
            finish(self, &results)
        })
    }

    /// The textures of one of a plan's passes, as an exported shader needs them.
    ///
    /// Keep the result for as long as they are in use; after that the renderer may draw over them.
    pub fn pass_textures(
        &mut self,
        plan: &Plan,
        view: &View,
        pass: PassIndex,
    ) -> Result<Arc<Vec<wgpu::Texture>>, RenderError> {
        self.gpu
            .clone()
            .guarded(|| Ok(self.bake(plan, view, &[pass], None)?.swap_remove(pass).expect("it was wanted")))
    }

    /// One entry for each pass, which is filled for those `wanted`. The shaders of the task that comes
    /// `next` are compiled along with theirs.
    fn bake(
        &mut self,
        plan: &Plan,
        view: &View,
        wanted: &[PassIndex],
        next: Option<&Task<'_>>,
    ) -> Result<Vec<Option<Baked>>, RenderError> {
        let full = view.buffer_size.unwrap_or(view.size);
        let keys = content_keys(plan, full, view.time)?;
        let mut results: Vec<Option<Baked>> = vec![None; plan.passes.len()];
        // The last pass to read each. Nothing upstream of a cached pass is needed.
        let mut last_reader = vec![None; plan.passes.len()];
        wanted.iter().for_each(|&pass| last_reader[pass] = Some(usize::MAX));
        for (index, pass) in plan.passes.iter().enumerate().rev() {
            if last_reader[index].is_some() {
                results[index] = self.baked.get(keys[index]);
                for read in reads(pass, index).filter(|_| results[index].is_none()) {
                    last_reader[read].get_or_insert(index);
                }
            }
        }
        let missing: Vec<PassIndex> = (0..results.len())
            .filter(|&index| last_reader[index].is_some() && results[index].is_none())
            .collect();
        let task_of = |index: PassIndex| pass_task(plan, &plan.passes[index], full, view.time);
        if !missing.is_empty() {
            let tasks: Vec<_> = missing.iter().filter_map(|&index| task_of(index)).collect();
            let mut sources = Vec::new();
            for task in tasks.iter().chain(next) {
                sources.extend(task.sources(&self.gpu)?);
            }
            self.kernels(&sources)?;
        }
        for index in missing {
            let pass = &plan.passes[index];
            let baked = match &pass.work {
                Work::Image(path) => Arc::new(vec![image_file::load(&self.gpu, path)?]),
                Work::Compute { repeat, .. } => {
                    let task = task_of(index).expect("it computes");
                    results[index] = repeat.and_then(|(_, first)| results[first].clone());
                    let times = repeat.map_or(1, |(runs, _)| runs.count(task.view.size));
                    self.compute(&task, index, times, &mut results)?
                }
            };
            self.stats.passes += 1;
            self.baked.insert(keys[index], baked.clone());
            results[index] = Some(baked);
            reads(pass, index)
                .filter(|&read| last_reader[read] == Some(index))
                .for_each(|read| results[read] = None);
            self.make_room(0);
        }
        Ok(results)
    }

    fn compute(
        &mut self,
        task: &Task<'_>,
        index: PassIndex,
        times: u32,
        results: &mut [Option<Baked>],
    ) -> Result<Baked, RenderError> {
        let Task { plan, shader, view, .. } = task;
        let pass = &plan.passes[index];
        let atomics =
            (shader.atomics > 0).then(|| self.atomics(pass, shader.atomics, view.size)).transpose()?;
        let atomics = atomics.as_ref();
        let mut spare = None;
        for iteration in 0..times {
            let target = spare.take().map_or_else(|| self.allocate(pass, view.size), Ok)?;
            let targets = &target.iter().collect::<Vec<_>>();
            Job::new(self, task, &Resources { passes: results, atomics, targets, iteration })?.run(self)?;
            // What the first run read is another pass's.
            spare = results[index].replace(target).filter(|_| iteration > 0);
        }
        Ok(results[index].take().expect("a pass runs at least once"))
    }

    /// A buffer of zeros, with a multiple of four words.
    fn atomics(
        &self,
        pass: &Pass,
        words: u8,
        [width, height]: [u32; 2],
    ) -> Result<wgpu::Buffer, RenderError> {
        let bytes = (4 * u64::from(words) * u64::from(width) * u64::from(height)).next_multiple_of(16);
        let limit = self.gpu.device.limits().max_storage_buffer_binding_size;
        if bytes > limit {
            return Err(RenderError::Request(format!(
                "at {width}×{height}, `{}` needs {} MiB of atomics, and this GPU allows {}; try a smaller size",
                pass.label,
                bytes.div_ceil(1 << 20),
                limit >> 20
            )));
        }
        self.gpu.guarded(|| Ok(self.gpu.buffer(bytes, wgpu::BufferUsages::STORAGE)))
    }

    /// Textures for a pass: recycled ones if the cache has to let go of some that fit.
    fn allocate(&mut self, pass: &Pass, size: [u32; 2]) -> Result<Baked, RenderError> {
        let (format, count) = (format_of(pass), pass.texture_count());
        let fits = |old: &Baked| {
            old.len() == count && old[0].format() == format && [old[0].width(), old[0].height()] == size
        };
        if let Some(recycled) = self.make_room(count as u64 * bytes_of(size, format)).into_iter().find(fits) {
            return Ok(recycled);
        }
        self.stats.allocations += count as u64;
        let textures = self.gpu.guarded(|| (0..count).map(|_| self.gpu.texture(size, format)).collect())?;
        Ok(Arc::new(textures))
    }

    /// Drops idle passes until `bytes` more fit in the cache, and returns them.
    fn make_room(&mut self, bytes: u64) -> Vec<Baked> {
        let is_idle = |baked: &Baked| Arc::strong_count(baked) == 1;
        let weight = |baked: &Baked| {
            baked
                .iter()
                .map(|texture| bytes_of([texture.width(), texture.height()], texture.format()))
                .sum::<u64>()
        };
        let mut held = bytes + self.baked.values().filter(|baked| is_idle(baked)).map(weight).sum::<u64>();
        let mut dropped = Vec::new();
        while held > self.cache_bytes
            && let Some(stale) = self.baked.evict(is_idle)
        {
            held -= weight(&stale);
            dropped.push(stale);
        }
        dropped
    }
}

fn format_of(pass: &Pass) -> TextureFormat {
    if pass.ty == Type::Float { TextureFormat::R32Float } else { TextureFormat::Rgba32Float }
}

/// What a pass does for an output of the size `full`, unless it is an image.
fn pass_task<'a>(plan: &'a Plan, pass: &'a Pass, full: [u32; 2], time: f32) -> Option<Task<'a>> {
    let Work::Compute { shader, size, .. } = &pass.work else { return None };
    let write = |part| Write::Texel {
        target: part,
        cell: [0, 0],
        lanes: [0, 1, 2, 3].map(|lane| Lane::Value(4 * part + lane)),
    };
    Some(Task {
        plan,
        shader,
        view: View { region: plan.region, time, ..View::new(texels(*size, full)) },
        writes: (0..pass.texture_count()).map(write).collect(),
        formats: vec![format_of(pass); pass.texture_count()],
    })
}

/// Even a tiny texture takes a page or so, which bounds how many are kept.
fn bytes_of([width, height]: [u32; 2], format: TextureFormat) -> u64 {
    (u64::from(width) * u64::from(height) * u64::from(format.block_copy_size(None).unwrap_or(16)))
        .max(64 << 10)
}

fn texels([across, down]: [Extent; 2], [width, height]: [u32; 2]) -> [u32; 2] {
    [across.texels(width), down.texels(height)]
}

/// The other passes that a pass reads.
fn reads(pass: &Pass, own: PassIndex) -> impl Iterator<Item = PassIndex> {
    let first = match pass.work {
        Work::Compute { repeat: Some((_, first)), .. } => Some(first),
        _ => None,
    };
    pass.shader().into_iter().flat_map(Shader::reads).chain(first).filter(move |&read| read != own)
}

/// For each pass, a hash of everything that its texels depend on.
fn content_keys(plan: &Plan, full: [u32; 2], time: f32) -> Result<Vec<u64>, RenderError> {
    let mut keys = Vec::with_capacity(plan.passes.len());
    for (index, pass) in plan.passes.iter().enumerate() {
        keys.push(match &pass.work {
            Work::Image(path) => hash_of((path, image_file::version(path)?)),
            Work::Compute { shader, size, repeat } => {
                let upstream: Vec<u64> = reads(pass, index).map(|read| keys[read]).collect();
                let moment = shader.animated.then_some(time.to_bits());
                let place = (texels(*size, full), plan.region.map(f32::to_bits));
                let runs = repeat.map(|(runs, _)| (runs.count(place.0), shader.atomics));
                let parts: Vec<_> = shader.parts().map(|part| (&part.code, &part.values)).collect();
                hash_of((parts, upstream, moment, place, runs))
            }
        });
    }
    Ok(keys)
}
