//! Normals from height, and materials as wires.

use veinwork_codegen::{Channel, Plan, Request};
use veinwork_graph::{Document, Node, Pair, Space};
use veinwork_render::{Lane, Renderer, View};

use crate::support::{assert_close, document, gpu, graph};

fn slope(space: Space, formula: &str, output: Node) -> Document {
    document(
        space,
        [
            ("h", Node::new("expression").with("formula", formula)),
            ("out", output.linked("height", "h.result")),
        ],
    )
}

/// A channel on a grid, after checking it against the same channel sampled at the first pixel.
fn channel(document: &Document, channel: Channel) -> Vec<f32> {
    let plan = Plan::new(&graph(document), &Request::default()).unwrap();
    let lanes = Lane::channel(&plan.roots[0], channel);
    let mut renderer = Renderer::new(gpu());
    let grid = renderer.pixels(&plan, &View::new([8, 4]), &lanes).unwrap();
    assert_close(
        &renderer.sample(&plan, &[[0.0625, 0.125, 0.0]], 0.0, &lanes).unwrap(),
        &grid[..lanes.len()],
        1e-3,
    );
    grid
}

fn unit(v: [f32; 3]) -> Vec<f32> {
    v.iter().map(|x| x / v.iter().map(|x| x * x).sum::<f32>().sqrt()).collect()
}

#[test]
fn normals_lean_away_from_the_rise_with_y_up_at_every_pixel() {
    let mut ramp = slope(Space::Plane, "x + 2 * y", Node::new("output").with("depth", 0.25));
    assert_close(&channel(&ramp, Channel::Normal), &unit([-0.25, 0.5, 1.0]).repeat(32), 1e-5);
    ramp.tile_size = Some(Pair(2.0, 1.0));
    assert_close(&channel(&ramp, Channel::Normal), &unit([-0.25, 1.0, 1.0]).repeat(32), 1e-5);
}

#[test]
fn normals_match_differences_of_the_heights_across_bands_and_the_tile_edge() {
    let nodes = [
        ("n", Node::new("fbm").with("octaves", 2)),
        ("out", Node::new("output").linked("height", "n.value").with("depth", 0.1)),
    ];
    let plan = Plan::new(&graph(&document(Space::Tile, nodes)), &Request::default()).unwrap();
    let lanes =
        [Channel::Normal, Channel::Height].map(|channel| Lane::channel(&plan.roots[0], channel)).concat();
    let (width, height) = (700, 900);
    let found =
        Renderer::new(gpu()).pixels(&plan, &View::new([width as u32, height as u32]), &lanes).unwrap();
    let relief = |x: usize, y: usize| 0.1 * found[4 * (y % height * width + x % width) + 3];
    for (x, y) in (0..height).flat_map(|y| [0, 350, width - 1].map(|x| (x, y))) {
        let across = (relief(x + 1, y) - relief(x + width - 1, y)) * width as f32 / 2.0;
        let down = (relief(x, y + 1) - relief(x, y + height - 1)) * height as f32 / 2.0;
        assert_close(&found[4 * (y * width + x)..][..3], &unit([-across, down, 1.0]), 1e-3);
    }
}

#[test]
fn a_linked_normal_is_laid_over_the_heights() {
    // Two leans of 45° the same way make 90°.
    let both = slope(Space::Plane, "-x", Node::new("output").with("depth", 1).with("normal", [1, 0, 1]));
    assert_close(&channel(&both, Channel::Normal)[..3], &[1.0, 0.0, 0.0], 1e-4);
}

#[test]
fn a_solid_surface_gets_the_gradient() {
    let plan = Plan::new(
        &graph(&slope(Space::Solid, "x + 2 * y - 3 * z", Node::new("output").with("depth", 0.5))),
        &Request::default(),
    )
    .unwrap();
    let found = Renderer::new(gpu())
        .sample(&plan, &[[0.1, 0.2, 0.3]], 0.0, &Lane::channel(&plan.roots[0], Channel::Normal))
        .unwrap();
    assert_close(&found, &[0.5, 1.0, -1.5], 1e-3);
}

#[test]
fn transform_turns_a_materials_normal() {
    let nodes = [
        ("m", Node::new("material").with("normal", [0.6, 0.0, 0.8])),
        ("t", Node::new("transform").with("rotation", 90).linked("input", "m.material")),
        ("out", Node::new("output").linked("material", "t.result")),
    ];
    // Leaning right becomes leaning down the screen, which is Y-.
    assert_close(&channel(&document(Space::Tile, nodes), Channel::Normal)[..3], &[0.0, -0.6, 0.8], 1e-5);
}

#[test]
fn mixing_materials_blends_their_relief() {
    let nodes = [
        ("deep", Node::new("material").with("height", 1).with("depth", 0.3)),
        ("shallow", Node::new("material").with("height", 0).with("depth", 0.1)),
        ("m", Node::new("mix").linked("a", "deep.material").linked("b", "shallow.material")),
        ("out", Node::new("output").linked("material", "m.result")),
    ];
    let mixed = document(Space::Tile, nodes);
    assert_close(&[channel(&mixed, Channel::Height)[0] * channel(&mixed, Channel::Depth)[0]], &[0.15], 1e-6);
}
