//! The cellular search against brute force.

use glam::{DVec3, IVec3, Vec3};
use veinwork_codegen::Values;
use veinwork_graph::{Node, Space};
use veinwork_render::View;

use super::oracle::{Case, Points, Seen, smooth_minimum, walls};
use super::{channel, positions, single};
use crate::support::{Probe, assert_close};

const TOLERANCE: f64 = 1e-4;

/// Positions and what brute force sees from each.
struct Survey {
    case: Case,
    positions: Vec<[f32; 3]>,
    seen: Vec<Vec<Seen>>,
}

impl Survey {
    fn new(probe: &mut Probe, case: Case, count: usize) -> Self {
        let points = Points::read(probe, &case);
        let positions = points.positions(count);
        let seen = positions.iter().map(|&position| points.around(position)).collect();
        Self { case, positions, seen }
    }

    /// Renders one output alone, since the search does no more than its outputs need. Returns how often
    /// a search of 3 × 3 (× 3) cells would have been wrong.
    fn check(&self, probe: &mut Probe, node: Node, output: &str, expect: impl Fn(&[Seen]) -> f64) -> usize {
        let document = single(self.case.space, node);
        let [found] = probe.at(&document, [&format!("noise.{output}")], &self.positions, Case::TIME);
        let mut narrow_misses = 0;
        for ((found, seen), position) in channel(&found, 0).iter().zip(&self.seen).zip(&self.positions) {
            let expected = expect(seen);
            let tied = output == "id" && seen[1].distance - seen[0].distance < TOLERANCE;
            assert!(
                tied || (found - expected).abs() < TOLERANCE,
                "{output} at {position:?} is {found}, not {expected}: {:?}",
                self.case
            );
            let narrow: Vec<_> = seen.iter().filter(|point| point.inner).copied().collect();
            narrow_misses += usize::from((expect(&narrow) - expected).abs() > 10.0 * TOLERANCE);
        }
        narrow_misses
    }

    /// Checks F1, F2, F3, `id` and `edge`, and returns the narrow search's misses of each.
    fn check_basics(&self, probe: &mut Probe) -> [usize; 5] {
        let node = || self.case.node();
        let edge = |seen: &[Seen]| match self.case.metric {
            "euclidean" => walls(seen, DVec3::ONE)[0],
            _ => (seen[1].distance - seen[0].distance) / 2.0,
        };
        [
            self.check(probe, node(), "f1", |seen| seen[0].distance),
            self.check(probe, node(), "f2", |seen| seen[1].distance),
            self.check(probe, node(), "f3", |seen| seen[2].distance),
            self.check(probe, node(), "id", |seen| seen[0].id.into()),
            self.check(probe, node(), "edge", edge),
        ]
    }
}

fn is_exact_in_the_tile(metric: &'static str, hard_samples: usize) {
    let mut probe = Probe::new();
    let case = |scale| Case::new(Space::Tile, metric, scale);
    let scales = [[1; 3], [2; 3], [3; 3], [16; 3], [7, 2, 1], [1, 12, 1]];
    let others = [
        Case { motion: 1.0, ..case([16; 3]) },
        Case { motion: 0.4, ..case([3; 3]) },
        Case { jitter: 0.6, exponent: 40.0, ..case([16; 3]) },
        Case { jitter: 0.0, exponent: 1.0, ..case([5; 3]) },
    ];
    for case in scales.map(case).into_iter().chain(others) {
        Survey::new(&mut probe, case, 300).check_basics(&mut probe);
    }
    let misses = Survey::new(&mut probe, case([128; 3]), hard_samples).check_basics(&mut probe);
    // Under Chebyshev, a narrow search never misses F1 and hardly ever F2.
    let checked = if metric == "chebyshev" { &misses[2..3] } else { &misses };
    assert!(!checked.contains(&0), "these samples would not catch a narrow search: {misses:?}");
}

#[test]
fn euclidean_cells_are_exact() {
    is_exact_in_the_tile("euclidean", 12_000);
}

#[test]
fn manhattan_cells_are_exact() {
    is_exact_in_the_tile("manhattan", 2000);
}

#[test]
fn chebyshev_cells_are_exact() {
    is_exact_in_the_tile("chebyshev", 4000);
}

#[test]
fn minkowski_cells_are_exact() {
    is_exact_in_the_tile("minkowski", 6000);
}

#[test]
fn plane_cells_are_exact_as_an_export_computes_them() {
    let mut probe = Probe { values: Values::Constant, ..Probe::new() };
    let misses = Survey::new(&mut probe, Case::new(Space::Plane, "euclidean", [32, 20, 1]), 2000)
        .check_basics(&mut probe);
    assert!(misses[1] > 0 && misses[4] > 0, "{misses:?}");
}

#[test]
fn solid_cells_are_exact() {
    let mut probe = Probe::new();
    let case = |metric| Case::new(Space::Solid, metric, [16, 8, 12]);
    let misses = Survey::new(&mut probe, case("euclidean"), 2000).check_basics(&mut probe);
    assert!(misses[1] > 0 && misses[2] > 0 && misses[4] > 0, "{misses:?}");
    Survey::new(&mut probe, Case { motion: 1.0, ..case("euclidean") }, 500).check_basics(&mut probe);
    for metric in ["manhattan", "chebyshev", "minkowski"] {
        let survey = Survey::new(&mut probe, case(metric), 400);
        survey
            .check(&mut probe, survey.case.node(), "f2_minus_f1", |seen| seen[1].distance - seen[0].distance);
    }
}

#[test]
fn smooth_f1_and_rounded_edges_blend_the_nearest_four() {
    let mut probe = Probe::new();
    for (space, metric) in
        [(Space::Tile, "euclidean"), (Space::Tile, "manhattan"), (Space::Solid, "euclidean")]
    {
        let survey = Survey::new(&mut probe, Case::new(space, metric, [16; 3]), 500);
        let distances = |seen: &[Seen]| seen[..4].iter().map(|point| point.distance).collect::<Vec<_>>();
        for width in [0.15, 1.0] {
            let node = survey.case.node().with("smoothness", width).with("rounding", width);
            survey
                .check(&mut probe, node.clone(), "smooth_f1", |seen| smooth_minimum(&distances(seen), width));
            survey.check(&mut probe, node, "edge", |seen| match metric {
                "euclidean" => smooth_minimum(&walls(seen, DVec3::ONE)[..4], width),
                _ => smooth_minimum(&[1, 2, 3].map(|i| (seen[i].distance - seen[0].distance) / 2.0), width),
            });
        }
    }
}

#[test]
fn even_walls_are_measured_in_the_short_side_of_a_cell() {
    let mut probe = Probe::new();
    for scale in [[4, 16, 1], [24, 2, 1]] {
        let survey = Survey::new(&mut probe, Case::new(Space::Tile, "euclidean", scale), 1000);
        let stretch = IVec3::from(scale).as_dvec3() / f64::from(scale[0].max(scale[1]));
        let node = survey.case.node().with("even_walls", true);
        survey.check(&mut probe, node, "edge", |seen| walls(seen, stretch)[0]);
    }
}

#[test]
fn point_and_local_lead_to_the_nearest_point() {
    let mut probe = Probe::new();
    let survey = Survey::new(&mut probe, Case::new(Space::Tile, "euclidean", [5, 3, 1]), 2000);
    let fields = ["noise.point", "noise.local", "noise.f1_times_f2"];
    let [points, locals, products] =
        probe.at(&single(Space::Tile, survey.case.node()), fields, &survey.positions, 0.0);
    let mut distinct = std::collections::BTreeSet::new();
    for (index, seen) in survey.seen.iter().enumerate() {
        let offset = seen[0].offset.as_vec3();
        let point = Vec3::from(survey.positions[index]).with_z(0.0) + offset / Vec3::new(5.0, 3.0, 1.0);
        assert_close(&points[index][..3], &point.to_array(), 1e-4);
        assert_close(&locals[index][..3], &(-offset).to_array(), 1e-4);
        assert_close(&products[index][..1], &[(seen[0].distance * seen[1].distance) as f32], 1e-4);
        distinct.insert(points[index].map(f32::to_bits));
    }
    // A point can seed another node only if it is the same to the bit across its cell.
    assert!(distinct.len() <= (10 + 2) * (6 + 2), "{} distinct points", distinct.len());
}

#[test]
fn edge_is_never_negative_and_vanishes_where_id_changes() {
    const SIDE: usize = 256;
    let mut probe = Probe::new();
    for metric in ["euclidean", "manhattan", "chebyshev", "minkowski"] {
        for (octaves, rounding) in [(1, 0.0), (1, 0.3), (2, 0.0)] {
            let node = Node::new("cellular")
                .with("metric", metric)
                .with("octaves", octaves)
                .with("rounding", rounding);
            let view = View::new([SIDE as u32; 2]);
            let [ids, edges] = probe.images(&single(Space::Tile, node), ["noise.id", "noise.edge"], &view);
            let mut borders = 0;
            for (index, edge) in edges.iter().enumerate() {
                let neighbours = [index / SIDE * SIDE + (index + 1) % SIDE, (index + SIDE) % (SIDE * SIDE)];
                let border = neighbours.iter().any(|&other| ids[other][0] != ids[index][0]);
                let most = if border { 8.0 / SIDE as f32 + 1e-5 } else { 2.0 };
                assert!((0.0..=most).contains(&edge[0]), "{metric}: pixel {index} is {}", edge[0]);
                borders += usize::from(border);
            }
            assert!(borders > 3000, "{metric}: {borders} border pixels");
        }
    }
}

#[test]
fn motion_starts_from_the_still_pattern() {
    let (mut probe, positions) = (Probe::new(), positions(500, 1.0));
    let mut f1 = |motion: f64, time: f32| {
        let document = single(Space::Tile, Node::new("cellular").with("motion", motion));
        probe.at(&document, ["noise.f1"], &positions, time)[0].concat()
    };
    assert_eq!(f1(0.0, 0.0), f1(0.0, 1.7));
    assert_close(&f1(0.001, 1.7), &f1(0.0, 0.0), 0.0015);
}

#[test]
fn octaves_add_finer_cells_under_the_first() {
    let (mut probe, positions) = (Probe::new(), positions(500, 1.0));
    let mut read = |octaves: i32, gain: f64, lacunarity: f64| {
        let node =
            Node::new("cellular").with("octaves", octaves).with("gain", gain).with("lacunarity", lacunarity);
        probe
            .at(&single(Space::Tile, node), ["noise.f1", "noise.id"], &positions, 0.0)
            .map(|field| field.concat())
    };
    let [coarse, ids] = read(1, 0.5, 2.0);
    assert_close(&read(2, 0.0, 2.0)[0], &coarse, 1e-6);
    // An even blend gives the second octave away, and that predicts any other gain.
    let [even, even_ids] = read(2, 1.0, 3.0);
    let expected: Vec<_> =
        even.iter().zip(&coarse).map(|(even, f1)| (f1 + 0.5 * (2.0 * even - f1)) / 1.5).collect();
    assert_close(&read(2, 0.5, 3.0)[0], &expected, 1e-5);
    assert_ne!(even, coarse);
    assert_eq!(even_ids, ids);
}
