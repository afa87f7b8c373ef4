//! Opening, saving, closing, reloading and recovering.

use std::fs;

use eframe::egui::{Key, Modifiers, ViewportCommand, ViewportId};
use veinwork_editor::App;
use veinwork_graph::Document;

use crate::support::{CELLS, CTRL, Editor};

/// Makes an edit by adopting a variation, which reseeds the material.
pub fn edit(editor: &mut Editor) {
    editor.click("Variations");
    editor.click("Variation 1");
    editor.click("Graph");
    assert_ne!(editor.document().seed, 0);
}

pub fn edited() -> Editor {
    let mut editor = Editor::open(CELLS);
    edit(&mut editor);
    editor
}

pub fn saved(editor: &Editor, name: &str) -> Document {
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
    editor.wait_until("a draft is written", |editor| editor.drafts() == 1);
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
    assert_eq!(editor.drafts(), 1, "recovered work is kept once until it is saved");
    editor.click("Recover");
    editor.key(CTRL, Key::S);
    assert_eq!(saved(&editor, "test.ron"), document);
    assert_eq!(editor.restart().drafts(), 0);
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
fn two_editors_on_one_file_never_overwrite_each_other_unasked() {
    let mut first = edited();
    let mut second = Editor::in_folder(first.folder.clone());
    second.settle();
    second.app_mut().open(&first.path("test.ron")).unwrap();
    second.settle();
    second.click("Variations");
    second.click("Variation 2");
    first.wait_until("each has a draft", |editor| editor.drafts() == 2);

    second.key(CTRL, Key::S);
    // Sooner than the first could notice by watching, or else just as it does.
    first.key(CTRL, Key::S);
    assert!(first.has("Replace the newer test.ron?") || first.has("test.ron changed on disk"));
    assert_eq!(&saved(&first, "test.ron"), second.document());
    first.wait_until("only the saved draft has gone", |editor| editor.drafts() == 1);

    let mine = first.document().clone();
    let mut first = first.restart();
    first.click("Recover");
    assert!(first.has("test.ron changed on disk"), "the draft is older than the file");
    first.click("Keep my edits");
    first.key(CTRL, Key::S);
    second.wait_until("the second follows", |editor| *editor.document() == mine);
}

#[test]
fn saving_over_a_file_that_is_half_edited_by_hand_asks_first() {
    let mut editor = edited();
    fs::write(editor.path("test.ron"), "(version: 1, nodes: {").unwrap();
    editor.key(CTRL, Key::S);
    editor.click("Cancel");
    assert!(Document::load(editor.path("test.ron")).is_err());
    editor.key(CTRL, Key::S);
    editor.click("Replace");
    assert_eq!(&saved(&editor, "test.ron"), editor.document());
}

#[test]
fn the_next_run_opens_the_same_files() {
    let mut editor = Editor::open(CELLS);
    editor.open_new_file("closed.ron", CELLS);
    editor.key(CTRL, Key::W);
    editor.open_new_file("deleted.ron", CELLS);
    let (folder, deleted) = (editor.folder.clone(), editor.path("deleted.ron"));
    drop(editor);
    fs::remove_file(deleted).unwrap();
    let mut editor = Editor::starting(folder, App::resume);
    editor.settle();
    assert!(editor.has("test.ron") && !editor.has("closed.ron") && !editor.has("deleted.ron"));
}
