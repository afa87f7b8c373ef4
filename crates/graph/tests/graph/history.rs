//! Random edits, undone and redone.

use fastrand::Rng;
use veinwork_graph::{Document, Edit, History, Library, Literal, Node, Pair, Scope, check};

fn random_edit(rng: &mut Rng) -> Edit {
    let mut pick = |names: &[&str]| names[rng.usize(..names.len())].to_owned();
    let ids = ["a", "b", "c", "d", "e", "f.g"];
    let (id, other) = (pick(&ids), pick(&ids));
    let kind = pick(&["mix", "mix", "math", "fbm", "output", "nonsense"]);
    let input = pick(&["a", "b", "factor", "scale", "height"]);
    let from = format!("{other}.{}", pick(&["result", "result", "value", "vector"]));
    let value =
        [Literal::from(rng.f64()), "#804020".into(), f64::NAN.into(), [1, 2].into()][rng.usize(..4)].clone();
    match rng.u8(..12) {
        0..3 => Edit::Add { id, node: Node::new(&kind), at: Pair(rng.f64(), 0.0) },
        3 => Edit::Remove { id },
        4 => Edit::Rename { id, to: other },
        5 => Edit::Move { id, to: Pair(0.0, rng.f64()) },
        6 => Edit::Mute { id, muted: rng.bool() },
        7 => Edit::Set { id, input, value: rng.bool().then_some(value) },
        _ => Edit::Link { id, input, from: (rng.u8(..5) > 0).then_some(from) },
    }
}

#[test]
fn random_edits_undo_and_redo_exactly_and_never_break_the_document() {
    let library = Library::builtin();
    let (mut refused, mut links) = (0, 0);
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let mut history = History::new(Document::default());
        // The oracle: every state, and which of them is the present one.
        let (mut states, mut present) = (vec![Document::default()], 0);
        for _ in 0..200 {
            match rng.u8(..10) {
                0 => {
                    assert_eq!(history.undo(), present > 0);
                    present = usize::saturating_sub(present, 1);
                }
                1 => {
                    assert_eq!(history.redo(), present + 1 < states.len());
                    present = (present + 1).min(states.len() - 1);
                }
                _ => {
                    for _ in 0..rng.u8(1..4) {
                        let before = history.document().clone();
                        if history
                            .document_mut()
                            .apply(&Scope::Material, random_edit(&mut rng), &library)
                            .is_err()
                        {
                            assert_eq!(*history.document(), before);
                            refused += 1;
                        }
                    }
                    history.commit();
                    if *history.document() != states[present] {
                        present += 1;
                        states.splice(present.., [history.document().clone()]);
                    }
                }
            }
            assert_eq!(*history.document(), states[present]);
            let problems = check(history.document(), &library).diagnostics;
            assert!(problems.is_empty(), "{problems}");
            links += history.document().nodes.values().map(|node| node.links.len()).sum::<usize>();
        }
        while history.undo() {}
        assert_eq!(*history.document(), Document::default());
        while history.redo() {}
        assert_eq!(Some(history.document()), states.last());
    }
    assert!(refused > 100 && links > 500, "{refused} refusals and {links} links test too little");
}
