use eframe::egui::{Key, Modifiers, PointerButton};

use super::PLAIN;
use crate::support::{CELLS, CTRL, Editor};

fn grouped() -> Editor {
    let mut editor = Editor::open(CELLS);
    editor.select(&["cells", "tint"]);
    editor.key(CTRL, Key::G);
    editor
}

#[test]
fn a_group_is_entered_given_ports_and_left_by_the_breadcrumb() {
    let mut editor = grouped();
    editor.double_click(editor.at("Node group"));
    assert!(editor.has("Node cells") && !editor.has("Node group"));
    editor.connect("Output cells.f2", "Node out");
    editor.click("Node cells");
    editor.click("Options of Jitter");
    editor.click("Expose as group input");
    editor.click("Go to Material");
    assert!(editor.has("Input group.jitter") && editor.has("Output group.f2"));
    editor.key(PLAIN, Key::I);
    assert!(editor.has("Node cells"));
    editor.key(PLAIN, Key::U);
    editor.key(CTRL | Modifiers::SHIFT, Key::G);
    assert_eq!(editor.selected(), ["cells", "tint"]);
}

#[test]
fn a_group_saved_to_the_library_is_offered_in_other_materials() {
    let mut editor = grouped();
    editor.click("Kind name");
    editor.enter("pebbles");
    editor.click_at(PointerButton::Secondary, editor.at("Node group"));
    editor.click("Save group to library");
    editor.open_new_file("other.ron", "(version: 1, nodes: {})");
    editor.add("pebbles", editor.spot(0.5, 0.5));
    assert_eq!(editor.document().nodes["pebbles"].kind, "pebbles");
    assert!(editor.has("Output pebbles.color"));
}
