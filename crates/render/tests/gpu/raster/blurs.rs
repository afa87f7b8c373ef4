//! Gaussian, directional and slope blur.

use veinwork_graph::Node;

use super::{Image, PLANE, TILE, hills, one_in};
use crate::support::Probe;

/// Hard-edged squares of random grey, in `value`, and of random colour.
fn squares() -> Node {
    Node::new("hash").with("scale", 7)
}

fn bell_mean(offsets: impl Iterator<Item = f64>, deviation: f64, value: impl Fn(f64) -> f64) -> f64 {
    let weighted = offsets.map(|offset| (offset, (-0.5 * (offset / deviation).powi(2)).exp()));
    let (sum, total) = weighted
        .fold((0.0, 0.0), |(sum, total), (offset, weight)| (sum + weight * value(offset), total + weight));
    sum / total
}

/// Every `step` within five deviations.
fn taps(deviation: f64, step: f64) -> impl Iterator<Item = f64> {
    let count = (5.0 * deviation / step).ceil() as i32;
    (-count..=count).map(move |tap| f64::from(tap) * step)
}

pub fn gaussian(image: &Image, deviation: f64) -> Image {
    (0..2).fold(image.clone(), |image, axis| {
        let pitch = image.sheet.pitch()[axis];
        image.sheet.paint(|pixel| {
            bell_mean(taps(deviation / pitch, 1.0), deviation / pitch, |offset| {
                let mut tap = pixel;
                tap[axis] += offset as i32;
                image.at(tap)
            })
        })
    })
}

#[test]
fn blur_is_a_gaussian_at_every_radius() {
    let mut probe = Probe::new();
    for sheet in [TILE, PLANE] {
        for (radius, limits) in
            [(0.0, [1e-5, 1e-4]), (0.008, [0.002, 0.01]), (0.02, [5e-4, 0.003]), (0.15, [5e-4, 0.002])]
        {
            let blur = Node::new("blur").with("radius", radius).linked("input", "in.value");
            let document = sheet.document([("in", squares()), ("blur", blur)]);
            let [input, blurred] = sheet.render(&mut probe, &document, ["in.value", "blur.result"]);
            let expected = if radius > 0.0 { gaussian(&input, radius) } else { input };
            blurred.assert_matches(&format!("blur {radius}"), limits, |pixel| Some(expected.at(pixel)));
        }
    }
}

/// A normal map shows the slope, in which the grid of a reduced pass would stand out.
#[test]
fn a_wide_blur_has_the_slopes_of_a_gaussian() {
    let blur = Node::new("blur").with("radius", 0.08).linked("input", "in.value");
    let document = TILE.document([("in", squares()), ("blur", blur)]);
    let [input, blurred] = TILE.render(&mut Probe::new(), &document, ["in.value", "blur.result"]);
    let slopes = |image: &Image| TILE.paint(|[x, y]| image.at([x + 1, y]) - image.at([x - 1, y]));
    let expected = slopes(&gaussian(&input, 0.08));
    let steepest = expected.values.iter().copied().fold(0.0, f64::max);
    slopes(&blurred)
        .assert_matches("slope", [0.005 * steepest, 0.02 * steepest], |pixel| Some(expected.at(pixel)));
}

#[test]
fn transparent_colours_tint_nothing() {
    let mut probe = Probe::new();
    let patches = Node::new("mix").with("a", "#ff000000").with("b", "#00ff00").linked("factor", "in.value");
    let filters = [
        Node::new("blur"),
        Node::new("directional_blur").with("angle", 20),
        Node::new("slope_blur").linked("height", "hills.value"),
        Node::new("dilate"),
    ];
    for filter in filters {
        let kind = filter.kind.clone();
        let filter = filter.linked("input", "patches.result");
        let nodes = [
            ("in", Node::new("checker")),
            ("hills", hills()),
            ("patches", patches.clone()),
            ("filter", filter),
        ];
        let [pixels] = probe.images(&TILE.document(nodes), ["filter.result"], &TILE.view());
        let fringe: Vec<_> = pixels.iter().filter(|pixel| (0.02..0.98).contains(&pixel[3])).collect();
        assert!(fringe.len() > 100, "{kind}");
        assert!(fringe.iter().all(|pixel| pixel[0] < 1e-4 && pixel[1] > 0.9999), "{kind}");
    }
}

#[test]
fn directional_blur_is_a_gaussian_along_its_line() {
    let mut probe = Probe::new();
    for sheet in [TILE, PLANE] {
        for (radius, angle) in
            [(0.05, 0.0), (0.05, 90.0), (0.03, 30.0), (0.1, -44.0), (0.04, 110.0), (0.01, 46.0)]
        {
            let blur = Node::new("directional_blur").with("radius", radius).with("angle", angle);
            let noise = Node::new("fbm").with("scale", 5).with("octaves", 2);
            let document = sheet.document([("in", noise), ("blur", blur.linked("input", "in.value"))]);
            let [input, blurred] = sheet.render(&mut probe, &document, ["in.value", "blur.result"]);
            let (down, across) = f64::to_radians(angle).sin_cos();
            blurred.assert_matches(&format!("directional {radius} at {angle}°"), [0.003, 0.03], |pixel| {
                one_in(7, pixel)?;
                Some(bell_mean(taps(radius, 0.003), radius, |along| {
                    input.near(pixel, [along * across, along * down])
                }))
            });
        }
    }
}

/// On a steep, even slope the smear is a straight line as long as the radius.
#[test]
fn slope_blur_smears_downhill_by_its_radius() {
    let mut probe = Probe::new();
    let (radius, samples) = (0.1, 10);
    for mode in ["blur", "min", "max"] {
        let smear =
            Node::new("slope_blur").with("mode", mode).with("radius", radius).with("samples", samples);
        let document = PLANE.document([
            ("in", hills()),
            ("ramp", Node::new("expression").with("formula", "300 * x + 400 * y")),
            ("smear", smear.linked("input", "in.value").linked("height", "ramp.result")),
        ]);
        let [input, smeared] = PLANE.render(&mut probe, &document, ["in.value", "smear.result"]);
        smeared.assert_matches(mode, [1e-4, 1e-3], |pixel| {
            let reach = (0..=samples).map(|tap| radius * f64::from(tap) / f64::from(samples));
            let met = reach.map(|reach| input.near(pixel, [0.6 * reach, 0.8 * reach]));
            let is_clear_of_edges = (2..145).contains(&pixel[0]) && (2..105).contains(&pixel[1]);
            is_clear_of_edges.then(|| match mode {
                "min" => met.fold(f64::MAX, f64::min),
                "max" => met.fold(f64::MIN, f64::max),
                _ => met.sum::<f64>() / f64::from(samples + 1),
            })
        });
    }
}
