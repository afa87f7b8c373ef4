use eframe::egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, Vec2, pos2, vec2};
use veinwork_graph::Pair;

use super::PLAIN;
use crate::support::{CELLS, CTRL, Editor};

#[test]
fn boxed_nodes_move_together_as_one_step() {
    let mut editor = Editor::open(CELLS);
    let before = editor.document().clone();
    editor.drag(editor.spot(0.01, 0.05), editor.at("Node tint"));
    assert_eq!(editor.selected(), ["cells", "tint"]);
    let (from, zoom) = (editor.at("Node cells"), editor.rect("Node cells").width() / 140.0);
    editor.drag(from, from + vec2(21.0, 99.0) * zoom);
    let layout = &editor.document().layout;
    assert_eq!(
        ["cells", "tint", "out"].map(|id| layout[id]),
        [Pair(20.0, 100.0), Pair(240.0, 100.0), Pair(440.0, 0.0)]
    );
    editor.assert_one_step_from(&before);
}

#[test]
fn nodes_are_muted_and_renamed_from_keys_and_the_menu() {
    let mut editor = Editor::open(CELLS);
    editor.click("Node tint");
    editor.key(PLAIN, Key::M);
    assert!(editor.document().nodes["tint"].muted && editor.has_part("tint: Muted"));
    editor.key(PLAIN, Key::F2);
    editor.type_text("cells");
    editor.key(PLAIN, Key::Enter);
    assert!(editor.has_part("already called “cells”"));
    editor.click_at(PointerButton::Secondary, editor.at("Node cells"));
    editor.click("Rename");
    editor.enter("stones");
    assert_eq!((editor.link("tint.input"), editor.selected()), (Some("stones.f1"), vec!["stones"]));
}

#[test]
fn a_frame_carries_its_nodes_and_a_note_holds_text() {
    let mut editor = Editor::open(CELLS);
    editor.select(&["cells", "tint"]);
    editor.key(CTRL, Key::J);
    editor.enter("Stones");
    let from = editor.at("Frame Stones");
    editor.drag(from, from + Vec2::Y * 80.0);
    let layout = &editor.document().layout;
    assert!(layout["cells"].1 > 50.0 && layout["cells"].1 == layout["tint"].1 && layout["out"].1 == 0.0);
    editor.key(PLAIN, Key::Delete);
    assert_eq!((editor.document().frames.len(), editor.document().nodes.len()), (0, 3));

    editor.hover(editor.spot(0.3, 0.15));
    editor.key(Modifiers::SHIFT, Key::N);
    editor.enter("To do");
    editor.click("Note text");
    editor.type_text("Add moss.");
    assert_eq!(editor.document().frames["To do"].note, "Add moss.", "it is kept as it is typed");
}

#[test]
fn a_file_with_no_layout_is_laid_out_and_stays_saved() {
    let editor = Editor::open(&format!("{})", CELLS.split("layout").next().unwrap()));
    let [cells, tint, out] = ["cells", "tint", "out"].map(|id| editor.rect(&format!("Node {id}")));
    assert!(cells.right() < tint.left() && tint.right() < out.left());
    assert!(editor.rect("Canvas").contains_rect(cells.union(tint).union(out)));
    let mut editor = editor;
    editor.key(CTRL, Key::W);
    assert!(editor.app().document().is_none(), "it closes without asking");
}

#[test]
fn nodes_are_aligned_and_laid_out_again() {
    let mut editor = Editor::open(CELLS);
    editor.select(&["cells", "tint"]);
    editor.click("Arrange");
    editor.click("Align left");
    assert_eq!(editor.document().layout["tint"].0, 0.0);
    editor.key(Modifiers::ALT, Key::A);
    editor.key(Modifiers::SHIFT, Key::L);
    assert!(editor.rect("Node cells").right() < editor.rect("Node tint").left());
}

#[test]
fn the_view_zooms_about_the_pointer_and_pans_even_over_a_node() {
    let mut editor = Editor::open(CELLS);
    let (before, fitted) = (editor.document().clone(), editor.rect("Node tint"));
    editor.hover(fitted.center());
    editor.harness.event(Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, 3.0),
        phase: TouchPhase::Move,
        modifiers: PLAIN,
    });
    editor.settle();
    let zoomed = editor.rect("Node tint");
    assert!(zoomed.width() > 1.4 * fitted.width() && zoomed.center().distance(fitted.center()) < 0.5);
    let to = zoomed.center() + vec2(70.0, -40.0);
    editor.hold(PointerButton::Middle, zoomed.center(), to);
    editor.release(PointerButton::Middle, to);
    assert!(editor.at("Node tint").distance(to) < 0.5);
    editor.key(PLAIN, Key::Home);
    assert_eq!((editor.rect("Node tint"), editor.document()), (fitted, &before));
}

#[test]
fn a_wide_material_opens_at_its_output_with_a_map_to_the_rest() {
    let mut editor = Editor::open(&CELLS.replace(r#""cells": (0, 0)"#, r#""cells": (-6000, 0)"#));
    assert!(editor.has("Node out") && !editor.has("Node cells"));
    editor.click_at(PointerButton::Primary, editor.rect("Map of the nodes").left_center() + Vec2::X * 8.0);
    assert!(editor.has("Node cells") && !editor.has("Node out"));
    editor.key(PLAIN, Key::Home);
    assert!(editor.has("Node cells") && editor.has("Node out") && !editor.has("Map of the nodes"));
}

#[test]
fn a_frame_is_resized_by_its_corner_in_one_step() {
    let frames = r#"frames: {"Box": (at: (0, -160), size: (200, 100))}, layout:"#;
    let mut editor = Editor::open(&CELLS.replace("layout:", frames));
    let (before, title) = (editor.document().clone(), editor.rect("Frame Box"));
    let zoom = title.width() / 200.0;
    let corner = title.min + vec2(196.0, 96.0) * zoom;
    editor.drag(corner, corner + vec2(100.0, 30.0) * zoom);
    let frame = &editor.document().frames["Box"];
    assert_eq!((frame.at, frame.size), (Pair(0.0, -160.0), Pair(300.0, 130.0)));
    editor.assert_one_step_from(&before);
}

#[test]
fn a_node_held_past_the_edge_pans_the_view_and_travels_with_it() {
    let mut editor = Editor::open(CELLS);
    let (from, other) = (editor.at("Node out"), editor.at("Node tint"));
    let beyond = pos2(editor.rect("Canvas").right() + 20.0, from.y);
    editor.hold(PointerButton::Primary, from, beyond);
    editor.harness.run_steps(10);
    editor.release(PointerButton::Primary, beyond);
    let panned = other - editor.at("Node tint");
    assert!(panned.x > 100.0 && panned.y == 0.0, "{panned:?}");
    assert!(editor.at("Node out").distance(beyond) < 10.0);
}

#[test]
fn a_touchpad_pans_with_two_fingers_and_zooms_with_a_pinch() {
    let mut editor = Editor::open(CELLS);
    let before = editor.rect("Node tint");
    editor.hover(before.center());
    let (unit, delta) = (MouseWheelUnit::Point, vec2(30.0, -50.0));
    editor.harness.event(Event::MouseWheel { unit, delta, phase: TouchPhase::Move, modifiers: PLAIN });
    editor.settle();
    let panned = editor.rect("Node tint");
    assert!(panned.min.distance(before.min + delta) < 0.5 && (panned.width() - before.width()).abs() < 0.5);
    editor.hover(panned.center());
    editor.harness.event(Event::Zoom(1.25));
    editor.settle();
    let zoomed = editor.rect("Node tint");
    assert!(
        (zoomed.width() - 1.25 * before.width()).abs() < 0.5
            && zoomed.center().distance(panned.center()) < 0.5
    );
}

#[test]
fn a_key_takes_nodes_or_their_copies_along_until_a_click() {
    let mut editor = Editor::open(CELLS);
    editor.click("Node tint");
    editor.key(PLAIN, Key::L);
    assert_eq!(editor.selected(), ["cells", "tint"]);
    let (before, from) = (editor.document().clone(), editor.at("Node tint"));
    let to = from + Vec2::Y * editor.rect("Node tint").width();
    for button in [PointerButton::Secondary, PointerButton::Primary] {
        assert!(*editor.document() == before && editor.at("Node tint") == from && !editor.has("Rename"));
        editor.hover(from);
        editor.key(PLAIN, Key::G);
        editor.hover(to);
        assert!(editor.at("Node tint").distance(to) < 1.0);
        editor.click_at(button, to);
    }
    assert_eq!(["cells", "tint", "out"].map(|id| editor.document().layout[id].1), [140.0, 140.0, 0.0]);
    editor.assert_one_step_from(&before);

    let before = editor.document().clone();
    editor.key(Modifiers::SHIFT, Key::D);
    editor.hover(from);
    editor.click_at(PointerButton::Primary, from);
    assert_eq!(editor.document().nodes.len(), 5);
    assert!(editor.selected().iter().all(|id| editor.document().layout[*id].1 == 20.0));
    editor.assert_one_step_from(&before);
}
