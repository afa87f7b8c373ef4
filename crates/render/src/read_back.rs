//! Copies textures and buffers from the device.

use crate::{Gpu, RenderError};

/// Memory that copies pass through. Allocating it takes a driver longer than a copy does, so keep one
/// for each device that is read often.
#[derive(Default)]
pub struct Staging(Option<wgpu::Buffer>);

impl Gpu {
    /// Waits for an `Rgba8Unorm` texture with `COPY_SRC`, and copies it from the device.
    pub fn read_picture(&self, texture: &wgpu::Texture) -> Result<image::RgbaImage, RenderError> {
        let (width, height) = (texture.width(), texture.height());
        let bytes = self.download(texture, [0, 0], [width, height])?;
        Ok(image::RgbaImage::from_raw(width, height, bytes).expect("the rows fill it"))
    }

    /// Waits for an area of a texture and copies its texels, row by row. `T` must fit a texel evenly.
    pub fn download<T: bytemuck::Pod>(
        &self,
        texture: &wgpu::Texture,
        corner: [u32; 2],
        size: [u32; 2],
    ) -> Result<Vec<T>, RenderError> {
        self.read_rows(texture, corner, size, &mut Staging::default(), |padded| {
            let row = row_bytes(texture, size[0]) as usize;
            let lines = padded.chunks_exact(padded.len() / size[1] as usize);
            lines.map(|line| bytemuck::cast_slice(&line[..row])).collect::<Vec<&[T]>>().concat()
        })
    }

    /// Waits for a texture with `COPY_SRC`, and makes a copy of it on another device.
    pub fn transfer(
        &self,
        texture: &wgpu::Texture,
        to: &Self,
        staging: &mut Staging,
    ) -> Result<wgpu::Texture, RenderError> {
        let size = [texture.width(), texture.height()];
        self.read_rows(texture, [0, 0], size, staging, |padded| to.upload(size, texture.format(), padded))?
    }

    /// Hands `take` the rows of an area, all padded to one length.
    fn read_rows<T>(
        &self,
        texture: &wgpu::Texture,
        [x, y]: [u32; 2],
        [width, height]: [u32; 2],
        staging: &mut Staging,
        take: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, RenderError> {
        let stride = row_bytes(texture, width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let copy = |encoder: &mut wgpu::CommandEncoder, buffer: &wgpu::Buffer| {
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x, y, z: 0 },
                    ..texture.as_image_copy()
                },
                wgpu::TexelCopyBufferInfo { buffer, layout },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
        };
        self.read_through(staging, u64::from(stride) * u64::from(height), copy, take)
    }

    /// Has `copy` fill a buffer of `size` bytes, waits for it, and hands `take` the bytes.
    pub(crate) fn read_back<T>(
        &self,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
        take: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, RenderError> {
        self.read_through(&mut Staging::default(), size, copy, take)
    }

    fn read_through<T>(
        &self,
        staging: &mut Staging,
        size: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
        take: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, RenderError> {
        let (mapped, on_mapped) = std::sync::mpsc::channel();
        let (buffer, submission) = self.guarded(|| {
            let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
            let kept = staging.0.take().filter(|kept| kept.size() >= size);
            let buffer = kept.unwrap_or_else(|| self.buffer(size, usage));
            let mut encoder = self.device.create_command_encoder(&Default::default());
            copy(&mut encoder, &buffer);
            encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, ..size, move |outcome| {
                drop(mapped.send(outcome))
            });
            Ok((buffer, self.queue.submit([encoder.finish()])))
        })?;
        self.wait(submission)?;
        self.guarded(|| {
            on_mapped.recv().map_err(RenderError::device)?.map_err(RenderError::device)?;
            let taken = take(&buffer.get_mapped_range(..size).map_err(RenderError::device)?);
            staging.0.insert(buffer).unmap();
            Ok(taken)
        })
    }
}

fn row_bytes(texture: &wgpu::Texture, width: u32) -> u32 {
    width * texture.format().block_copy_size(None).unwrap_or(0)
}
