use eframe::egui::{Key, PointerButton, Vec2};

use super::PLAIN;
use crate::support::Editor;

const MIXED: &str = r#"(version: 1, nodes: {
    "tint": (kind: "ramp"),
    "mix": (kind: "mix", links: {"a": "tint.color"}),
    "out": (kind: "output", links: {"base_color": "mix.result"}),
})"#;

#[test]
fn a_number_on_a_node_is_dragged_or_typed() {
    let mut editor = Editor::open(MIXED);
    let (before, from) = (editor.document().clone(), editor.at("Value of mix.factor"));
    let to = from + Vec2::X * 40.0;
    editor.hold(PointerButton::Primary, from, to);
    assert_eq!(editor.value("mix.factor").unwrap(), "0.75");
    editor.key(PLAIN, Key::Escape);
    editor.release(PointerButton::Primary, to);
    assert_eq!(*editor.document(), before);

    editor.drag(from, to);
    assert_eq!(
        (editor.value("mix.factor").unwrap().as_str(), &editor.document().layout),
        ("0.75", &before.layout)
    );
    editor.assert_one_step_from(&before);
    editor.fill("Value of mix.factor", "1/8");
    assert_eq!(editor.value("mix.factor").unwrap(), "0.125");
    editor.click("Value of mix.factor");
    editor.type_text("0,2");
    editor.click("Node out");
    assert_eq!((editor.value("mix.factor").unwrap().as_str(), editor.selected()), ("0.2", vec!["out"]));
}

#[test]
fn a_colour_on_a_node_opens_the_picker() {
    let mut editor = Editor::open(MIXED);
    editor.click("Value of mix.b");
    editor.fill("Hex", "336699");
    assert_eq!(editor.value("mix.b").unwrap(), r##""#336699""##);
    editor.click_at(PointerButton::Primary, editor.spot(0.05, 0.1));
    assert!(!editor.has("Hex"));
}
