//! Auto levels.

use veinwork_graph::Node;

use super::{PLANE, Sheet, TILE, hills};
use crate::support::{Probe, assert_close};

#[test]
fn the_lowest_sample_becomes_0_and_the_highest_1() {
    let mut probe = Probe::new();
    // Fewer samples than blocks, and a number that they do not divide.
    for sheet in [Sheet { size: [20; 2], ..TILE }, Sheet { size: [101; 2], ..PLANE }] {
        let document = sheet.document([
            ("hills", hills()),
            ("in", Node::new("expression").with("formula", "40 * a - 55").linked("a", "hills.value")),
            ("auto", Node::new("auto_levels").with("grid", sheet.size[0]).linked("input", "in.result")),
        ]);
        let [input, result, low, high, mean] = sheet.render(
            &mut probe,
            &document,
            ["in.result", "auto.result", "auto.low", "auto.high", "auto.mean"],
        );
        let values = input.values.iter().copied();
        let (least, most) =
            (values.clone().fold(f64::MAX, f64::min), values.clone().fold(f64::MIN, f64::max));
        low.assert_matches("low", [1e-4; 2], |_| Some(least));
        high.assert_matches("high", [1e-4; 2], |_| Some(most));
        let average = values.sum::<f64>() / input.values.len() as f64;
        mean.assert_matches("mean", [1e-3; 2], |_| Some(average));
        result.assert_matches("result", [1e-5; 2], |pixel| Some((input.at(pixel) - least) / (most - least)));
    }
}

#[test]
fn transparent_colours_do_not_count_and_an_even_input_gives_a_half() {
    let mut probe = Probe::new();
    let patches = Node::new("mix").with("a", [9, -9, 9, 0]).with("b", [0.2, 0.3, 0.6, 0.5]);
    let document = TILE.document([
        ("checks", Node::new("checker")),
        ("patches", patches.linked("factor", "checks.value")),
        ("auto", Node::new("auto_levels").with("grid", 64).linked("input", "patches.result")),
        ("even", Node::new("auto_levels").with("grid", 64).with("input", 7)),
    ]);
    let [pixels, even] = probe.images(&document, ["auto.result", "even.result"], &TILE.view());
    assert_close(pixels.iter().find(|pixel| pixel[3] > 0.0).unwrap(), &[0.0, 0.25, 1.0, 0.5], 1e-5);
    assert!(even.iter().all(|pixel| pixel[0] == 0.5));
}
