//! The workers behind the views: at rest, during a drag and after a lost device.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use eframe::egui::{Event, Key, vec2};
use veinwork_editor::panel::{Action, Selection};
use veinwork_graph::Edit;

use crate::support::{CELLS, CTRL, Editor};

fn set_scale(editor: &mut Editor, scale: i32) {
    let value = Some(scale.into());
    editor.app_mut().queue(Action::Edit(Edit::Set { id: "cells".into(), input: "scale".into(), value }));
}

#[test]
fn an_idle_editor_with_unsaved_work_asks_for_no_frames_now_or_later() {
    let mut editor = Editor::open(CELLS);
    editor.app_mut().queue(Action::Select(Selection::node("cells")));
    set_scale(&mut editor, 7);
    editor.finish_work();
    editor.wait_until("a draft is written", |editor| editor.drafts() == 1);
    editor.harness.hover_at(editor.rect("2D picture").center());
    editor.finish_work();
    editor.harness.run_steps(40);

    let requests = Arc::new(AtomicU32::new(0));
    let count = requests.clone();
    editor.harness.ctx.set_request_repaint_callback(move |_| _ = count.fetch_add(1, Ordering::Relaxed));
    editor.harness.run_steps(2);
    // Long enough for the threads that watch files and keep drafts to take a turn.
    std::thread::sleep(Duration::from_millis(1200));
    assert_eq!(requests.load(Ordering::Relaxed), 0, "{:?}", editor.harness.ctx.repaint_causes());

    set_scale(&mut editor, 4);
    editor.settle();
    assert!(requests.load(Ordering::Relaxed) > 0, "an edit does ask for one");
}

#[test]
fn the_2d_view_and_the_value_under_the_pointer_recover_from_a_lost_device() {
    let mut editor = Editor::open(CELLS);
    editor.hide_view("3D");
    editor.app_mut().queue(Action::Select(Selection::node("cells")));
    let coarse = editor.picture("2D picture");
    let read = |editor: &mut Editor, offset: f32| {
        editor.harness.hover_at(editor.rect("2D picture").center() + vec2(offset, 0.0));
        editor.finish_work();
        editor.label_with("   =")
    };
    let value = read(&mut editor, 0.0);
    set_scale(&mut editor, 7);
    assert_ne!(editor.picture("2D picture"), coarse);

    editor.app().flat_device().unwrap().destroy();
    set_scale(&mut editor, 4);
    assert_eq!(editor.picture("2D picture"), coarse);

    // This time it is the pointer that finds the device gone.
    assert_ne!(read(&mut editor, 20.0), value);
    editor.app().flat_device().unwrap().destroy();
    editor.harness.hover_at(editor.rect("2D picture").center());
    editor.wait_until("it says so", |editor| editor.has_part("The GPU was lost"));
    editor.finish_work();
    assert_eq!(read(&mut editor, 0.0), value);
}

#[test]
fn a_dragged_parameter_reaches_the_2d_view_and_a_distant_thumbnail_and_is_one_step() {
    let mut editor = Editor::open(
        r#"(version: 1, parameters: {"amount": (type: Float, default: 0.5, soft: (0, 1))}, nodes: {
            "knob": (kind: "parameter", values: {"name": "amount"}),
            "grey": (kind: "math", values: {"op": "add", "b": 0}, links: {"a": "knob.value"}),
            "out": (kind: "output", links: {"roughness": "grey.result"}),
        }, layout: {"knob": (0, 0), "grey": (220, 0), "out": (440, 0)})"#,
    );
    editor.hide_view("3D");
    let (original, from) = (editor.document().clone(), editor.rect("Amount").center());
    editor.harness.hover_at(editor.rect("Node grey").center());
    editor.harness.event(Event::Zoom(20.0 / editor.rect("Node grey").width()));
    editor.drag(from, from + vec2(30.0, 0.0));
    assert!(editor.rect("Node grey").width() < 25.0);
    let amount = editor.document().parameters["amount"].default_literal().as_number().unwrap();
    assert!(amount > 0.55);
    for label in ["2D picture", "Node grey"] {
        let picture = editor.picture(label);
        let shown = picture.get_pixel(picture.width() / 2, picture.width() * 3 / 4)[0];
        assert!((f64::from(shown) - 255.0 * amount).abs() <= 1.0, "{label}: {shown} for {amount}");
    }
    editor.key(CTRL, Key::Z);
    assert_eq!(editor.document(), &original);
}
