//! The device that renders.

use crate::RenderError;

/// A wgpu device and its queue.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// It must support compute shaders, which wgpu's GL back end may not.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Opens the fastest adapter, which may be a software driver. Needs no display.
    ///
    /// wgpu's variables `WGPU_BACKEND` and `WGPU_POWER_PREF` steer the choice.
    pub fn new() -> Result<Self, RenderError> {
        Self::with_memory_hints(wgpu::MemoryHints::MemoryUsage)
    }

    /// The same, with a choice between holding little memory and making textures quickly.
    pub fn with_memory_hints(memory_hints: wgpu::MemoryHints) -> Result<Self, RenderError> {
        // Some Vulkan drivers crash if two threads open a device at once.
        static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock();
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor {
                backends: wgpu::Backends::PRIMARY,
                flags: wgpu::InstanceFlags::empty(),
                ..wgpu::InstanceDescriptor::new_without_display_handle()
            }
            .with_env(),
        );
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let adapter =
            instance.request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..Default::default() });
        let adapter = pollster::block_on(adapter).map_err(|_| RenderError::NoAdapter)?;
        let device =
            adapter.request_device(&wgpu::DeviceDescriptor { memory_hints, ..Self::descriptor(&adapter) });
        let (device, queue) = pollster::block_on(device).map_err(RenderError::device)?;
        Ok(Self { device, queue })
    }

    /// What to ask of an adapter for the largest renders. No optional feature is needed.
    pub fn descriptor(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
        wgpu::DeviceDescriptor {
            label: Some("veinwork"),
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }
    }

    /// Whether it is a driver that runs on the CPU, such as lavapipe or WARP.
    pub fn is_software(&self) -> bool {
        self.device.adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    pub(crate) fn wait(&self, submission: wgpu::SubmissionIndex) -> Result<(), RenderError> {
        let poll = wgpu::PollType::Wait { submission_index: Some(submission), timeout: None };
        self.guarded(|| self.device.poll(poll).map(drop).map_err(RenderError::device))
    }

    /// Fails unless each side is from 1 to the most that this device and Veinwork allow.
    pub fn check_size(&self, [width, height]: [u32; 2]) -> Result<(), RenderError> {
        let limit = self.device.limits().max_texture_dimension_2d.min(veinwork_graph::limits::IMAGE_SIDE);
        let fits = (1..=limit).contains(&width) && (1..=limit).contains(&height);
        if fits { Ok(()) } else { Err(RenderError::Size { width, height, limit }) }
    }

    /// A texture that shaders and copies can read and write.
    pub(crate) fn texture(
        &self,
        size: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> Result<wgpu::Texture, RenderError> {
        use wgpu::TextureUsages as Usage;
        self.check_size(size)?;
        Ok(self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("veinwork"),
            size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: Usage::TEXTURE_BINDING | Usage::STORAGE_BINDING | Usage::COPY_SRC | Usage::COPY_DST,
            view_formats: &[],
        }))
    }

    /// A texture that holds these texels, in rows that may be padded to one length.
    pub fn upload(
        &self,
        size: [u32; 2],
        format: wgpu::TextureFormat,
        bytes: &[u8],
    ) -> Result<wgpu::Texture, RenderError> {
        self.guarded(|| {
            let texture = self.texture(size, format)?;
            let bytes_per_row = Some((bytes.len() / size[1] as usize) as u32);
            let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
            self.queue.write_texture(texture.as_image_copy(), bytes, layout, texture.size());
            Ok(texture)
        })
    }

    pub(crate) fn buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("veinwork"),
            size: size.max(16),
            usage,
            mapped_at_creation: false,
        })
    }
}

/// A view of one mip level, as a storage binding needs.
pub(crate) fn mip_view(texture: &wgpu::Texture, level: u32) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor {
        base_mip_level: level,
        mip_level_count: Some(1),
        ..Default::default()
    })
}
