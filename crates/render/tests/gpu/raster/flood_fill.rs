//! Islands against a breadth-first search.

use std::collections::{HashSet, VecDeque};

use image::{GrayImage, Luma};
use veinwork_graph::{Node, Space};

use super::{Image, PLANE, Sheet, TILE, hills};
use crate::support::Probe;

/// An island's pixels, moved by whole tiles to lie in one piece, and the axes along which it rings the tile.
struct Island {
    pixels: Vec<[i32; 2]>,
    rings: [bool; 2],
}

fn islands(mask: &Image) -> Vec<Island> {
    let sheet = mask.sheet;
    let is_land = |pixel: [i32; 2]| {
        let is_on_sheet = (0..2).all(|axis| (0..sheet.size[axis]).contains(&pixel[axis]));
        mask.at(pixel) > 0.5 && (is_on_sheet || sheet.space == Space::Tile)
    };
    let mut placed: Vec<Option<[i32; 2]>> = vec![None; mask.values.len()];
    let mut found = Vec::new();
    for start in sheet.pixels() {
        let mut island = Island { pixels: Vec::new(), rings: [false; 2] };
        let mut pending = VecDeque::from_iter(placed[sheet.index(start)].is_none().then_some(start));
        while let Some(pixel @ [x, y]) = pending.pop_front() {
            match &mut placed[sheet.index(pixel)] {
                _ if !is_land(pixel) => {}
                Some(earlier) => (0..2).for_each(|axis| island.rings[axis] |= earlier[axis] != pixel[axis]),
                place => {
                    *place = Some(pixel);
                    island.pixels.push(pixel);
                    pending.extend([[x + 1, y], [x - 1, y], [x, y + 1], [x, y - 1]]);
                }
            }
        }
        found.extend((!island.pixels.is_empty()).then_some(island));
    }
    found
}

/// Checks every output at every pixel of a square mask, and returns the islands.
#[track_caller]
fn check(probe: &mut Probe, mask: &Image) -> Vec<Island> {
    let (sheet, side) = (mask.sheet, mask.sheet.size[0]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mask.png");
    let grey = |x, y| Luma([(255.0 * mask.at([x as i32, y as i32])) as u8]);
    GrayImage::from_fn(side as u32, side as u32, grey).save(&path).unwrap();
    let [left, top, width, height] = sheet.region;
    let stretch = |formula: String| Node::new("expression").with("formula", formula.as_str());
    let picture = Node::new("image").with("path", path.to_str().unwrap()).with("filtering", "nearest");
    let document = sheet.document([
        ("u", stretch(format!("(x - ({left})) / {width}"))),
        ("v", stretch(format!("(y - ({top})) / {height}"))),
        ("place", Node::new("combine").linked("x", "u.result").linked("y", "v.result")),
        ("mask", picture.linked("position", "place.vector")),
        ("fill", Node::new("flood_fill").with("grid", side).linked("mask", "mask.color")),
    ]);
    let [id, color, local, center, extent] = probe.images(
        &document,
        ["fill.id", "fill.color", "fill.local", "fill.center", "fill.extent"],
        &sheet.view(),
    );

    assert!(mask.values.iter().zip(&id).all(|(&mask, id)| mask > 0.5 || id[0] == 0.0));
    let islands = islands(mask);
    let mut taken = HashSet::new();
    for Island { pixels, rings } in &islands {
        let constants =
            |pixel| [&id, &color, &center, &extent].map(|image| image[sheet.index(pixel)].map(f32::to_bits));
        let first = constants(pixels[0]);
        assert!(
            pixels.iter().all(|&pixel| constants(pixel) == first),
            "the island at {:?} is split",
            pixels[0]
        );
        assert!(taken.insert([first[0], first[1]]), "the island at {:?} is merged with another", pixels[0]);
        for axis in 0..2 {
            let along = pixels
                .iter()
                .map(|pixel| if rings[axis] { pixel[axis].rem_euclid(side) } else { pixel[axis] });
            let (low, high) = (along.clone().min().unwrap(), along.clone().max().unwrap() + 1);
            let (pitch, span) = (sheet.pitch()[axis], f64::from(high - low));
            let middle = sheet.region[axis] + (f64::from(low + high) / 2.0).rem_euclid(side.into()) * pitch;
            for (&pixel, at) in pixels.iter().zip(along) {
                let found =
                    [&local, &center, &extent].map(|image| f64::from(image[sheet.index(pixel)][axis]));
                let expected = [(f64::from(at - low) + 0.5) / span, middle, span * pitch];
                let agree =
                    found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3);
                assert!(agree, "at {pixel:?} on axis {axis}: {found:?}, not {expected:?}");
            }
        }
    }
    islands
}

/// Odd, so that rows do not hold whole pairs of texels.
const SIDE: i32 = 101;
const SQUARE: Sheet = Sheet { size: [SIDE; 2], ..TILE };

#[test]
fn random_specks_join_exactly_as_a_search_joins_them() {
    let mut probe = Probe::new();
    let mut random = fastrand::Rng::with_seed(1);
    for sheet in [SQUARE, Sheet { size: [SIDE; 2], ..PLANE }] {
        // Islands are at their most tangled near 0.593, where one first spans the sheet.
        for density in [0.0, 0.3, 0.55, 0.59, 0.6, 0.62, 0.7, 1.0] {
            check(&mut probe, &sheet.paint(|_| f64::from(random.f64() < density)));
        }
        let chequered = check(&mut probe, &sheet.paint(|[x, y]| f64::from((x + y) % 2 == 0)));
        assert!(chequered.len() > 4900);
    }
}

#[test]
fn islands_may_ring_the_tile_along_either_axis_or_both() {
    let mut probe = Probe::new();
    let mut rings = |is_land: fn(i32, i32) -> bool| {
        let islands = check(&mut probe, &SQUARE.paint(|[x, y]| f64::from(is_land(x, y))));
        islands.iter().map(|island| island.rings).collect::<Vec<_>>()
    };
    assert_eq!(rings(|_, y| !(5..98).contains(&y) || y == 50), [[true, false]; 2]);
    assert_eq!(rings(|x, y| (x + (y - 50).abs()) % SIDE < 2), [[false, true]]);
    assert_eq!(rings(|x, y| (x + y) % SIDE < 2), [[true, true]]);
    // A band that winds round the tile five times, and never meets itself.
    assert_eq!(
        rings(|x, y| (0..5 * SIDE).any(|along| along % SIDE == x && (0..2).contains(&(y - along / 6)))),
        [[false; 2]]
    );
}

#[test]
fn a_spiral_one_texel_wide_is_one_island() {
    let sheet = Sheet { size: [400; 2], ..TILE };
    let mut mask = sheet.paint(|_| 0.0);
    // It starts off centre, so that its outer turns cross every edge.
    let (mut at, mut toward) = ([60, 330], [1, 0]);
    for leg in 2..394 {
        for _ in 0..leg / 2 * 2 {
            mask.values[sheet.index(at)] = 1.0;
            at = [at[0] + toward[0], at[1] + toward[1]];
        }
        toward = [-toward[1], toward[0]];
    }
    let islands = check(&mut Probe::new(), &mask);
    assert!(islands.len() == 1 && islands[0].pixels.len() > 70_000);
}

#[test]
fn ids_are_the_same_at_every_size_and_change_with_the_seed() {
    let mut probe = Probe::new();
    let mut ids = |seed: u32, side: u32| {
        let fill = Node::new("flood_fill").with("grid", 256).with("threshold", 0.6).with("seed", seed);
        probe.grey(
            &TILE.document([("in", hills()), ("fill", fill.linked("mask", "in.value"))]),
            "fill.id",
            side,
        )
    };
    let (small, large, reseeded) = (ids(0, 40), ids(0, 360), ids(1, 40));
    let centres = (0..1600).map(|pixel| large[(pixel / 40 * 9 + 4) * 360 + pixel % 40 * 9 + 4]);
    assert!(centres.eq(small.iter().copied()));
    assert!(small.iter().map(|id| id.to_bits()).collect::<HashSet<_>>().len() > 3);
    assert!(small.iter().zip(&reseeded).all(|(id, other)| (id == other) == (*id == 0.0)));
}
