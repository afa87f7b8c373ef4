//! The inspector's controls.

use eframe::egui::{Key, PointerButton, Vec2, vec2};
use veinwork_graph::{Literal, Pair, PortType, Space};

use crate::canvas::PLAIN;
use crate::support::{CELLS, CTRL, Editor};

fn showing(id: &str) -> Editor {
    let mut editor = Editor::open(CELLS);
    editor.click(&format!("Node {id}"));
    editor
}

impl Editor {
    /// The value of `"node.input"`, as a file spells it.
    pub fn value(&self, input: &str) -> Option<String> {
        let (id, input) = input.split_once('.').unwrap();
        self.document().nodes[id].values.get(input).map(Literal::to_string)
    }

    pub fn fill(&mut self, label: &str, text: &str) {
        self.click(label);
        self.type_text(text);
        self.key(PLAIN, Key::Enter);
    }
}

#[test]
fn a_drag_stays_in_the_soft_range_and_is_one_step() {
    let mut editor = showing("cells");
    let (before, from) = (editor.document().clone(), editor.at("Jitter"));
    editor.drag(from, from - Vec2::X * 40.0);
    assert_eq!(editor.value("cells.jitter").unwrap(), "0.75");
    editor.assert_one_step_from(&before);
    let from = editor.at("Scale");
    editor.drag(from, from - Vec2::X * 400.0);
    assert_eq!(editor.value("cells.scale").unwrap(), "1");
    editor.click("Reset Scale");
    assert_eq!(editor.value("cells.scale"), None);
}

#[test]
fn typed_numbers_may_be_arithmetic_with_a_decimal_comma() {
    let mut editor = showing("cells");
    for (label, typed, stored) in [
        ("Jitter", "0,25", "0.25"),
        ("Jitter", "0.1 + 0.2", "0.3"),
        ("Jitter", "a lot", "0.3"),
        ("Jitter", "7", "1"),
        ("Scale", "2^7 * (1,5 - 0,5)", "128"),
        ("Octaves", "5/2", "3"),
        ("Seed", "4294967295", "4294967295"),
    ] {
        editor.fill(label, typed);
        assert_eq!(editor.value(&format!("cells.{}", label.to_lowercase())).unwrap(), stored, "{typed}");
        assert!(typed != "a lot" || editor.has_part("is not a number"));
    }
    editor.click("Gain");
    editor.type_text("0.9");
    editor.key(PLAIN, Key::Escape);
    assert_eq!(editor.value("cells.gain"), None);
}

#[test]
fn choices_toggles_vectors_and_the_dice_set_their_inputs() {
    let mut editor = showing("cells");
    editor.click("Roll Seed");
    assert!(editor.value("cells.seed").is_some_and(|seed| seed != "0"));
    editor.click("Even walls");
    assert_eq!(editor.value("cells.even_walls").unwrap(), "true");
    assert!(!editor.has("Exponent"));
    editor.click("Metric");
    editor.click("Minkowski");
    assert!(editor.has("Exponent") && !editor.has("Even walls"));
    editor.click("Set each axis of Scale");
    editor.fill("Scale y", "9");
    assert_eq!(editor.value("cells.scale").unwrap(), "[4, 9]");
}

#[test]
fn a_colour_is_typed_or_picked() {
    let mut editor = showing("out");
    editor.fill("Emission hex", "F80");
    assert_eq!(editor.value("out.emission").unwrap(), r##""#ff8800""##);
    editor.click("Emission");
    let hue = editor.rect("Hue");
    editor.drag(hue.center(), hue.left_center() - Vec2::X * 20.0);
    assert_eq!(editor.value("out.emission").unwrap(), r##""#ff0000""##);
    editor.fill("Hue in degrees", "240");
    assert_eq!(editor.value("out.emission").unwrap(), r##""#0000ff""##);
    editor.fill("Glow strength", "4");
    assert_eq!(editor.value("out.emission").unwrap(), "[0, 0, 4, 1]");
}

#[test]
fn a_colour_is_mixed_with_a_colour_and_values_are_copied_to_inputs_that_take_them() {
    let mut editor = Editor::open(CELLS);
    editor.drag(editor.at("Output tint.color"), editor.spot(0.5, 0.1));
    editor.key(PLAIN, Key::Enter);
    editor.fill("B hex", "123456");
    editor.click("Options of B");
    editor.click("Copy value");
    editor.click("Node tint");
    editor.click("Options of Stops");
    editor.click("Paste value");
    editor.key(PLAIN, Key::Escape);
    assert_eq!(editor.value("tint.stops"), None);
    editor.click("Node out");
    editor.click("Options of Emission");
    editor.click("Paste value");
    assert_eq!(editor.value("out.emission").unwrap(), r##""#123456""##);
}

#[test]
fn gradient_stops_are_added_moved_coloured_and_removed() {
    let mut editor = showing("tint");
    let middle = editor.at("Stops");
    editor.click_at(PointerButton::Primary, middle);
    // Half of white's light is 188 in sRGB.
    assert_eq!(
        editor.value("tint.stops").unwrap(),
        r##"[[0, "#000000"], [0.5, "#bcbcbc"], [1, "#ffffff"]]"##
    );
    let quarter = middle - Vec2::X * (editor.rect("Stops").width() - 12.0) / 4.0;
    editor.drag(middle, quarter);
    editor.fill("Stops color hex", "#c86432");
    assert_eq!(
        editor.value("tint.stops").unwrap(),
        r##"[[0, "#000000"], [0.25, "#c86432"], [1, "#ffffff"]]"##
    );
    editor.click_at(PointerButton::Secondary, quarter);
    editor.click("Gradient tools");
    editor.click("Reverse");
    assert_eq!(editor.value("tint.stops").unwrap(), r##"[[0, "#ffffff"], [1, "#000000"]]"##);
}

#[test]
fn curve_points_are_added_and_moved() {
    let mut editor = Editor::open(
        r#"(version: 1, nodes: {"bend": (kind: "curve", values: {"points": [[0, 0], [1, 1]]})})"#,
    );
    editor.click("Node bend");
    let (before, plot) = (editor.document().clone(), editor.rect("Points").shrink(8.0));
    editor.drag(plot.center(), plot.lerp_inside(vec2(0.25, 0.25)));
    assert_eq!(editor.value("bend.points").unwrap(), "[[0, 0], [0.25, 0.75], [1, 1]]");
    editor.assert_one_step_from(&before);
}

#[test]
fn an_exposed_input_is_undone_redone_and_then_set_as_a_parameter() {
    let mut editor = showing("cells");
    let before = editor.document().clone();
    editor.click("Options of Scale");
    editor.click("Expose as parameter");
    assert_eq!(editor.link("cells.scale"), Some("scale.value"));
    assert_eq!(editor.document().parameters["scale"].default, Some(4.into()));
    editor.assert_one_step_from(&before);
    editor.fill("Scale", "6");
    assert_eq!(editor.document().parameters["scale"].default, Some(6.into()));

    editor.key(PLAIN, Key::Home);
    editor.double_click(editor.at("Node scale"));
    editor.enter("cell size");
    assert_eq!((editor.link("cells.scale"), editor.selected()), (Some("cell_size.value"), vec!["cell_size"]));
    editor.click_at(PointerButton::Primary, editor.spot(0.5, 0.95));
    editor.click("Edit Cell size");
    editor.fill("Name", "stones");
    editor.fill("Slider max", "20");
    assert_eq!(editor.document().parameters["stones"].soft, Some(Pair(1.0, 20.0)));
    editor.fill("Save these values as a preset", "few");
    editor.fill("Stones", "18");
    editor.click("Preset");
    editor.click("Few");
    assert_eq!(editor.document().parameters["stones"].default, Some(6.into()));
}

#[test]
fn with_nothing_selected_it_edits_the_material() {
    let mut editor = Editor::open(CELLS);
    editor.click("Material space");
    editor.click("Solid");
    editor.fill("Material seed", "7");
    editor.fill("Loop", "4");
    editor.click("Tile size");
    editor.fill("Tile size h", "2,5");
    editor.click("Region");
    editor.fill("Region w", "3");
    editor.click("About");
    editor.fill("Title", "Stones");
    editor.click("Extra outputs");
    editor.click("Add output");
    let document = editor.document();
    assert_eq!((document.space, document.seed, document.period), (Space::Solid, 7, 4.0));
    assert_eq!(
        (document.tile_size, document.region),
        (Some(Pair(1.0, 2.5)), Some((Pair(0.0, 0.0), Pair(3.0, 1.0))))
    );
    assert_eq!((document.about.title.as_str(), document.outputs["mask"].ty), ("Stones", PortType::Float));
    assert!(editor.has("Input out.mask"));
}

#[test]
fn an_error_in_a_wgsl_node_is_shown_at_its_line() {
    let mut editor = Editor::open("(version: 1, nodes: {})");
    editor.add("wgsl", editor.spot(0.3, 0.9));
    editor.click("WGSL code");
    editor.key(CTRL, Key::A);
    editor.type_text("fn value() -> f32 {\n    return nonsense;\n}");
    assert!(editor.document().kinds["custom"].wgsl.ends_with("nonsense;\n}"));
    editor.finish_work();
    assert!(editor.has_part("Line 2: ") && editor.has("custom: It has an error"));
}
