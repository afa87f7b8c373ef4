//! Materials that read image files.

use std::fs;

use eframe::egui::{Event, Key, Modifiers, PointerButton};
use image::{Rgb, RgbImage};
use veinwork_graph::Document;

use crate::canvas::clipboard::{copied, paste};
use crate::files::saved;
use crate::support::{CELLS, CTRL, Editor};

fn paint_photo(editor: &Editor, side: u32, color: [u8; 3]) {
    RgbImage::from_pixel(side, side, Rgb(color)).save(editor.path("photo.png")).unwrap();
}

/// A material with a selected `image` node, for a red photo beside it.
fn with_photo() -> Editor {
    let mut editor = Editor::open(CELLS);
    fs::create_dir(editor.path("inner")).unwrap();
    paint_photo(&editor, 2, [255, 0, 0]);
    editor.drop_file(&editor.path("photo.png"));
    assert_eq!(photo_path(editor.document()), "photo.png");
    editor
}

fn photo_path(document: &Document) -> &str {
    document.nodes["image"].values["path"].as_text().unwrap()
}

#[test]
fn a_dropped_image_is_found_wherever_the_material_is_saved() {
    let mut editor = with_photo();
    for (file, expected) in [("inner/moved.ron", "../photo.png"), ("back.ron", "photo.png")] {
        editor.key(CTRL | Modifiers::SHIFT, Key::S);
        editor.enter(editor.path(file).to_str().unwrap());
        assert_eq!(photo_path(editor.document()), expected);
        assert!(saved(&editor, file) == *editor.document() && !editor.has_part("(unsaved)"));
    }
}

#[test]
fn a_pasted_image_node_reads_the_same_file() {
    let mut editor = with_photo();
    let text = copied(&mut editor, Event::Cut);
    paste(&mut editor, &text);
    assert_eq!(photo_path(editor.document()), "photo.png");
    editor.open_new_file("inner/other.ron", CELLS);
    paste(&mut editor, &text);
    assert_eq!(photo_path(editor.document()), "../photo.png");
    editor.key(CTRL, Key::N);
    paste(&mut editor, &text);
    assert_eq!(photo_path(editor.document()), editor.path("photo.png").to_str().unwrap());
}

#[test]
fn a_library_group_keeps_its_image_and_changed_images_reload() {
    let mut editor = with_photo();
    editor.connect("Output image.color", "Input out.base_color");
    editor.key(CTRL, Key::G);
    editor.click("Kind name");
    editor.enter("snapshot");
    editor.click_at(PointerButton::Secondary, editor.at("Node group"));
    editor.click("Save group to library");
    editor.open_new_file("inner/other.ron", "(version: 1, nodes: {})");
    editor.hide_view("3D");
    editor.add("snapshot", editor.spot(0.5, 0.5));
    assert_eq!(editor.picture("2D picture").get_pixel(9, 9).0, [255, 0, 0, 255]);

    // Another size too, since a file system may keep times to the second.
    paint_photo(&editor, 40, [0, 0, 255]);
    editor.wait_until("the view is blue", |editor| editor.picture("2D picture").get_pixel(9, 9)[2] == 255);
}

#[test]
fn an_image_is_chosen_from_a_listing_of_its_folder() {
    let mut editor = Editor::open(r#"(version: 1, nodes: {"photo": (kind: "image")})"#);
    image::RgbaImage::new(2, 2).save(editor.path("bark.png")).unwrap();
    editor.click("Node photo");
    editor.click("Browse for Path");
    editor.click("bark.png");
    editor.click("Open");
    assert_eq!(editor.value("photo.path").unwrap(), r#""bark.png""#);
}
