//! Menus, the palette, docking and the start screen.

use std::sync::Arc;

use eframe::egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;
use veinwork_editor::App;
use veinwork_editor::command::Command;
use veinwork_export::gallery::MATERIALS;

use crate::support::{CELLS, CTRL, Editor};

#[test]
fn every_command_is_in_its_menu_and_on_the_shortcuts_page() {
    let mut editor = Editor::open(CELLS);
    for commands in Command::ALL.chunk_by(|a, b| a.about().menu == b.about().menu) {
        editor.click(&format!("{:?}", commands[0].about().menu));
        commands.iter().for_each(|command| assert!(editor.has(command.about().title), "{command:?}"));
        editor.key(Modifiers::NONE, Key::Escape);
    }
    editor.key(Modifiers::NONE, Key::F1);
    for about in
        Command::ALL.iter().map(|command| command.about()).filter(|about| !about.shortcuts.is_empty())
    {
        assert!(editor.has(about.title.trim_end_matches('…')), "{}", about.title);
    }
}

#[test]
fn the_palette_runs_what_is_typed_and_its_letters_are_no_shortcuts() {
    let mut editor = Editor::open(CELLS);
    editor.key(CTRL, Key::A);
    editor.key(CTRL, Key::K);
    editor.key(Modifiers::NONE, Key::X);
    assert_eq!(editor.document().nodes.len(), 3, "X deletes only outside a text field");
    editor.enter("mat new");
    assert!(editor.has("Untitled"));
    assert_eq!(editor.document().nodes.len(), 1);
}

#[test]
fn a_view_stays_where_it_was_dragged_until_the_panels_are_reset() {
    let mut editor = Editor::open(CELLS);
    let home = editor.rect("Problems");
    editor.drag(home.center(), editor.rect("2D").center() + vec2(60.0, 0.0));
    let mut editor = editor.restart();
    editor.click("test.ron");
    assert_eq!(editor.rect("Problems").top(), editor.rect("2D").top());
    editor.click("View");
    editor.click("Reset panels");
    assert_eq!(editor.rect("Problems"), home);
}

#[test]
fn the_view_under_the_pointer_takes_the_window_and_gives_it_back() {
    let mut editor = Editor::open(CELLS);
    let (small, node) = (editor.rect("3D picture"), editor.rect("Node tint"));
    editor.hover(small.center());
    editor.key(CTRL, Key::Space);
    assert!(editor.rect("3D picture").width() > 1200.0 && !editor.has("Canvas"));
    editor.click("Restore 3D");
    assert_eq!(editor.rect("3D picture"), small);
    editor.click("Maximise Graph");
    assert!(editor.rect("Canvas").width() > 1200.0 && !editor.has("3D picture"));
    editor.key(Modifiers::ALT, Key::Num2);
    editor.click("Node tint");
    editor.key(Modifiers::ALT, Key::Num6);
    assert!(editor.has("Scrub") && editor.has("3D picture"));
    editor.click("Hide Time");
    assert!(!editor.has("Scrub") && editor.rect("Node tint") == node);
}

#[test]
fn an_open_menu_follows_the_pointer_and_lists_recent_files() {
    let mut editor = Editor::open(CELLS);
    editor.key(CTRL, Key::W);
    editor.key(CTRL, Key::N);
    editor.click("Edit");
    editor.hover(editor.at("File"));
    assert!(!editor.has("Select all"));
    editor.harness.get_by_label_contains("Open recent").click();
    editor.settle();
    editor.click("test.ron");
    assert_eq!(editor.document().nodes.len(), 3);
}

#[test]
fn a_node_is_found_by_its_kind_and_shown_in_the_inspector() {
    let mut editor = Editor::open(&CELLS.replace(r#""cells": (0, 0)"#, r#""cells": (-6000, 0)"#));
    editor.click("Problems");
    editor.key(CTRL, Key::F);
    editor.enter("cellular");
    assert_eq!(editor.selected(), ["cells"]);
    assert!(editor.has("Node cells") && editor.has("Jitter"));
}

#[test]
fn a_hidden_view_comes_back_by_its_command() {
    let mut editor = Editor::open(CELLS);
    editor.hide_view("3D");
    assert!(!editor.has("3D picture"));
    editor.key(Modifiers::ALT, Key::Num2);
    assert!(editor.has("3D picture"));
}

#[test]
fn the_gallery_opens_copies_that_have_nothing_to_lose() {
    let example = veinwork_graph::Document::from_ron(MATERIALS[0].1).unwrap();
    let by_name = MATERIALS[0].0[..1].to_uppercase() + &MATERIALS[0].0[1..].replace('_', " ");
    let mut editor = Editor::empty();
    editor.settle();
    editor.click(if example.about.title.is_empty() { &by_name } else { &example.about.title });
    assert_eq!(editor.document().nodes, example.nodes);
    editor.key(CTRL, Key::W);
    assert!(editor.has("Gallery") && !editor.has("Don't save"));
}

#[test]
fn with_no_file_an_example_opens() {
    let mut editor = Editor::starting(Arc::new(TempDir::new().unwrap()), App::resume);
    editor.settle();
    assert!(editor.document().nodes.len() > 5 && editor.has("No problems"));
}

#[test]
fn the_next_run_has_the_same_interface_size() {
    let mut editor = Editor::open(CELLS);
    for key in [Key::Equals, Key::Equals, Key::Equals, Key::Minus] {
        editor.key(CTRL, key);
    }
    assert_eq!(editor.restart().harness.ctx.zoom_factor(), 1.2);
}
