//! The UI thread's work for each frame of a gesture, in a large graph.

use eframe::egui::{Event, PointerButton, Pos2, vec2};
use eframe::egui_wgpu::RenderState;
use veinwork_editor::command::Command;
use veinwork_editor::panel::{Action, Selection};
use veinwork_graph::{Document, Input, Node, Pair};

use crate::window::Window;
use crate::{milliseconds, print_row};

/// Rows of nodes, each reading the one before it and one in the row above. One wire in eight must find
/// its way past other nodes.
fn grid(rows: i32, columns: i32) -> Document {
    let mut document = Document::default();
    let amount = Input { default: Some(0.5.into()), soft: Some(Pair(0.0, 1.0)), ..Input::default() };
    document.parameters.insert("amount".to_owned(), amount);
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let output =
            |row: i32, column| format!("n{row}_{column}.{}", if column == 0 { "value" } else { "result" });
        let (before, reach) = (output(row, column - 1), if column % 4 == 3 { 3 } else { 1 });
        let node = match (row, column) {
            (0, 0) => Node::new("parameter").with("name", "amount"),
            (_, 0) => Node::new("hash").with("scale", row + 2),
            last if last == (rows - 1, columns - 1) => Node::new("output").linked("base_color", &before),
            _ => Node::new("mix").linked("a", &before).linked("b", &output((row - 1).max(0), column - reach)),
        };
        let id = format!("n{row}_{column}");
        document.nodes.insert(id.clone(), node);
        document.layout.insert(id, Pair(200.0 * f64::from(column), 260.0 * f64::from(row)));
    }
    document
}

/// Times frames while the pointer sways about a point, with a button held or not.
fn sway(window: &mut Window, what: &str, pos: Pos2, held: Option<PointerButton>) {
    const FRAMES: usize = 200;
    window.point(pos, held, true);
    let swayed = |frame: usize| pos + vec2(40.0 * (frame as f32 * 0.4).sin(), 0.0);
    let mut times: Vec<_> = (1..=FRAMES).map(|frame| window.point(swayed(frame), None, true)).collect();
    window.point(pos, held, false);
    times.sort();
    print_row(&format!("  {what}"), [50, 95].map(|percent| milliseconds(times[FRAMES * percent / 100])));
}

pub fn run(rows: i32, columns: i32, device: &RenderState) {
    let mut window = Window::new(grid(rows, columns), device);
    window.is_blind = true;
    window.finish();
    // The thumbnails stay up, and no picture competes for a core.
    window.app.hold_previews(true);
    window.app.queue(Action::Run(Command::ZoomToFit));
    let (id, primary) = (format!("n{}_{}", rows / 2, columns / 2), Some(PointerButton::Primary));
    let node = &format!("Node {id}");
    // Just over half size is the furthest view that still names every socket.
    for (view, node_width) in [("all in sight", None), ("at 30%", Some(42.0)), ("at 55%", Some(77.0))] {
        let rect = window.find(node);
        let zoom = node_width.map_or(1.0, |width| width / rect.width());
        window.frame(vec![Event::PointerMoved(rect.center()), Event::Zoom(zoom)]);
        let title = format!("{} nodes, {view}", rows * columns);
        print_row(&title, ["median frame", "95th percentile"].map(str::to_owned));
        for (what, selection, label, held) in [
            ("hovering", Selection::default(), node.as_str(), None),
            ("panning", Selection::default(), node, Some(PointerButton::Middle)),
            ("moving a node", Selection::default(), node, primary),
            ("dragging a value", Selection::node(&id), "Factor", primary),
            ("dragging a parameter", Selection::default(), "Amount", primary),
        ] {
            window.app.queue(Action::Select(selection));
            let pos = window.find(label).center();
            sway(&mut window, what, pos, held);
        }
    }
}
