//! A small bake against a large one scaled down.

use veinwork_graph::Node;

use super::{TILE, hills};
use crate::support::{Probe, rms};

#[test]
fn a_512_bake_is_within_one_percent_of_a_2048_bake_scaled_down() {
    let mut probe = Probe::new();
    // The bevels of these bricks are 8.5 pixels wide at 512.
    let bricks = Node::new("bricks").with("rows", 6).with("columns", 3);
    let cases = [
        ("blur", "input", "result"),
        ("directional_blur", "input", "result"),
        ("slope_blur", "input", "result"),
        ("occlusion", "height", "occlusion"),
        ("curvature", "height", "curvature"),
        ("distance", "mask", "bevel"),
        ("dilate", "input", "result"),
    ];
    for (kind, input, output) in cases {
        let node = match Node::new(kind).linked(input, "bricks.height") {
            node if kind == "directional_blur" => node.with("angle", 25),
            node if kind == "slope_blur" => node.linked("height", "hills.value").with("samples", 3),
            node => node,
        };
        let document = TILE.document([("bricks", bricks.clone()), ("hills", hills()), ("node", node)]);
        let [small, large] = [512, 2048].map(|side| probe.grey(&document, &format!("node.{output}"), side));
        let block = |pixel: usize| {
            let corner = pixel / 512 * 4 * 2048 + pixel % 512 * 4;
            (0..4).flat_map(|row| &large[corner + 2048 * row..][..4]).sum::<f32>() / 16.0
        };
        let difference = rms(&small, &(0..512 * 512).map(block).collect::<Vec<_>>());
        assert!(difference < 0.01, "{kind}: {difference}");
    }
}
