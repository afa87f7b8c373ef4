//! Which thread lies on top.

use veinwork_graph::{Node, Space};

use super::{assert_near, fed};
use crate::support::Probe;

/// A weaver's drafts: `|` where the vertical thread is on top.
const DRAFTS: [(&str, &[&str]); 6] = [
    ("plain", &["|-", "-|"]),
    ("basket", &["||--", "||--", "--||", "--||"]),
    ("twill", &["||--", "|--|", "--||", "-||-"]),
    ("denim", &["|||-", "||-|", "|-||", "-|||"]),
    ("satin", &["||-||", "||||-", "|-|||", "|||-|", "-||||"]),
    ("herringbone", &["||--||--", "|--|-||-", "--||--||", "-||-|--|"]),
];

#[test]
fn threads_cross_as_their_draft_says_and_dip_under_each_other() {
    for (pattern, draft) in DRAFTS {
        let node = Node::new("weave").with("pattern", pattern).with("count", 40).with("width", 0.5);
        let document = fed(Space::Tile, node.with("uneven", 0).with("twist", 0));
        let crossings: Vec<[usize; 2]> = (0..100).map(|index| [index % 10, index / 10]).collect();
        // At each crossing, just past it on the horizontal thread, and in the gap beside that.
        let places = |&[x, y]: &[usize; 2]| {
            [[0.5, 0.5], [0.8, 0.5], [0.9, 0.9]]
                .map(|[dx, dy]| [(x as f32 + dx) / 40.0, (y as f32 + dy) / 40.0, 0.0])
        };
        let points: Vec<_> = crossings.iter().flat_map(places).collect();
        let [verticals, heights, grains] =
            Probe::new().at(&document, ["node.vertical", "node.height", "node.grain"], &points, 0.0);
        for (index, [x, y]) in crossings.into_iter().enumerate() {
            let is_vertical = draft[y % draft.len()].as_bytes()[x % draft[0].len()] == b'|';
            let [top, past, gap] = [0, 1, 2].map(|place| 3 * index + place);
            let found =
                [verticals[top][0], heights[top][0], grains[top][0], verticals[past][0], heights[gap][0]];
            let along = points[top][usize::from(is_vertical)];
            assert_near(&found, &[is_vertical.into(), 1.0, along.into(), 0.0, 0.0], 1e-4, (pattern, x, y));
            assert_eq!(heights[past][0] < 0.65, is_vertical, "{pattern} at {x}, {y}");
        }
    }
}
