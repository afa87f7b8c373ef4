//! Opening, saving, closing, reloading and recovering.

use std::fs;

use eframe::egui::{Key, Modifiers, ViewportCommand, ViewportId};
use veinwork_graph::Document;

use crate::support::{CELLS, CTRL, Editor};

/// Makes an edit by adopting a variation, which reseeds the material.
fn edit(editor: &mut Editor) {
    editor.click("Variations");
    editor.click("Variation 1");
    editor.click("Graph");
    assert_ne!(editor.document().seed, 0);
}

fn edited() -> Editor {
    let mut editor = Editor::open(CELLS);
    edit(&mut editor);
    editor
}

fn saved(editor: &Editor, name: &str) -> Document {
    Document::load(editor.path(name)).unwrap()
}

#[test]
fn unsaved_is_a_comparison_with_the_file() {
    let mut editor = edited();
    assert!(editor.has("test.ron (unsaved)"));
    editor.key(CTRL, Key::Z);
    assert!(editor.has("test.ron"));
    editor.key(CTRL | Modifiers::SHIFT, Key::Z);
    editor.key(CTRL, Key::S);
    assert!(editor.has("test.ron"));
    assert_eq!(&saved(&editor, "test.ron"), editor.document());
    editor.key(CTRL, Key::Z);
    assert!(editor.has("test.ron (unsaved)"));
}

#[test]
fn a_typed_path_saves_and_opens_and_replacing_takes_a_second_yes() {
    let mut editor = edited();
    let document = editor.document().clone();
    fs::write(editor.path("other.ron"), "precious").unwrap();
    editor.key(CTRL | Modifiers::SHIFT, Key::S);
    editor.type_text("other");
    editor.key(Modifiers::NONE, Key::Enter);
    assert_eq!(fs::read_to_string(editor.path("other.ron")).unwrap(), "precious");
    editor.click("Replace");
    editor.key(CTRL, Key::W);
    assert!(editor.app().document().is_none());

    editor.key(CTRL, Key::O);
    editor.enter(editor.path("other.ron").to_str().unwrap());
    assert_eq!(editor.document(), &document);

    let mut editor = editor.restart();
    editor.click("other.ron");
    assert_eq!(editor.document(), &document, "from the recent files");
}

#[test]
fn closing_an_unsaved_tab_asks_first() {
    let mut editor = edited();
    let document = editor.document().clone();
    editor.click("Close test.ron");
    editor.click("Cancel");
    assert_eq!(editor.document(), &document);
    editor.key(CTRL, Key::W);
    editor.click("Save");
    assert!(editor.app().document().is_none());
    assert_eq!(saved(&editor, "test.ron"), document);
}

#[test]
fn quitting_asks_about_every_unsaved_tab() {
    let mut editor = edited();
    editor.open_new_file("second.ron", CELLS);
    edit(&mut editor);
    let closes = |editor: &Editor| {
        editor.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::Close)
    };
    editor.key(CTRL, Key::Q);
    assert!(editor.has("Save changes to test.ron?"));
    editor.click("Don't save");
    assert!(editor.has("Save changes to second.ron?") && !closes(&editor));
    editor.click("Save");
    assert!(closes(&editor));
    assert_eq!(saved(&editor, "test.ron").seed, 0);
    assert_ne!(saved(&editor, "second.ron").seed, 0);
    assert!(!editor.restart().has("Recover"));
}

#[test]
fn a_failed_save_says_why_and_keeps_the_work() {
    let mut editor = edited();
    editor.key(CTRL | Modifiers::SHIFT, Key::S);
    editor.enter(editor.path("missing/new.ron").to_str().unwrap());
    assert!(editor.has("Cannot save new.ron") && editor.has("test.ron (unsaved)"));
}

#[test]
fn a_file_that_changes_on_disk_reloads_and_asks_first_over_edits() {
    let with_seed = |seed: u32| CELLS.replace("version: 1,", &format!("version: 1, seed: {seed},"));
    let mut editor = Editor::open(CELLS);
    fs::write(editor.path("test.ron"), with_seed(7)).unwrap();
    editor.wait_until("it reloads", |editor| editor.document().seed == 7);
    assert!(editor.has("test.ron"));

    edit(&mut editor);
    let mine = editor.document().clone();
    for (seed, answer) in [(88, "Keep my edits"), (999, "Reload")] {
        fs::write(editor.path("test.ron"), with_seed(seed)).unwrap();
        editor.wait_until("it asks", |editor| editor.has("test.ron changed on disk"));
        assert_eq!(editor.document(), &mine);
        editor.click(answer);
    }
    assert_eq!(editor.document().seed, 999);
    editor.key(CTRL, Key::Z);
    assert_eq!(editor.document(), &mine);
}

#[test]
fn a_file_that_breaks_on_disk_leaves_the_tab_as_the_unsaved_good_copy() {
    let mut editor = Editor::open(CELLS);
    fs::write(editor.path("test.ron"), "(version: 1, nodes: {").unwrap();
    editor.wait_until("it notices", |editor| editor.has("test.ron (unsaved)"));
    assert_eq!(editor.document(), &Document::from_ron(CELLS).unwrap());
}

#[test]
fn unsaved_work_reaches_the_disk_while_running_and_is_offered_until_it_is_taken() {
    let mut editor = edited();
    let document = editor.document().clone();
    let drafts = |editor: &Editor| {
        let runs = fs::read_dir(editor.path("recovery")).into_iter().flatten().flatten();
        runs.filter(|run| run.path().join("0.json").exists()).count()
    };
    editor.wait_until("a draft is written", |editor| drafts(editor) == 1);
    let mut second_window = Editor::in_folder(editor.folder.clone());
    second_window.settle();
    assert!(!second_window.has("Recover"), "a running editor's work is its own");

    let mut editor = editor.restart();
    editor.click("Ask next time");
    let mut editor = editor.restart();
    editor.click("Recover");
    assert_eq!(editor.document(), &document);
    assert!(editor.has("test.ron (unsaved)"));

    let mut editor = editor.restart();
    assert_eq!(drafts(&editor), 1, "recovered work is kept once until it is saved");
    editor.click("Recover");
    editor.key(CTRL, Key::S);
    assert_eq!(saved(&editor, "test.ron"), document);
    assert_eq!(drafts(&editor.restart()), 0);
}

#[test]
fn bad_recovery_and_preference_files_do_not_stop_the_editor() {
    let editor = edited();
    let run = editor.path("recovery/crashed");
    fs::create_dir_all(&run).unwrap();
    fs::write(run.join("lock"), "").unwrap();
    fs::write(run.join("0.json"), b"{\"name\": \xff").unwrap();
    fs::write(editor.path("config/editor.ron"), "(dock: 5").unwrap();
    let mut editor = editor.restart();
    assert!(editor.has_part("A recovery file could not be read"));
    assert!(editor.path("recovery/crashed.0.json.damaged").exists());
    editor.click("Recover");
    assert_ne!(editor.document().seed, 0, "the good draft beside it survives");
}

#[test]
fn a_broken_graph_opens_shows_its_problems_and_saves_with_its_comments() {
    let broken = CELLS.replace(
        r#""tint": (kind: "ramp""#,
        "// Keep me.\n\"tint\": (kind: \"mystery\", values: {\"odd\": 3}",
    );
    let mut editor = Editor::open(&broken);
    editor.click("1 error");
    editor.click("node `tint`: unknown kind `mystery`");
    assert_eq!(editor.app().selection().unwrap().active.as_deref(), Some("tint"));
    editor.key(CTRL, Key::S);
    assert_eq!(saved(&editor, "test.ron"), Document::from_ron(&broken).unwrap());
    assert!(fs::read_to_string(editor.path("test.ron")).unwrap().contains("// Keep me."));
}

#[test]
fn dropped_materials_open_in_tabs_and_other_files_are_explained() {
    let mut editor = Editor::open(CELLS);
    fs::write(editor.path("dropped.ron"), "(version: 1, seed: 5, nodes: {})").unwrap();
    editor.drop_file(&editor.path("dropped.ron"));
    assert_eq!(editor.document().seed, 5);
    editor.key(CTRL, Key::Tab);
    assert_eq!(editor.document().seed, 0);
    editor.click("dropped.ron");
    assert_eq!(editor.document().seed, 5);

    fs::write(editor.path("notes.txt"), "hello").unwrap();
    editor.drop_file(&editor.path("notes.txt"));
    assert!(editor.has("Cannot open notes.txt"));
}

#[test]
fn a_dropped_image_is_found_wherever_the_material_is_saved() {
    let mut editor = Editor::open(CELLS);
    image::RgbImage::new(2, 2).save(editor.path("photo.png")).unwrap();
    editor.drop_file(&editor.path("photo.png"));
    let image_path =
        |document: &Document| document.nodes["image"].values["path"].as_text().unwrap().to_owned();
    assert_eq!(image_path(editor.document()), "photo.png");

    fs::create_dir(editor.path("inner")).unwrap();
    editor.key(CTRL | Modifiers::SHIFT, Key::S);
    editor.enter(editor.path("inner/moved").to_str().unwrap());
    let moved = saved(&editor, "inner/moved.ron");
    assert!(editor.path("inner").join(image_path(&moved)).exists());
    assert!(&moved == editor.document() && editor.has("moved.ron"));
}
