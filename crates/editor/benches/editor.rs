//! How quickly the whole editor responds, with no display: `cargo bench -p veinwork-editor [-- NAME…]`.
//!
//! A name is `canvas` or one of the gallery's materials; with none, everything runs. A frame is the
//! editor's own work plus tessellation, without the window's drawing.

use std::time::{Duration, Instant};

use eframe::egui::{
    self, Event, ImageData, Modifiers, PointerButton, RawInput, Rect, TextureId, accesskit, pos2, vec2,
};
use tempfile::TempDir;
use veinwork_editor::command::Command;
use veinwork_editor::panel::Action;
use veinwork_editor::{App, Folders};
use veinwork_export::gallery::MATERIALS;
use veinwork_graph::{Document, Edit, Library, Node, Pair, Scope, split_link};
use veinwork_render::Gpu;

const PREVIEW: usize = 1024;

struct Bench {
    context: egui::Context,
    app: App,
    /// Stands for the window's device, to which pictures are uploaded.
    gpu: Gpu,
    longest_frame: Duration,
    /// The last frame's accessibility tree, if that was on.
    widgets: Vec<(accesskit::NodeId, accesskit::Node)>,
    _folder: TempDir,
}

impl Bench {
    fn new(document: Document, gpu: &Gpu) -> Self {
        let (context, folder) = (egui::Context::default(), TempDir::new().unwrap());
        let mut app = App::new(&context, Library::builtin(), Folders::under(folder.path()));
        app.open_document("bench", document);
        let mut bench = Self {
            context,
            app,
            gpu: gpu.clone(),
            longest_frame: Duration::ZERO,
            widgets: Vec::new(),
            _folder: folder,
        };
        bench.finish();
        bench
    }

    fn frame(&mut self, events: Vec<Event>) -> Duration {
        let started = Instant::now();
        let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(1600.0, 960.0)));
        let input = RawInput { screen_rect, events, max_texture_side: Some(8192), ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| self.app.show(ui));
        std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
        for delta in output.textures_delta.set.values().flatten() {
            let ImageData::Color(image) = &delta.image;
            self.gpu
                .upload(image.size.map(|side| side as u32), wgpu::TextureFormat::Rgba8Unorm, image.as_raw())
                .unwrap();
        }
        output.textures_delta.clear();
        self.widgets = output.platform_output.accesskit_update.map(|tree| tree.nodes).unwrap_or_default();
        self.gpu.queue.submit([]);
        self.longest_frame = self.longest_frame.max(started.elapsed());
        started.elapsed()
    }

    /// Runs frames at about 60 a second until the workers are idle.
    fn finish(&mut self) {
        let mut quiet = 0;
        while quiet < 4 {
            self.frame(Vec::new());
            quiet = if self.app.is_busy() { 0 } else { quiet + 1 };
            std::thread::sleep(Duration::from_millis(16));
        }
    }

    /// Where the widget with this label is.
    fn find(&mut self, label: &str) -> Rect {
        self.frame(Vec::new());
        self.context.enable_accesskit();
        self.frame(Vec::new());
        self.context.disable_accesskit();
        let found = self.widgets.iter().find(|(_, widget)| widget.label() == Some(label));
        let bounds = found.and_then(|(_, widget)| widget.bounds()).expect("the widget is in sight");
        Rect::from_x_y_ranges(bounds.x0 as f32..=bounds.x1 as f32, bounds.y0 as f32..=bounds.y1 as f32)
    }

    /// Times frames while the pointer sways about a labelled widget, with a button held or not.
    fn sway(&mut self, what: &str, label: &str, held: Option<PointerButton>) {
        const FRAMES: usize = 300;
        let pos = self.find(label).center();
        let press = |pressed| {
            let event =
                held.map(|button| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
            [Event::PointerMoved(pos)].into_iter().chain(event).collect()
        };
        self.frame(press(true));
        let moved =
            |frame: usize| vec![Event::PointerMoved(pos + vec2(40.0 * (frame as f32 * 0.4).sin(), 0.0))];
        let mut times: Vec<_> = (1..=FRAMES).map(|frame| self.frame(moved(frame))).collect();
        self.frame(press(false));
        times.sort();
        let [middle, slow] = [50, 95].map(|percent| milliseconds(times[FRAMES * percent / 100]));
        println!("  {what:<22}{middle:>14}{slow:>16}");
    }

    /// The newest picture made for the 2D view, and its width.
    fn preview(&self) -> Option<(TextureId, usize)> {
        let textures = self.context.tex_manager();
        let textures = textures.read();
        textures
            .allocated()
            .filter(|(_, meta)| meta.name == "2D view")
            .map(|(id, meta)| (*id, meta.size[0]))
            .max()
    }

    /// Scales the interface until the 2D view's tile has [`PREVIEW`] pixels across.
    fn enlarge_preview(&mut self) {
        for _ in 0..8 {
            let width = self.preview().expect("the material renders").1;
            if width.abs_diff(PREVIEW) <= 1 {
                return;
            }
            self.context.set_zoom_factor(self.context.zoom_factor() * PREVIEW as f32 / width as f32);
            self.finish();
        }
        panic!("the 2D view cannot be sized");
    }

    /// The time from a change until the full-size preview of it is on the window's device.
    fn latency(&mut self, change: impl FnOnce(&mut Document)) -> Duration {
        let mut document = self.app.document().unwrap().clone();
        change(&mut document);
        let (before, started) = (self.preview().unwrap(), Instant::now());
        self.app.queue(Action::Replace(Box::new(document)));
        self.frame(Vec::new());
        self.frame(Vec::new());
        while self.preview().is_none_or(|now| now.0 == before.0 || now.1 != before.1) {
            assert!(started.elapsed() < Duration::from_secs(300), "no preview arrived");
            std::thread::sleep(Duration::from_micros(100));
        }
        self.frame(Vec::new());
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let latency = started.elapsed();
        self.finish();
        latency
    }
}

fn median(times: impl IntoIterator<Item = Duration>) -> Duration {
    let mut times: Vec<_> = times.into_iter().collect();
    times.sort();
    times[times.len() / 2]
}

fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1e3)
}

/// Twenty rows of 25 nodes, each reading the one before it and the one above that.
fn five_hundred_nodes() -> Document {
    let mut document = Document::default();
    for (row, column) in (0..20).flat_map(|row| (0..25).map(move |column| (row, column))) {
        let earlier =
            |row: i32| format!("n{row}_{}.{}", column - 1, if column == 1 { "value" } else { "result" });
        let node = match (row, column) {
            (19, 24) => Node::new("output").linked("base_color", &earlier(row)),
            (_, 0) => Node::new("hash").with("scale", row + 2),
            _ => Node::new("mix").linked("a", &earlier(row)).linked("b", &earlier((row - 1).max(0))),
        };
        document.nodes.insert(format!("n{row}_{column}"), node);
        document
            .layout
            .insert(format!("n{row}_{column}"), Pair(200.0 * f64::from(column), 260.0 * f64::from(row)));
    }
    document
}

fn canvas(gpu: &Gpu) {
    let mut bench = Bench::new(five_hundred_nodes(), gpu);
    // The thumbnails stay up, and no worker competes for a core.
    bench.app.hold_previews(true);
    bench.app.queue(Action::Run(Command::ZoomToFit));
    let (node, primary) = ("Node n10_12", Some(PointerButton::Primary));
    // Just over half size is the furthest view that still names every socket.
    for (view, node_width) in [("all in sight", None), ("at 55%", Some(77.0))] {
        let rect = bench.find(node);
        let zoom = node_width.map_or(1.0, |width| width / rect.width());
        bench.frame(vec![Event::PointerMoved(rect.center()), Event::Zoom(zoom)]);
        println!("{:<24}{:>14}{:>16}", format!("500 nodes, {view}"), "median frame", "95th percentile");
        bench.sway("hovering", node, None);
        bench.sway("panning", node, Some(PointerButton::Middle));
        bench.sway("moving a node", node, primary);
        bench.sway("dragging a value", "Factor", primary);
    }
}

/// The wires that the base colour depends on, as a node, its input and the output that feeds it.
fn wires_to_color(document: &Document) -> Vec<(&String, &String, &String)> {
    let output = document.nodes.iter().find(|(_, node)| node.kind == "output").expect("it has an output");
    let input = ["base_color", "material"].into_iter().find_map(|input| output.1.links.get_key_value(input));
    let mut wires: Vec<_> = input.map(|(input, from)| (output.0, input, from)).into_iter().collect();
    let mut next = 0;
    while let Some(&(_, _, from)) = wires.get(next) {
        let (id, node) = document.nodes.get_key_value(split_link(from).unwrap().0).unwrap();
        if wires.iter().all(|wire| wire.0 != id) {
            wires.extend(node.links.iter().map(|(input, from)| (id, input, from)));
        }
        next += 1;
    }
    wires
}

/// The material with one of those wires, picked at random, changed in each of three ways in turn: a
/// node is put on it, it is moved to another output, or a new noise feeds it.
fn rewirings(document: &Document) -> impl Iterator<Item = Document> {
    let (wires, library, mut random) =
        (wires_to_color(document), Library::builtin(), fastrand::Rng::with_seed(1));
    let mut attempt = move |way: usize| {
        let [(id, input, from), (_, _, other)] = [(); 2].map(|()| wires[random.usize(..wires.len())]);
        let (added, from) = match way {
            0 => (Some(Node::new("mix").linked("a", from).with("factor", 0.01)), "added.result"),
            1 if other == from => return None,
            1 => (None, other.as_str()),
            _ => (Some(Node::new("fbm").with("octaves", random.u32(2..8))), "added.value"),
        };
        let add = added.map(|node| Edit::Add { id: "added".to_owned(), node, at: Pair(0.0, 0.0) });
        let link = Edit::Link { id: id.clone(), input: input.clone(), from: Some(from.to_owned()) };
        let mut rewired = document.clone();
        add.into_iter()
            .chain([link])
            .try_for_each(|edit| rewired.apply(&Scope::Material, edit, &library))
            .ok()?;
        Some(rewired)
    };
    (0..9).map(move |turn| std::iter::repeat_with(|| attempt(turn % 3)).flatten().next().unwrap())
}

fn gallery(materials: &[&(&str, &str)], gpu: &Gpu) {
    println!(
        "{:<24}{:>14}{:>14}{:>18}{:>16}",
        "to a 1024² preview", "value", "rewiring", "slowest rewiring", "longest frame"
    );
    let print = |name: &str, [value, rewiring, slowest, frame]: [String; 4]| {
        println!("  {name:<22}{value:>14}{rewiring:>14}{slowest:>18}{frame:>16}")
    };
    let mut rows = Vec::new();
    for (name, text) in materials {
        let mut bench = Bench::new(Document::from_ron(text).unwrap(), gpu);
        bench.enlarge_preview();
        // The seed is the value that reaches the most: every noise and every buffer.
        let value =
            median((0..5).map(|_| bench.latency(|document| document.seed = document.seed.wrapping_add(1))));
        bench.longest_frame = Duration::ZERO;
        let original = bench.app.document().unwrap().clone();
        let rewire = |rewired| {
            let latency = bench.latency(|document| *document = rewired);
            bench.latency(|document| document.clone_from(&original));
            latency
        };
        let rewirings: Vec<_> = rewirings(&original).map(rewire).collect();
        let slowest = *rewirings.iter().max().unwrap();
        rows.push([value, median(rewirings), slowest, bench.longest_frame]);
        print(name, rows[rows.len() - 1].map(milliseconds));
    }
    let column = |index: usize| rows.iter().map(move |row| row[index]);
    print(
        "median, or longest",
        [median(column(0)), median(column(1)), median(column(2)), column(3).max().unwrap()].map(milliseconds),
    );
}

fn main() {
    let names: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let wanted = |name: &str| names.is_empty() || names.iter().any(|own| own == name);
    let gpu = Gpu::new().unwrap();
    println!("{}", gpu.device.adapter_info().name);
    if wanted("canvas") {
        canvas(&gpu);
    }
    let materials: Vec<_> = MATERIALS.iter().filter(|material| wanted(material.0)).collect();
    if !materials.is_empty() {
        gallery(&materials, &gpu);
    }
}
