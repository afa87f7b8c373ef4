//! Distance, dilation and erosion.

use veinwork_graph::{Node, Space};

use super::{Image, PLANE, Sheet, TILE, hills, one_in};
use crate::support::Probe;

/// Where the image crosses a half between neighbouring pixels, in pixels.
fn crossings(image: &Image) -> Vec<[f64; 2]> {
    let pairs = image.sheet.pixels().flat_map(|pixel| [(pixel, [1, 0]), (pixel, [0, 1])]);
    let crossing = |([x, y], [across, down]): ([i32; 2], [i32; 2])| {
        let (own, next) = (image.at([x, y]) - 0.5, image.at([x + across, y + down]) - 0.5);
        let share = own / (own - next);
        ((own > 0.0) != (next > 0.0))
            .then(|| [f64::from(x) + share * f64::from(across), f64::from(y) + share * f64::from(down)])
    };
    pairs.filter_map(crossing).collect()
}

fn signed_distance(image: &Image, edge: &[[f64; 2]], pixel: [i32; 2]) -> f64 {
    let (sheet, pitch) = (image.sheet, image.sheet.pitch());
    let apart = |point: &[f64; 2], axis: usize| {
        let direct = (point[axis] - f64::from(pixel[axis])).abs();
        let round_the_tile = f64::from(sheet.size[axis]) - direct;
        pitch[axis] * if sheet.space == Space::Tile { direct.min(round_the_tile) } else { direct }
    };
    let nearest = edge.iter().map(|point| apart(point, 0).hypot(apart(point, 1))).fold(f64::MAX, f64::min);
    if image.at(pixel) > 0.5 { -nearest } else { nearest }
}

#[test]
fn distance_is_that_to_the_nearest_edge() {
    let mut probe = Probe::new();
    // The last is wider than the grid that the search runs on.
    for sheet in [TILE, PLANE, Sheet { size: [1500, 90], ..TILE }] {
        let pixel_size = sheet.pitch().into_iter().fold(0.0, f64::max);
        // Soft blobs, hard blobs, and a few small specks far apart.
        for (low, high, radius) in [(0.0, 1.0, 0.05), (0.55, 0.55, 0.1), (0.6, 1.0, 2.0)] {
            let document = sheet.document([
                ("hills", hills()),
                (
                    "mask",
                    Node::new("smoothstep")
                        .with("low", low)
                        .with("high", high)
                        .linked("input", "hills.value"),
                ),
                ("to", Node::new("distance").with("radius", radius).linked("mask", "mask.result")),
            ]);
            let [mask, distance, bevel, halo] =
                sheet.render(&mut probe, &document, ["mask.result", "to.distance", "to.bevel", "to.halo"]);
            let edge = crossings(&mask);
            assert!(!edge.is_empty());
            distance.assert_matches(
                &format!("distance from {low}"),
                [0.1 * pixel_size, 0.6 * pixel_size],
                |pixel| {
                    one_in(sheet.size[0] / 20 * 2 + 1, pixel)?;
                    Some(signed_distance(&mask, &edge, pixel).clamp(-radius, radius))
                },
            );
            bevel.assert_matches("bevel", [1e-5; 2], |pixel| Some((-distance.at(pixel) / radius).max(0.0)));
            halo.assert_matches("halo", [1e-5; 2], |pixel| {
                Some((1.0 - distance.at(pixel) / radius).min(1.0))
            });
        }
    }
}

#[test]
fn a_mask_with_no_edge_is_a_whole_radius_from_one() {
    let mut probe = Probe::new();
    for (mask, expected) in [(0, 0.25), (1, -0.25)] {
        let document = TILE.document([("to", Node::new("distance").with("mask", mask).with("radius", 0.25))]);
        assert_eq!(probe.grey(&document, "to.distance", 9), [expected; 81]);
    }
}

/// Every pixel within the circle, and points round the circle itself.
fn in_circle(image: &Image, [x, y]: [i32; 2], radius: f64) -> impl Iterator<Item = f64> {
    let pitch = image.sheet.pitch();
    let [wide, tall] = pitch.map(|pitch| (radius / pitch) as i32);
    let square = (-tall..=tall).flat_map(move |down| (-wide..=wide).map(move |across| [across, down]));
    let inside = square.filter(move |&[across, down]| {
        (f64::from(across) * pitch[0]).hypot(f64::from(down) * pitch[1]) <= radius
    });
    let rim = (0..90).map(move |step| {
        let (sine, cosine) = f64::from(4 * step).to_radians().sin_cos();
        image.near([x, y], [radius * cosine, radius * sine])
    });
    inside.map(move |[across, down]| image.at([x + across, y + down])).chain(rim)
}

#[test]
fn dilate_and_erode_take_the_extreme_within_a_circle() {
    let mut probe = Probe::new();
    for (sheet, mode) in [(TILE, "dilate"), (TILE, "erode"), (PLANE, "dilate")] {
        for radius in [0.0, 0.004, 0.012, 0.03, 0.055, 0.11] {
            let grow =
                Node::new("dilate").with("mode", mode).with("radius", radius).linked("input", "in.value");
            let document = sheet.document([("in", hills()), ("grow", grow)]);
            let [input, grown] = sheet.render(&mut probe, &document, ["in.value", "grow.result"]);
            let extreme = if mode == "erode" { f64::min } else { f64::max };
            grown.assert_matches(&format!("{mode} {radius}"), [0.004, 0.025], |pixel| {
                one_in(11, pixel).and_then(|()| in_circle(&input, pixel, radius).reduce(extreme))
            });
        }
    }
}

#[test]
fn one_pixel_in_a_corner_dilates_to_a_solid_disc_round_the_tile() {
    let mut probe = Probe::new();
    let sheet = Sheet { size: [120; 2], ..TILE };
    for radius in [2.0, 3.5, 6.0, 8.0, 13.0, 16.0, 33.0, 50.0] {
        let document = sheet.document([
            ("dot", Node::new("expression").with("formula", "step(max(x, y), 1 / 120)")),
            ("grow", Node::new("dilate").with("radius", radius / 120.0).linked("input", "dot.result")),
        ]);
        let [grown] = sheet.render(&mut probe, &document, ["grow.result"]);
        grown.assert_matches(&format!("disc {radius}"), [0.002, 0.05], |pixel| {
            let [x, y] = pixel.map(|at| f64::from(at.min(120 - at)));
            let outside = x.hypot(y) - radius;
            (outside.abs() > 1.5 + 0.03 * radius).then_some(f64::from(outside < 0.0))
        });
    }
}
