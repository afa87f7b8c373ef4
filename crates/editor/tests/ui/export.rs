//! The export dialog.

use std::fs;

use eframe::egui::accesskit::Role;
use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use crate::support::{CELLS, CTRL, Editor};

#[test]
fn the_dialog_remembers_its_settings_and_ctrl_e_repeats_them() {
    let mut editor = Editor::open(CELLS);
    editor.export_textures(48);
    let path = editor.path("export/test_base_color.png");
    let first = image::open(&path).unwrap();
    assert_eq!((first.width(), first.height()), (48, 48));

    editor.click("Variations");
    editor.click("Variation 2");
    editor.key(CTRL, Key::E);
    editor.wait_for_export();
    assert_ne!(image::open(&path).unwrap(), first);

    editor.key(CTRL, Key::S);
    let mut editor = editor.restart();
    editor.open_new_file("next.ron", CELLS);
    editor.key(CTRL, Key::E);
    editor.key(Default::default(), Key::Enter);
    editor.wait_for_export();
    assert_eq!(image::open(editor.path("export/next_base_color.png")).unwrap(), first);
}

#[test]
fn the_exported_shader_is_the_one_that_the_code_view_copies() {
    let mut editor = Editor::open(CELLS);
    editor.key(CTRL, Key::E);
    editor.click("Shader");
    editor.key(Default::default(), Key::Enter);
    editor.wait_for_export();
    let exported = fs::read_to_string(editor.path("export/test.wgsl")).unwrap();
    assert!(exported.contains("fn material_at("));

    editor.click("Code");
    editor.wait_until("the code shows", |editor| editor.has("struct Material {"));
    editor.harness.get_by_label("Copy the shader").click();
    editor.harness.step();
    let (_header, code) = exported.split_once("\n\n").unwrap();
    assert_eq!(
        editor.harness.output().platform_output.commands,
        [eframe::egui::OutputCommand::CopyText(code.to_owned())]
    );
}

#[test]
fn a_cancelled_export_leaves_no_file() {
    let mut editor = Editor::open(CELLS);
    editor.start_texture_export(16384);
    editor.click("Cancel export");
    editor.wait_for_export();
    assert!(editor.has_part("Export cancelled"));
    assert_eq!(fs::read_dir(editor.path("export")).into_iter().flatten().count(), 0);
}

#[test]
fn a_material_with_errors_is_not_exported() {
    let mut editor = Editor::open(&CELLS.replace("\"ramp\"", "\"mystery\""));
    editor.export_textures(16);
    assert!(editor.has("Cannot export") && editor.has("Node “tint”") && !editor.path("export").exists());
}

#[test]
fn errors_in_nodes_that_the_output_does_not_use_stop_nothing() {
    let loose = r#"nodes: {"odd": (kind: "mystery"), "gone": (kind: "image", values: {"path": "gone.png"}),"#;
    let mut editor = Editor::open(&CELLS.replace("nodes: {", loose));
    editor.export_textures(16);
    assert!(editor.has_part("Exported 3 files"));
    editor.key(CTRL | Modifiers::SHIFT, Key::E);
    assert!(
        editor.has_part("Writes test_base_color.png, ") && editor.has("Replaces 3 files in that folder.")
    );
}

#[test]
fn the_dialog_offers_engines_and_languages() {
    let mut editor = Editor::open(CELLS);
    let godot = ["Export target", "Godot 4", "Size in pixels", "256 × 256"];
    let page = ["Shader", "Export target", "A live web page that works offline", "Occlusion"];
    for (clicks, file) in [(godot, "export/test.tres"), (page, "export/test.html")] {
        editor.key(CTRL | Modifiers::SHIFT, Key::E);
        clicks.into_iter().for_each(|label| editor.click(label));
        editor.harness.get_by_role_and_label(Role::Button, "Export").click();
        editor.settle();
        editor.wait_for_export();
        assert!(editor.path(file).exists(), "{file}");
    }
}

#[test]
fn a_copy_under_a_new_name_asks_before_it_exports() {
    let mut editor = Editor::open(CELLS);
    editor.export_textures(16);
    editor.key(CTRL | Modifiers::SHIFT, Key::S);
    editor.type_text("copy");
    editor.key(Modifiers::NONE, Key::Enter);
    editor.key(CTRL, Key::E);
    assert!(editor.has_part("Writes copy_base_color.png"));
}

#[test]
fn an_export_never_replaces_the_materials_own_file() {
    let json = veinwork_graph::Document::from_ron(CELLS).unwrap().to_json();
    let mut editor = Editor::empty();
    fs::create_dir(editor.path("export")).unwrap();
    editor.open_new_file("export/own.spv.json", &json);
    editor.key(CTRL, Key::E);
    // SPIR-V's interface goes into a JSON file beside it.
    ["Shader", "Export target", "A SPIR-V fragment shader, for Vulkan", "Export folder"]
        .into_iter()
        .for_each(|label| editor.click(label));
    editor.key(CTRL, Key::A);
    editor.type_text(&editor.path("export").display().to_string());
    editor.click("Export name");
    editor.key(CTRL, Key::A);
    editor.type_text("own");
    editor.harness.get_by_role_and_label(Role::Button, "Export").click();
    editor.settle();
    editor.wait_for_export();
    assert_eq!(fs::read_to_string(editor.path("export/own.spv.json")).unwrap(), json);
    assert!(editor.has("Cannot export") && editor.has_part("own.spv.json"));
}
