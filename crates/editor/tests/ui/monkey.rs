//! Seeded random use of the canvas and the inspector. `VEINWORK_MONKEYS` sets how many seeds are tried.

use eframe::egui::{Event, Key, Modifiers, PointerButton};
use fastrand::Rng;
use veinwork_editor::command::{Command, Menu};
use veinwork_graph::Document;

use crate::canvas::PLAIN;
use crate::support::{CELLS, CTRL, Editor};

const WORDS: [&str; 12] =
    ["mix", "fbm", "reroute", "blur", "wgsl", "note", "param", "curve", "0,5", "-3", "é.=", ""];

fn act(editor: &mut Editor, rng: &mut Rng) {
    // The left of the window and its bars lead to files, and so do these buttons.
    let is_target =
        |name: &str| !["Browse", "Maximise", "Variations", "Code"].iter().any(|word| name.starts_with(word));
    let (canvas, mut widgets) = (editor.rect("Canvas"), editor.widgets());
    let area = canvas.with_max_x(1270.0);
    widgets.retain(|(name, rect)| is_target(name) && area.contains(rect.center()));
    let [from, to] = [(); 2].map(|()| match rng.choice(&widgets).filter(|_| rng.u8(..4) > 0) {
        Some((_, rect)) => rect.center(),
        None => editor.spot(rng.f32(), rng.f32()),
    });
    match rng.u8(..14) {
        0..=2 => editor.click_at(PointerButton::Primary, from),
        3 => editor.click_at(PointerButton::Secondary, from),
        4 => editor.double_click(from),
        5 | 6 => editor.drag(from, to),
        7 => editor.holding(rng.choice([Modifiers::SHIFT, CTRL]).unwrap(), |editor| editor.drag(from, to)),
        8 => editor.enter(rng.choice(WORDS).unwrap()),
        9 => editor.harness.event(Event::Paste(CELLS.to_owned())),
        turn => {
            let edits = Command::ALL.iter().map(|command| command.about());
            let edits = edits.filter(|about| matches!(about.menu, Menu::Edit | Menu::Node | Menu::Arrange));
            let shortcut = rng.choice(edits.flat_map(|about| about.shortcuts).collect::<Vec<_>>()).unwrap();
            if turn == 10 {
                editor.hold(PointerButton::Primary, from, to);
            }
            editor.key(shortcut.modifiers, shortcut.logical_key);
            if turn == 10 {
                editor.release(PointerButton::Primary, to);
            }
        }
    }
}

#[test]
fn whatever_is_done_can_be_saved_and_undone() {
    for seed in 0..std::env::var("VEINWORK_MONKEYS").map_or(1, |count| count.parse().unwrap()) {
        let (mut editor, mut rng) = (Editor::open(CELLS), Rng::with_seed(seed));
        let original = editor.document().clone();
        let steps = 100;
        for _ in 0..steps {
            act(&mut editor, &mut rng);
        }
        assert_ne!(*editor.document(), original);
        (0..3).for_each(|_| editor.key(PLAIN, Key::Escape));
        assert_eq!(
            Document::from_ron(&editor.document().to_ron()).unwrap(),
            *editor.document(),
            "seed {seed}"
        );
        for _ in 0..steps {
            editor.harness.key_press_modifiers(CTRL, Key::Z);
        }
        editor.settle();
        assert_eq!(*editor.document(), original, "seed {seed}");
    }
}
