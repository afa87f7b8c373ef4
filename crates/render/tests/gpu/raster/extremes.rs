//! Odd sizes, regions, radii and inputs.

use veinwork_graph::{Library, Node};

use super::{PLANE, Sheet, TILE};
use crate::support::Probe;

#[test]
fn every_raster_kind_stays_finite() {
    let mut probe = Probe::new();
    let sheets = [
        Sheet { size: [1, 1], ..TILE },
        Sheet { size: [2, 37], ..TILE },
        Sheet { size: [24, 9], region: [5.0, -3.0, 1e-3, 1e4], ..PLANE },
    ];
    for kind in Library::builtin().kinds().filter(|kind| !kind.declaration.passes.is_empty()) {
        let inputs = &kind.declaration.inputs;
        let fields = ["input", "height", "mask"].into_iter().filter(|name| inputs.contains_key(*name));
        let mut node = fields.fold(Node::new(&kind.name), |node, name| node.linked(name, "in.result"));
        if inputs.contains_key("grid") {
            node = node.with("grid", 16);
        }
        for sheet in sheets {
            for (radius, amplitude) in [(1e-4, 1e30), (0.3, 1e-35), (1000.0, 1e30), (1000.0, 1.0)] {
                let node = if inputs.contains_key("radius") {
                    node.clone().with("radius", radius)
                } else {
                    node.clone()
                };
                let wild = Node::new("mix")
                    .with("a", -amplitude)
                    .with("b", amplitude)
                    .linked("factor", "hash.value");
                let document = sheet.document([("hash", Node::new("hash")), ("in", wild), ("node", node)]);
                let fields: Vec<_> =
                    kind.declaration.outputs.keys().map(|name| format!("node.{name}")).collect();
                let plan = probe.plan(&document, &fields.iter().map(String::as_str).collect::<Vec<_>>());
                let lanes: Vec<_> = plan.roots.iter().flat_map(veinwork_render::Lane::rgba).collect();
                let numbers = probe.renderer.pixels(&plan, &sheet.view(), &lanes).unwrap();
                assert!(
                    numbers.iter().all(|number| number.is_finite()),
                    "{} {radius} {amplitude} {sheet:?}",
                    kind.name
                );
            }
        }
    }
}

/// lavapipe ends a texel's loops after 65,535 iterations, which would leave the blur lopsided.
#[test]
fn the_widest_blur_of_the_widest_image_takes_all_its_taps() {
    let sheet = Sheet { size: [16384, 1], ..TILE };
    for kind in ["blur", "directional_blur"] {
        let document = sheet.document([
            ("in", Node::new("expression").with("formula", "step(0.75, x)")),
            ("blur", Node::new(kind).with("radius", 0.6).linked("input", "in.result")),
        ]);
        let [blurred] = sheet.render(&mut Probe::new(), &document, ["blur.result"]);
        blurred.assert_matches(kind, [0.004; 2], |_| Some(0.25));
    }
}
