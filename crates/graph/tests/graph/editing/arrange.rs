use veinwork_graph::{Alignment, Card, Document, Frame, Kinds, Library, Node, Pair, split_link};

use super::{TOP, ids, material, stones};

/// Left, top, right and bottom.
fn edges(document: &Document, id: &str) -> [f64; 4] {
    let (node, library) = (&document.nodes[id], Library::builtin());
    let kind = Kinds::new(document, &library).of_node(node, TOP, document.top()).unwrap();
    let readers = document.top().readers_of(id);
    let size = Card::new(node, &kind, |port| readers.iter().any(|reader| reader.2 == port), false).size();
    let Pair(x, y) = document.layout[id];
    [x, y, x + size.0, y + size.1]
}

fn assert_no_overlap(document: &Document) {
    let all: Vec<_> = document.nodes.keys().map(|id| (id, edges(document, id))).collect();
    for (index, (first, a)) in all.iter().enumerate() {
        for (second, b) in &all[..index] {
            assert!(a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1], "{first} covers {second}");
        }
    }
}

fn tangle(count: usize, random: &mut fastrand::Rng) -> Document {
    let mut document = Document::default();
    for index in 0..count {
        let mut node = Node::new("math");
        for input in ["a", "b"].into_iter().take(random.usize(0..3).min(index)) {
            node = node.linked(input, &format!("n{}.result", random.usize(..index)));
        }
        document.nodes.insert(format!("n{index}"), node);
    }
    document
}

#[test]
fn wires_run_left_to_right_and_no_node_covers_another() {
    let mut random = fastrand::Rng::with_seed(1);
    for count in [1, 2, 9, 40, 150] {
        let mut document = tangle(count, &mut random);
        document.arrange(&Library::builtin());
        assert_no_overlap(&document);
        for (id, node) in &document.nodes {
            for (from, _) in node.links.values().filter_map(|link| split_link(link)) {
                assert!(document.layout[from].0 + Card::WIDTH < document.layout[id].0, "{from} to {id}");
            }
        }
    }
}

#[test]
fn sources_stand_in_the_order_of_the_inputs_that_they_feed() {
    let mut document = material(
        r#"nodes: {
            "a": (kind: "hash"), "b": (kind: "hash"), "c": (kind: "hash"),
            "out": (kind: "output", links: {"base_color": "c.color", "roughness": "a.value", "height": "b.value"}),
        }"#,
    );
    document.arrange(&Library::builtin());
    assert!(["c", "a", "b"].map(|id| document.layout[id].1).is_sorted());
}

#[test]
fn a_partial_layout_is_kept_and_completed() {
    let (library, mut random) = (Library::builtin(), fastrand::Rng::with_seed(2));
    let mut document = tangle(60, &mut random);
    document.arrange(&library);
    document.layout.retain(|_, _| random.bool());
    let kept = document.layout.clone();
    document.complete_layout(&library);
    assert!(kept.iter().all(|(id, corner)| document.layout[id] == *corner));
    assert_no_overlap(&document);
}

#[test]
fn frames_keep_their_nodes_and_gain_no_others() {
    let mut document = stones();
    document.layout.extend([("grain".into(), Pair(5000.0, 0.0)), ("tint".into(), Pair(5000.0, 400.0))]);
    let frame = Frame { at: Pair(4900.0, -100.0), size: Pair(400.0, 900.0), ..Frame::default() };
    document.frames.insert("Colour".into(), frame);
    document.arrange(&Library::builtin());
    let Frame { at, size, .. } = document.frames["Colour"];
    let inside = document.nodes.keys().filter(|id| {
        let [left, top, right, bottom] = edges(&document, id);
        right > at.0 && left < at.0 + size.0 && bottom > at.1 && top < at.1 + size.1
    });
    assert_eq!(inside.collect::<Vec<_>>(), ["grain", "tint"]);
    assert_no_overlap(&document);
}

#[test]
fn cycles_unknown_kinds_and_very_long_chains_get_places() {
    let mut document = material(
        r#"nodes: {
            "a": (kind: "math", links: {"a": "b.result", "b": "a.result"}),
            "b": (kind: "mystery", links: {"x": "a.result", "y": "gone.value"}),
        }"#,
    );
    for index in 0..5000 {
        let node = Node::new("math").linked("a", &format!("n{}.result", index - 1)).linked("b", "a.result");
        document.nodes.insert(format!("n{index}"), node);
    }
    document.arrange(&Library::builtin());
    assert_eq!(document.layout.len(), 5002);
}

#[test]
fn aligned_nodes_share_an_edge() {
    let chosen = ["cells", "dust", "tint"];
    let sides = [Alignment::Left, Alignment::Top, Alignment::Right, Alignment::Bottom];
    for (side, how) in sides.into_iter().enumerate() {
        let mut document = stones();
        document.align(TOP, &ids(&chosen), how, &Library::builtin());
        let edge = chosen.map(|id| edges(&document, id)[side]);
        assert_eq!(edge, [edge[0]; 3], "{how:?}");
    }
    let mut document = stones();
    document.align(TOP, &ids(&chosen), Alignment::Row, &Library::builtin());
    let [a, b, c] = chosen.map(|id| document.layout[id]);
    assert!((b.0 - a.0 - (c.0 - b.0)).abs() <= 1.0 && a.1 == b.1 && b.1 == c.1);
}
