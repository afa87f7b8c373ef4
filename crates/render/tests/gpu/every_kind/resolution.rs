//! A bake at 512² matches one at 2048² scaled down, wherever features span 8 pixels or more.

use veinwork_graph::{Node, PortType, Type};
use veinwork_render::{Lane, Renderer, View};

use super::{COUNTS, Variant, assert_none, lanes_by_output};
use crate::support::gpu;

/// The pixels compared along each side, of the 512. Passes still cover the whole tile.
const WINDOW: usize = 96;
const CORNER: usize = 72;
const FINER: usize = 4;
/// A smooth edge 8 pixels wide rises by less than this within a pixel.
const STEEPEST: f32 = 0.15;

fn bake(renderer: &mut Renderer, plan: &veinwork_codegen::Plan, lanes: &[Lane], finer: usize) -> Vec<f32> {
    let region = [CORNER, CORNER, WINDOW, WINDOW].map(|pixels| pixels as f32 / 512.0);
    let view = View {
        region,
        buffer_size: Some([512 * finer as u32; 2]),
        ..View::new([(WINDOW * finer) as u32; 2])
    };
    renderer.pixels(plan, &view, lanes).unwrap()
}

/// For each coarse number, the mean of its fine ones and how far apart they lie.
fn scaled_down(fine: &[f32], stride: usize) -> Vec<(f32, f32)> {
    let mut blocks = vec![(0.0, f32::MAX, f32::MIN); WINDOW * WINDOW * stride];
    for (index, pixel) in fine.chunks(stride).enumerate() {
        let block = index / (WINDOW * FINER * FINER) * WINDOW + index % (WINDOW * FINER) / FINER;
        for ((sum, least, most), &number) in blocks[block * stride..].iter_mut().zip(pixel) {
            (*sum, *least, *most) = (*sum + number, least.min(number), most.max(number));
        }
    }
    blocks.into_iter().map(|(sum, least, most)| (sum / (FINER * FINER) as f32, most - least)).collect()
}

/// Coarse patterns, with the first output as the relief of a material if it is a smooth number.
fn coarse(mut variant: Variant) -> (Variant, bool) {
    for (name, input) in variant.numbers() {
        if COUNTS.contains(&name.as_str()) && input.soft.is_some_and(|soft| soft.1 > 8.0) {
            variant.set(&name, 3);
        }
    }
    // Warping by fine octaves folds a pattern into features under a pixel wide.
    if variant.kind.declaration.inputs.contains_key("inner_octaves") {
        variant.set("inner_octaves", 1);
        variant.set("octaves", 3);
    }
    let outputs = &variant.kind.declaration.outputs;
    let (name, first) =
        outputs.get_full("height").map_or(outputs.first().unwrap(), |(_, name, output)| (name, output));
    let has_relief = matches!(first.ty, PortType::Float | PortType::Generic) && !first.discrete;
    let relief = Node::new("material").linked("height", &format!("node.{name}"));
    variant.document.nodes.extend(has_relief.then(|| ("relief".to_owned(), relief)));
    (variant, has_relief)
}

#[test]
fn every_kind_converges() {
    let mut renderer = Renderer::new(gpu());
    let mut failures = Vec::new();
    for (variant, has_relief) in Variant::defaults().map(Variant::fed_with_swells).map(coarse) {
        let outputs = variant.outputs();
        let mut fields = outputs.clone();
        fields.extend(has_relief.then(|| "relief.material".to_owned()));
        let plan = variant.plan(&fields);
        let by_output = lanes_by_output(&plan, &outputs);
        let mut lanes: Vec<_> = by_output.iter().flat_map(|(_, own)| own.clone()).map(Lane::Value).collect();
        let relief = plan.roots.last().filter(|root| has_relief && root.ty == Type::Material);
        lanes.extend(relief.into_iter().flat_map(|root| (0..3).map(|axis| Lane::Normal(root.first, axis))));

        let small = bake(&mut renderer, &plan, &lanes, 1);
        let large = scaled_down(&bake(&mut renderer, &plan, &lanes, FINER), lanes.len());
        // The pixels in which some lanes have no feature that is too fine.
        let broad = |own: std::ops::Range<usize>| -> Vec<_> {
            let pixels = small.chunks(lanes.len()).zip(large.chunks(lanes.len()));
            let pixels = pixels.map(|(small, large)| (&small[own.clone()], &large[own.clone()]));
            pixels.filter(|(_, large)| large.iter().all(|&(_, spread)| spread < STEEPEST)).collect()
        };
        let mut check = |what: &str, errors: Vec<f32>, finish: fn(f32) -> f32, limit: f32| {
            let error = finish(errors.iter().sum::<f32>() / errors.len() as f32);
            let share = errors.len() as f32 / (WINDOW * WINDOW) as f32;
            if !(error <= limit && share >= 0.75) {
                failures
                    .push(format!("{}: {what} differs by {error} over {share} of the pixels", variant.label));
            }
        };
        let mut start = 0;
        for (output, own) in by_output {
            let squared = |(small, large): (&[f32], &[(f32, f32)])| {
                small.iter().zip(large).map(|(small, large)| (small - large.0).powi(2)).fold(0.0, f32::max)
            };
            check(
                output,
                broad(start..start + own.len()).into_iter().map(squared).collect(),
                f32::sqrt,
                0.01,
            );
            start += own.len();
        }
        if has_relief {
            let degrees = |(small, large): (&[f32], &[(f32, f32)])| {
                let large = glam::Vec3::new(large[0].0, large[1].0, large[2].0);
                let small = glam::Vec3::from_slice(small);
                small.cross(large).length().atan2(small.dot(large)).to_degrees()
            };
            check("the normal", broad(start..start + 3).into_iter().map(degrees).collect(), |mean| mean, 1.0);
        }
    }
    assert_none(&failures);
}
