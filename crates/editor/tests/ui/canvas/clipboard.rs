use eframe::egui::{Event, Key, OutputCommand};

use crate::support::{CELLS, CTRL, Editor};

/// Sends a cut or a copy, and returns what it put on the clipboard.
pub fn copied(editor: &mut Editor, event: Event) -> String {
    editor.harness.event(event);
    editor.harness.step();
    let text = editor.harness.output().platform_output.commands.iter().find_map(|command| match command {
        OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    });
    editor.settle();
    text.expect("something was copied")
}

pub fn paste(editor: &mut Editor, text: &str) {
    editor.harness.event(Event::Paste(text.to_owned()));
    editor.settle();
}

#[test]
fn nodes_cut_in_one_window_are_pasted_in_another() {
    let mut first = Editor::open(CELLS);
    let before = first.document().clone();
    first.select(&["cells", "tint"]);
    assert_eq!(copied(&mut first, Event::Copy).matches("kind:").count(), 2);
    let text = copied(&mut first, Event::Cut);
    assert_eq!(first.document().nodes.keys().collect::<Vec<_>>(), ["out"]);

    let mut second = Editor::open("(version: 1, nodes: {})");
    paste(&mut second, &text);
    assert_eq!(second.selected(), ["cells", "tint"]);
    assert!(second.document().nodes.iter().all(|(id, node)| before.nodes[id] == *node));
    paste(&mut second, "Dear Sir or Madam");
    assert!(second.has_part("clipboard holds no nodes"));
}

#[test]
fn a_duplicate_keeps_its_sources_and_covers_nothing() {
    let mut editor = Editor::open(CELLS);
    let before = editor.document().clone();
    editor.click("Node tint");
    editor.key(CTRL, Key::D);
    assert_eq!((editor.selected(), editor.link("tint_2.input")), (vec!["tint_2"], Some("cells.f1")));
    assert!(!editor.rect("Node tint").intersects(editor.rect("Node tint_2")));
    editor.assert_one_step_from(&before);
}
