use eframe::egui::{Key, Modifiers, PointerButton};

use super::PLAIN;
use crate::support::{CELLS, CTRL, Editor};

#[test]
fn every_way_of_opening_the_search_works_and_escape_closes_it() {
    let mut editor = Editor::open(CELLS);
    let empty = editor.spot(0.2, 0.1);
    editor.hover(empty);
    for (modifiers, key) in [(PLAIN, Key::Space), (PLAIN, Key::Tab), (Modifiers::SHIFT, Key::A)] {
        editor.key(modifiers, key);
        assert!(editor.has("Search nodes"), "{key:?}");
        editor.key(PLAIN, Key::Escape);
        assert!(!editor.has("Search nodes"));
    }
    editor.click_at(PointerButton::Secondary, empty);
    editor.click("Pattern nodes");
    editor.click("Add Bricks");
    assert_eq!(editor.selected(), ["bricks"]);
}

#[test]
fn the_search_knows_other_tools_words_operations_and_typos() {
    let mut editor = Editor::open(CELLS);
    let queries = [
        ("voronoi", "cellular"),
        ("Worley", "cellular"),
        ("perlin", "fbm"),
        ("noise", "fbm"),
        ("colorize", "ramp"),
        ("lerp", "mix"),
        ("smstep", "smoothstep"),
        ("brikcs", "bricks"),
        ("math mul", "math"),
    ];
    for (query, kind) in queries {
        editor.add(query, editor.spot(0.5, 0.5));
        let node = editor.document().nodes[editor.selected()[0]].clone();
        assert_eq!(node.kind, kind, "{query}");
        assert_eq!(node.values.get("op"), (kind == "math").then_some(&"multiply".into()));
        editor.key(CTRL, Key::Z);
    }
}

#[test]
fn a_wire_dropped_on_nothing_offers_what_fits_and_connects_it() {
    let mut editor = Editor::open(CELLS);
    let before = editor.document().clone();
    editor.drag(editor.at("Output cells.edge"), editor.spot(0.5, 0.1));
    assert!(editor.rect("Add Ramp").top() < editor.rect("Add Mix").top());
    editor.enter("smoothstep");
    assert_eq!(editor.link("smoothstep.input"), Some("cells.edge"));
    editor.assert_one_step_from(&before);

    editor.drag(editor.at("Input out.roughness"), editor.spot(0.1, 0.95));
    editor.type_text("material");
    assert!(
        editor.has("Add Split material") && !editor.has("Add Material"),
        "a material cannot be a roughness"
    );
    editor.enter("perlin");
    assert_eq!(editor.link("out.roughness"), Some("fbm.value"));
}

#[test]
fn a_node_added_at_the_edge_comes_into_view_and_the_rest_stay_still() {
    let mut editor = Editor::open(r#"(version: 1, nodes: {"out": (kind: "output")})"#);
    let before = editor.rect("Node out");
    for (kind, x, y) in [("bricks", 0.01, 0.02), ("checker", 0.99, 0.98)] {
        editor.add(kind, editor.spot(x, y));
        assert!(editor.rect("Canvas").contains_rect(editor.rect(&format!("Node {kind}"))));
        assert_eq!(editor.rect("Node out"), before);
    }
}

#[test]
fn a_replaced_node_keeps_its_wires_its_values_and_a_name_of_the_users() {
    let mut editor = Editor::open(CELLS);
    let before = editor.document().clone();
    editor.click("Node cells");
    editor.key(Modifiers::SHIFT, Key::S);
    editor.enter("perlin");
    let cells = &editor.document().nodes["cells"];
    assert_eq!((cells.kind.as_str(), cells.values["scale"].as_number()), ("fbm", Some(4.0)));
    assert_eq!([editor.link("tint.input"), editor.link("out.height")], [Some("cells.value"); 2]);
    editor.assert_one_step_from(&before);

    editor.click_at(PointerButton::Secondary, editor.at("Wire to tint.input"));
    editor.enter("levels");
    editor.key(Modifiers::SHIFT, Key::S);
    editor.enter("multiply");
    assert_eq!(
        [editor.link("multiply.a"), editor.link("tint.input")],
        [Some("cells.value"), Some("multiply.result")]
    );
    assert!(editor.has("No problems") && !editor.has("Node levels"));
}

#[test]
fn a_mask_goes_to_the_factor_of_a_new_mix() {
    let mut editor = Editor::open(r#"(version: 1, nodes: {"wall": (kind: "bricks")})"#);
    editor.drag(editor.at("Output wall.mask"), editor.spot(0.8, 0.5));
    editor.enter("mix");
    assert_eq!(editor.link("mix.factor"), Some("wall.mask"));
}

#[test]
fn the_search_shows_what_a_node_would_make_of_the_wire() {
    let mut editor =
        Editor::open(r#"(version: 1, nodes: {"grey": (kind: "constant", values: {"value": 0.2})})"#);
    let before = editor.document().clone();
    editor.drag(editor.at("Output grey.result"), editor.spot(0.1, 0.1));
    editor.type_text("invert");
    assert_eq!(editor.picture("Picture of the node").get_pixel(40, 40).0, [204, 204, 204, 255]);
    editor.key(PLAIN, Key::Escape);
    assert_eq!(*editor.document(), before);
    editor.key(PLAIN, Key::Space);
    assert!(editor.has("Picture of the node"));
    editor.type_text("invert");
    assert!(!editor.has("Picture of the node"), "it has nothing to invert");
}
