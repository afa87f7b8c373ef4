//! Every output that the compiler says tiles does so: it repeats, and the repeats meet with no seam.

use std::ops::Range;

use veinwork_codegen::Plan;
use veinwork_graph::{Node, Pair, PortType, Read, Space};
use veinwork_render::{Renderer, View};

use super::{COUNTS, Variant, assert_none, every_lane, lanes_by_output, within_range};
use crate::support::gpu;

const ODD_COUNTS: [f64; 4] = [1.0, 5.0, 9.0, 13.0];
/// Pairs of points in each of the three sets.
const PAIRS: usize = 96;
const BUFFER: u32 = 256;

/// Pairs of points: whole tiles apart, then astride the tile's left edge, then astride its top.
fn pairs(gap: f32, random: &mut fastrand::Rng) -> Vec<[f32; 3]> {
    let mut points = Vec::new();
    for _ in 0..PAIRS {
        // Few enough bits that adding whole tiles rounds nothing.
        let [x, y] = [(); 2].map(|()| (2 * random.u32(..1 << 15) + 1) as f32 / 65536.0);
        let [right, down] = [[1.0, 0.0], [0.0, 1.0], [-2.0, 1.0], [-1.0, -3.0]][random.usize(..4)];
        points.extend([[x, y, 0.0], [x + right, y + down, 0.0]]);
    }
    let along = || (0..PAIRS).map(|index| (index as f32 + 0.37) / PAIRS as f32);
    points.extend(along().flat_map(|y| [[-gap, y, 0.0], [gap, y, 0.0]]));
    points.extend(along().flat_map(|x| [[x, -gap, 0.0], [x, gap, 0.0]]));
    points
}

struct Samples {
    numbers: Vec<f32>,
    stride: usize,
}

impl Samples {
    fn of(plan: &Plan, seed: u64, renderer: &mut Renderer) -> Self {
        // Filtering would blur a seam in a texture, so there the points lie on the texels either side.
        let gap = if plan.passes.is_empty() { 1e-6 } else { 0.5 / BUFFER as f32 };
        let points = pairs(gap, &mut fastrand::Rng::with_seed(seed));
        let texels: Vec<_> = points.iter().map(|&[x, y, z]| [x, y, z, 0.0]).collect();
        let format = wgpu::TextureFormat::Rgba32Float;
        let positions =
            gpu().upload([points.len() as u32, 1], format, bytemuck::cast_slice(&texels)).unwrap();
        let view = View { time: 0.7, buffer_size: Some([BUFFER; 2]), ..View::at(&positions) };
        let lanes = every_lane(plan);
        Self { numbers: renderer.pixels(plan, &view, &lanes).unwrap(), stride: lanes.len() }
    }

    /// The share of the pairs in a set that differ. A position may differ by whole tiles.
    fn differing(&self, set: usize, lanes: &Range<usize>, tolerance: f32, is_position: bool) -> f32 {
        let differs = |pair: &&[f32]| {
            lanes.clone().any(|lane| {
                let gap = pair[lane] - pair[self.stride + lane];
                (gap - if is_position { gap.round() } else { 0.0 }).abs()
                    > tolerance * pair[lane].abs().max(1.0)
            })
        };
        self.numbers.chunks(2 * self.stride).skip(set * PAIRS).take(PAIRS).filter(differs).count() as f32
            / PAIRS as f32
    }
}

/// Whether the compiler takes an output for a position, or `None` if it says that it does not tile.
fn claim(variant: &Variant, output: &str) -> Option<bool> {
    let tiles =
        |variant: &Variant, field: &str| variant.plan(&[field.to_owned()]).report.tiling_lost.is_empty();
    if tiles(variant, output) {
        return Some(false);
    }
    let mut wrapped = variant.clone();
    wrapped
        .document
        .nodes
        .insert("wrap".to_owned(), Node::new("math").with("op", "fract").linked("a", output));
    tiles(&wrapped, "wrap.result").then_some(true)
}

/// The first round keeps the defaults. The others take any values that the sliders offer.
fn varied(variant: &Variant, count: usize, round: u32) -> Variant {
    let mut case = variant.labelled(&format!("count {}, round {round}", ODD_COUNTS[count]));
    let mut random = fastrand::Rng::with_seed(u64::from(round) * 4 + count as u64);
    case.document.seed = round.wrapping_mul(0x9000_0001);
    for (name, input) in variant.numbers() {
        let counts =
            [count, (count + round as usize) % 4].map(|index| within_range(ODD_COUNTS[index], &input));
        if COUNTS.contains(&name.as_str()) && input.ty == PortType::Vector {
            case.set(&name, counts);
        } else if COUNTS.contains(&name.as_str()) {
            case.set(&name, counts[usize::from(name == "rows")]);
        } else if let Some(Pair(low, high)) = input.soft.filter(|_| round > 0) {
            case.set(&name, within_range(low + (high - low) * random.f64(), &input));
        }
    }
    case
}

/// The same in `Plane` space, with enough of everything that neighbours differ.
fn unbounded(case: &Variant) -> Variant {
    let mut plane = case.in_space(Space::Plane);
    case.numbers()
        .iter()
        .filter(|(name, _)| COUNTS.contains(&name.as_str()))
        .for_each(|(name, _)| plane.set(name, 8));
    plane
}

#[test]
fn every_kind_tiles_by_default() {
    let variants = Variant::defaults().map(Variant::fed_with_swells);
    let failures = variants.flat_map(|variant| {
        variant
            .outputs()
            .into_iter()
            .filter(move |output| claim(&variant, output).is_none())
            .collect::<Vec<_>>()
    });
    assert_none(&failures.collect::<Vec<_>>());
}

/// Some patterns do break along the tile's edge, as they do between any two cells. They break along
/// the same line in `Plane` space, where there is no tile, so a seam is a break beyond those.
#[test]
fn every_claim_to_tile_holds() {
    let mut renderer = Renderer::new(gpu());
    let (mut failures, mut checked) = (Vec::new(), 0);
    let spatial = Variant::defaults().filter(|variant| {
        let declaration = &variant.kind.declaration;
        let reads_elsewhere = declaration.inputs.values().any(|input| input.read != Read::Here);
        reads_elsewhere
            || declaration
                .tiling
                .iter()
                .any(|rule| rule.gives == veinwork_graph::Tiling::Periodic && rule.when.is_empty())
            || declaration.inputs.values().any(|input| input.ty == PortType::Position)
    });
    for variant in spatial.flat_map(Variant::with_each_choice).map(Variant::fed_with_swells) {
        for (count, round) in (0..4).flat_map(|count| (0..3).map(move |round| (count, round))) {
            let case = varied(&variant, count, round);
            let outputs = case.outputs();
            let plan = case.plan(&outputs);
            let seed = count as u64;
            let tile = Samples::of(&plan, seed, &mut renderer);
            let mut plane = None;
            for (output, lanes) in lanes_by_output(&plan, &outputs) {
                let claimed =
                    if plan.report.tiling_lost.is_empty() { Some(false) } else { claim(&case, output) };
                let Some(is_position) = claimed else { continue };
                checked += 1;
                // Rounding may move a point across a border.
                if tile.differing(0, &lanes, 5e-3, is_position) > 0.03 {
                    failures.push(format!("{}: {output} does not repeat", case.label));
                }
                for (set, edge) in [(1, "left"), (2, "top")] {
                    let broken = tile.differing(set, &lanes, 0.05, is_position);
                    if broken > 0.1 {
                        let plane = plane.get_or_insert_with(|| {
                            Samples::of(&unbounded(&case).plan(&outputs), seed, &mut renderer)
                        });
                        let natural = plane.differing(set, &lanes, 1e-3, is_position);
                        failures.extend((broken > 0.25 + 2.0 * natural).then(|| {
                            format!(
                                "{}: {output} has a seam on the {edge} edge ({broken} against {natural})",
                                case.label
                            )
                        }));
                    }
                }
            }
        }
    }
    assert_none(&failures);
    assert!(checked > 3000, "only {checked} outputs claimed to tile");
}
