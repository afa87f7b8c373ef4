//! Nothing is cut off in a small window.

use eframe::egui::{Key, Modifiers, Rect};
use egui_kittest::kittest::{NodeT, Queryable};
use veinwork_editor::panel::{Action, Selection};
use veinwork_graph::{Document, Kinds, Library, Node};

use crate::support::{CELLS, CTRL, Editor};

impl Editor {
    /// Every widget that has a name or a text, and where it is.
    pub fn widgets(&self) -> Vec<(String, Rect)> {
        let placed = self.harness.query_all_by(|node| node.raw_bounds().is_some());
        placed
            .filter_map(|node| Some((node.accesskit_node().label().or(node.value())?, node.rect())))
            .collect()
    }
}

#[test]
fn the_page_of_every_kind_fits_the_inspector() {
    let (library, empty) = (Library::builtin(), Document::default());
    let mut editor = Editor::open(CELLS);
    let (left, window) = (editor.rect("Canvas").right(), editor.harness.ctx.content_rect());
    for kind in Kinds::new(&empty, &library).all() {
        let mut document = empty.clone();
        document.nodes.insert("node".to_owned(), Node::new(&kind.name));
        editor.app_mut().open_document("test", document);
        editor.app_mut().queue(Action::Select(Selection::node("node")));
        editor.settle();
        let mut page = editor.widgets();
        page.retain(|(_, rect)| rect.left() > left);
        assert!(page.iter().any(|(name, _)| name == "Node id"));
        for (name, rect) in page {
            assert!(rect.right() <= window.right(), "{}: {name} at {rect:?}", kind.name);
        }
    }
}

#[test]
fn menus_dialogs_and_the_search_stay_in_the_window() {
    let mut editor = Editor::open(CELLS);
    let window = editor.harness.ctx.content_rect();
    let check = |editor: &mut Editor| {
        // The search's list scrolls.
        for (name, rect) in editor.widgets().into_iter().filter(|(name, _)| !name.starts_with("Add ")) {
            assert!(window.contains_rect(rect), "{name} at {rect:?}");
        }
        editor.key(Modifiers::NONE, Key::Escape);
    };
    for menu in ["File", "Edit", "Node", "Arrange", "View", "Help"] {
        editor.click(menu);
        check(&mut editor);
    }
    editor.hover(editor.spot(0.99, 0.99));
    for (modifiers, key) in [
        (CTRL, Key::O),
        (CTRL, Key::E),
        (CTRL, Key::F),
        (Modifiers::NONE, Key::F1),
        (Modifiers::NONE, Key::Space),
    ] {
        editor.key(modifiers, key);
        check(&mut editor);
    }
}
