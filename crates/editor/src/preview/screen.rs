//! How pictures get from a worker's device to the window's.
//!
//! Workers do not render on the window's device. wgpu fails to resize a window while another thread
//! submits work, a frame would wait behind a long render, and losing the device would end the editor.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use eframe::egui::{Context, TextureId, Vec2, vec2};
use eframe::egui_wgpu::RenderState;
use veinwork_render::Gpu;

/// What the window can draw for as long as this is kept.
pub struct Picture {
    pub id: TextureId,
    pub size: Vec2,
    dropped: Sender<TextureId>,
}

impl Drop for Picture {
    /// The present frame may still draw it, so the next one frees it.
    fn drop(&mut self) {
        self.dropped.send(self.id).ok();
    }
}

/// The window, as any thread may use it.
#[derive(Clone)]
pub struct Screen {
    context: Context,
    window: RenderState,
    dropped: Sender<TextureId>,
}

impl Screen {
    /// With it come the ids of dropped pictures, for [`Self::free`].
    pub fn new(context: &Context, window: &RenderState) -> (Self, Receiver<TextureId>) {
        let (dropped, to_free) = mpsc::channel();
        (Self { context: context.clone(), window: window.clone(), dropped }, to_free)
    }

    /// The window's device. Fill textures on it, but submit nothing.
    pub fn gpu(&self) -> Gpu {
        Gpu { device: self.window.device.clone(), queue: self.window.queue.clone() }
    }

    /// Makes a picture of an opaque `Rgba8Unorm` texture on that device.
    pub fn show(&self, texture: &wgpu::Texture) -> Picture {
        let (view, filter) = (texture.create_view(&Default::default()), wgpu::FilterMode::Linear);
        Picture {
            id: self.window.renderer.write().register_native_texture(&self.window.device, &view, filter),
            size: vec2(texture.width() as f32, texture.height() as f32),
            dropped: self.dropped.clone(),
        }
    }

    pub fn free(&self, picture: TextureId) {
        self.window.renderer.write().free_texture(&picture);
    }

    /// Asks for one frame.
    pub fn wake(&self, after: Duration) {
        // With no delay at all egui draws two, which a software driver pays for dearly.
        self.context.request_repaint_after(after.max(Duration::from_nanos(1)));
    }
}
