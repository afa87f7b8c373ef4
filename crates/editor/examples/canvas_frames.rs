//! Times the UI thread's work for one frame of the whole editor, tessellation included, with 500 nodes.
//!
//! `cargo run --release -p veinwork-editor --example canvas_frames`

use std::error::Error;
use std::time::{Duration, Instant};

use eframe::egui::{self, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use veinwork_editor::{App, Folders};
use veinwork_graph::{Document, Library, Node, Pair};

const COLUMNS: usize = 32;
const NODES: usize = 500;
const FRAMES: usize = 300;

struct Window {
    context: egui::Context,
    app: App,
}

impl Window {
    fn frame(&mut self, events: Vec<Event>) -> (Duration, egui::PlatformOutput) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let started = Instant::now();
        let mut output = self
            .context
            .run_ui(RawInput { screen_rect, events, ..RawInput::default() }, |ui| self.app.show(ui));
        std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
        output.textures_delta.clear();
        (started.elapsed(), output.platform_output)
    }

    /// The middle of the widget with this label.
    fn find(&mut self, label: &str) -> Pos2 {
        self.context.enable_accesskit();
        let nodes = self.frame(Vec::new()).1.accesskit_update.expect("it is enabled").nodes;
        self.context.disable_accesskit();
        let found = nodes.iter().find(|(_, node)| node.label() == Some(label));
        let bounds =
            found.and_then(|(_, node)| node.bounds()).unwrap_or_else(|| panic!("{label} is not in sight"));
        pos2((bounds.x0 + bounds.x1) as f32 / 2.0, (bounds.y0 + bounds.y1) as f32 / 2.0)
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.frame(vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }]);
    }

    fn button(&mut self, button: PointerButton, pos: Pos2, pressed: bool) {
        self.frame(vec![
            Event::PointerMoved(pos),
            Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE },
        ]);
    }

    /// Times frames while the pointer sways about a labelled widget, with a button held or not.
    fn time(&mut self, what: &str, label: &str, held: Option<PointerButton>) {
        let at = self.find(label);
        held.inspect(|&button| self.button(button, at, true));
        let sway = |frame: usize| Event::PointerMoved(at + vec2(40.0 * (frame as f32 * 0.4).sin(), 0.0));
        let mut times: Vec<_> =
            (1..=FRAMES).map(|frame| self.frame(vec![sway(frame)]).0.as_secs_f64() * 1e3).collect();
        held.inspect(|&button| self.button(button, at, false));
        times.sort_by(f64::total_cmp);
        println!(
            "{what:<44} median {:.2} ms, 95th percentile {:.2} ms",
            times[FRAMES / 2],
            times[FRAMES * 95 / 100]
        );
    }
}

/// A grid in which each node reads its left neighbour and one further away: 968 wires.
fn material() -> Document {
    let mut document = Document::default();
    let output =
        |index: usize| format!("n{index}.{}", if index.is_multiple_of(COLUMNS) { "value" } else { "result" });
    for index in 0..NODES {
        let (column, row) = (index % COLUMNS, index / COLUMNS);
        let node = match column {
            0 => Node::new("checker"),
            _ => Node::new("mix")
                .linked("a", &output(index - 1))
                .linked("b", &output(row.saturating_sub(1) * COLUMNS + column.saturating_sub(3))),
        };
        document.nodes.insert(format!("n{index}"), node);
        document.layout.insert(format!("n{index}"), Pair(210.0 * column as f64, 280.0 * row as f64));
    }
    document
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("many.ron");
    material().save(&path)?;
    let context = egui::Context::default();
    let mut app = App::new(&context, Library::builtin(), Folders::under(folder.path()));
    app.open(&path)?;
    let mut window = Window { context, app };
    // Thumbnails are made once, and then the workers rest, so that only the UI thread is timed.
    let mut quiet_frames = 0;
    while quiet_frames < 5 {
        window.frame(Vec::new());
        quiet_frames = if window.app.is_busy() { 0 } else { quiet_frames + 1 };
        std::thread::sleep(Duration::from_millis(100));
    }
    window.app.hold_previews(true);

    window.key(Modifiers::NONE, Key::Home);
    let (node, primary) = ("Node n240", Some(PointerButton::Primary));
    for (view, zoom) in [("all in sight", 1.0), ("at 56%, with all text", 4.0)] {
        let at = window.find(node);
        window.frame(vec![Event::PointerMoved(at), Event::Zoom(zoom)]);
        window.time(&format!("{view}: hovering"), node, None);
        window.time(&format!("{view}: panning"), node, Some(PointerButton::Middle));
        window.time(&format!("{view}: moving a node"), node, primary);
        window.time(&format!("{view}: dragging a value"), "Factor", primary);
    }
    window.key(Modifiers::COMMAND, Key::A);
    window.time("at 56%, with all text: moving every node", node, primary);
    Ok(())
}
