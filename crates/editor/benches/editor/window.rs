//! The editor as its window runs it, but drawn into a texture and with no wait for a display's refresh.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use eframe::egui::{
    self, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, ViewportId, accesskit, pos2, vec2,
};
use eframe::egui_wgpu::{RenderState, RendererOptions, ScreenDescriptor};
use tempfile::TempDir;
use veinwork_editor::{App, Folders};
use veinwork_graph::{Document, Library};

/// The window's device, with egui's renderer on it.
pub fn open_device() -> RenderState {
    let options = RendererOptions { dithering: false, ..Default::default() };
    egui_kittest::wgpu::create_render_state(eframe::NativeOptions::default().wgpu_options.wgpu_setup, options)
}

pub struct Window {
    pub context: egui::Context,
    pub app: App,
    pub size: Vec2,
    /// Frames are left undrawn while this is set.
    pub is_blind: bool,
    /// The most UI work in one frame.
    pub longest_frame: Duration,
    pub frame_started: Instant,
    opened: Instant,
    device: RenderState,
    surface: Option<wgpu::Texture>,
    /// Rung when the editor asks for a frame.
    wake: Receiver<()>,
    wants_frame: bool,
    /// The last frame's accessibility tree, if that was on.
    widgets: Vec<(accesskit::NodeId, accesskit::Node)>,
    _folder: TempDir,
}

impl Window {
    pub fn new(document: Document, device: &RenderState) -> Self {
        let (context, folder) = (egui::Context::default(), TempDir::new().unwrap());
        let (bell, wake) = mpsc::channel();
        context.set_request_repaint_callback(move |request| {
            if request.delay.is_zero() {
                bell.send(()).ok();
            }
        });
        let mut app = App::new(&context, device, Library::builtin(), Folders::under(folder.path()));
        app.open_document("bench", document);
        Self {
            context,
            app,
            size: vec2(1600.0, 960.0),
            is_blind: false,
            longest_frame: Duration::ZERO,
            frame_started: Instant::now(),
            opened: Instant::now(),
            device: device.clone(),
            surface: None,
            wake,
            wants_frame: true,
            widgets: Vec::new(),
            _folder: folder,
        }
    }

    /// Runs and draws one frame. Returns the UI work: the editor's, tessellation and texture uploads.
    pub fn frame(&mut self, events: Vec<Event>) -> Duration {
        self.wake.try_iter().for_each(drop);
        self.frame_started = Instant::now();
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), self.size));
        let time = Some(self.opened.elapsed().as_secs_f64());
        let input =
            RawInput { screen_rect, events, time, max_texture_side: Some(8192), ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| self.app.show(ui));
        let meshes = self.context.tessellate(output.shapes, output.pixels_per_point);
        let RenderState { device, queue, renderer, .. } = self.device.clone();
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| renderer.write().update_texture(&device, &queue, id, delta));
        }
        let work = self.frame_started.elapsed();
        if !self.is_blind {
            self.draw(&meshes, output.pixels_per_point);
        }
        output.textures_delta.free.drain().for_each(|id| renderer.write().free_texture(&id));
        self.widgets = output.platform_output.accesskit_update.map(|tree| tree.nodes).unwrap_or_default();
        self.wants_frame = output.viewport_output[&ViewportId::ROOT].repaint_delay.is_zero();
        self.longest_frame = self.longest_frame.max(work);
        work
    }

    fn draw(&mut self, meshes: &[egui::ClippedPrimitive], pixels_per_point: f32) {
        let RenderState { device, queue, renderer, target_format, .. } = &self.device;
        let size = self.context.content_rect().size() * pixels_per_point;
        let size_in_pixels @ [width, height] = [size.x, size.y].map(|side| side.round() as u32);
        self.surface.take_if(|surface| [surface.width(), surface.height()] != size_in_pixels);
        let surface = self.surface.get_or_insert_with(|| {
            device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: *target_format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            })
        });
        let screen = ScreenDescriptor { size_in_pixels, pixels_per_point };
        let mut encoder = device.create_command_encoder(&Default::default());
        renderer.write().update_buffers(device, queue, &mut encoder, meshes, &screen);
        let view = &surface.create_view(&Default::default());
        let target = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
        renderer.read().render(&mut encoder.begin_render_pass(&pass).forget_lifetime(), meshes, &screen);
        // Like a window, it works on one frame while the GPU draws the one before.
        self.wait_until_drawn();
        self.device.queue.submit([encoder.finish()]);
    }

    pub fn wait_until_drawn(&self) {
        self.device.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    }

    /// Draws frames as the editor asks for them, until one shows what is awaited.
    pub fn run_until(&mut self, is_shown: impl Fn(&App) -> bool) {
        while !is_shown(&self.app) {
            if !self.wants_frame {
                self.wake.recv_timeout(Duration::from_secs(60)).expect("the editor asks for a frame");
            }
            self.frame(Vec::new());
        }
        self.wait_until_drawn();
    }

    /// Runs frames until the workers are idle and all their results are shown.
    pub fn finish(&mut self) {
        for _ in 0..3 {
            self.frame(Vec::new());
            self.run_until(|app| !app.is_busy());
        }
    }

    /// Moves the pointer, and presses or releases a button there if given one.
    pub fn point(&mut self, pos: Pos2, button: Option<PointerButton>, pressed: bool) -> Duration {
        let modifiers = Modifiers::NONE;
        let press = button.map(|button| Event::PointerButton { pos, button, pressed, modifiers });
        self.frame([Event::PointerMoved(pos)].into_iter().chain(press).collect())
    }

    pub fn drag(&mut self, from: Pos2, by: Vec2) {
        let primary = Some(PointerButton::Primary);
        for (pos, button, pressed) in
            [(from, None, false), (from, primary, true), (from + by, None, true), (from + by, primary, false)]
        {
            self.point(pos, button, pressed);
        }
    }

    /// Where the widget with this label is.
    pub fn find(&mut self, label: &str) -> Rect {
        self.frame(Vec::new());
        self.context.enable_accesskit();
        self.frame(Vec::new());
        self.context.disable_accesskit();
        let found = self.widgets.iter().find(|(_, widget)| widget.label() == Some(label));
        let bounds = found.and_then(|(_, widget)| widget.bounds()).expect("the widget is in sight");
        Rect::from_x_y_ranges(bounds.x0 as f32..=bounds.x1 as f32, bounds.y0 as f32..=bounds.y1 as f32)
    }
}
