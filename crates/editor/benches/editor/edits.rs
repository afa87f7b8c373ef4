//! The time from an edit until a frame with its 1024² preview has been drawn.
//!
//! The 3D view and the thumbnails are in sight, and follow each edit too.

use std::time::{Duration, Instant};

use eframe::egui::vec2;
use eframe::egui_wgpu::RenderState;
use veinwork_editor::panel::Action;
use veinwork_graph::{Document, Edit, Library, Node, Pair, Scope, split_link};

use crate::window::Window;
use crate::{median, medians, milliseconds, print_row};

const PREVIEW: u32 = 1024;

/// Makes the window a 1440p screen, and drags the 3D view's edges until the 2D view below it has
/// [`PREVIEW`] pixels across.
fn enlarge_preview(window: &mut Window) {
    window.size = vec2(2560.0, 1440.0);
    window.app.hold_previews(true);
    let lit = window.find("3D picture");
    window.drag(lit.right_center(), vec2(PREVIEW as f32 + 100.0 - lit.right(), 0.0));
    let (lit, flat) = (window.find("3D picture"), window.find("2D picture"));
    window.drag(lit.center_bottom(), vec2(0.0, flat.height() - PREVIEW as f32));
    window.app.hold_previews(false);
    window.finish();
    let width = window.app.flat_picture().expect("the material renders").1;
    assert!(width.abs_diff(PREVIEW) <= 2, "the 2D view is {width} pixels wide");
}

/// The times until the frame that has the new picture starts, and until it is drawn.
fn latency(window: &mut Window, change: impl FnOnce(&mut Document)) -> [Duration; 2] {
    let mut document = window.app.document().unwrap().clone();
    change(&mut document);
    let ((old, width), started) = (window.app.flat_picture().unwrap(), Instant::now());
    window.app.queue(Action::Replace(Box::new(document)));
    window.frame(Vec::new());
    window.run_until(|app| app.flat_picture().is_some_and(|new| new.0 != old && new.1 == width));
    let latency = [window.frame_started - started, started.elapsed()];
    window.finish();
    latency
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

pub fn run(materials: &[&(&str, &str)], device: &RenderState) {
    let titles = ["value: ready", "drawn", "rewiring", "slowest", "longest frame"];
    print_row("to a 1024² preview", titles.map(str::to_owned));
    let mut rows = Vec::new();
    for (name, text) in materials {
        let mut window = Window::new(Document::from_ron(text).unwrap(), device);
        enlarge_preview(&mut window);
        // The seed is the value that reaches the most: every noise and every buffer.
        let reseed = |_| latency(&mut window, |document| document.seed = document.seed.wrapping_add(1));
        let values: Vec<_> = (0..15).map(reseed).collect();
        let [ready, drawn] = [0, 1].map(|moment| median(values.iter().map(|times| times[moment])));
        window.longest_frame = Duration::ZERO;
        let original = window.app.document().unwrap().clone();
        let rewire = |rewired| {
            let [_, drawn] = latency(&mut window, |document| *document = rewired);
            latency(&mut window, |document| document.clone_from(&original));
            drawn
        };
        let rewirings: Vec<_> = rewirings(&original).map(rewire).collect();
        let slowest = *rewirings.iter().max().unwrap();
        rows.push([ready, drawn, median(rewirings), slowest, window.longest_frame]);
        print_row(&format!("  {name}"), rows[rows.len() - 1].map(milliseconds));
    }
    let mut summary = medians(&rows);
    summary[4] = rows.iter().map(|row| row[4]).max().unwrap();
    print_row("  median, or longest", summary.map(milliseconds));
}
