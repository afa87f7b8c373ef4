//! Properties of any well-typed graph, tried on seeded random ones.

use std::sync::Arc;

use fastrand::Rng;
use veinwork_codegen::{ExportOptions, Plan, Request, ShaderExport, Values};
use veinwork_graph::{
    Document, Edit, Input, Kind, Library, Literal, Node, Pair, PortType, Role, Scope, Space,
};
use veinwork_render::{Lane, Renderer, View};

use crate::support::{gpu, graph};

fn random_value(rng: &mut Rng, input: &Input) -> Option<Literal> {
    let Pair(low, high) = input.soft.or(input.range).unwrap_or(Pair(0.0, 1.0));
    let number = low + (high - low) * rng.f64();
    Some(match input.ty {
        PortType::Choice => rng.choice(&input.choices)?.as_str().into(),
        PortType::Toggle => rng.bool().into(),
        PortType::Seed => rng.u32(..).into(),
        PortType::Count => number.min(low + 2.0).round().into(),
        PortType::Formula => rng.choice(["a / b", "log(a - x) ^ y", "sin(t + c) * z"])?.into(),
        PortType::Color | PortType::Generic if rng.bool() => {
            [rng.f64(), rng.f64(), rng.f64(), rng.f64()].into()
        }
        PortType::Float | PortType::Vector | PortType::Generic => number.into(),
        _ => return None,
    })
}

/// Built by edits, of which those that would break the document are refused.
fn random_document(seed: u64, nodes: usize) -> Document {
    let (mut rng, library) = (Rng::with_seed(seed), Library::builtin());
    let usable =
        |kind: &Arc<Kind>| !matches!(kind.role, Role::Output | Role::Parameter) && kind.name != "image";
    let kinds: Vec<_> = library.kinds().filter(usable).collect();
    let space = [Space::Tile, Space::Tile, Space::Plane, Space::Solid][rng.usize(..4)];
    let mut document =
        Document { space, region: Some((Pair(0.0, 0.0), Pair(1.0, 1.0))), ..Document::default() };
    let mut outputs: Vec<String> = Vec::new();
    for index in 0..=nodes {
        let kind = if index == nodes {
            Kind::builtin("output").unwrap()
        } else {
            rng.choice(&kinds).unwrap().clone()
        };
        let id = format!("n{index}");
        let mut apply = |edit| document.apply(&Scope::Material, edit, &library).is_ok();
        if !apply(Edit::Add { id: id.clone(), node: Node::new(&kind.name), at: Pair::default() }) {
            continue;
        }
        for (order, (name, input)) in kind.declaration.inputs.iter().enumerate() {
            let (id, input_name) = (id.clone(), name.clone());
            if !outputs.is_empty() && input.takes_fields() && (index == nodes || rng.usize(..order + 2) < 2) {
                // Recent nodes are likelier, which makes chains deep.
                let from = outputs[outputs.len() - 1 - rng.usize(..outputs.len().min(10))].clone();
                apply(Edit::Link { id, input: input_name, from: Some(from) });
            } else if rng.bool() {
                apply(Edit::Set { id, input: input_name, value: random_value(&mut rng, input) });
            }
        }
        outputs.extend(kind.declaration.outputs.keys().map(|port| format!("{id}.{port}")));
    }
    document
}

/// The plan, unless the graph is rightly refused for its cost.
fn plan(document: &Document, values: Values) -> Option<Plan> {
    match Plan::new(&graph(document), &Request { values, ..Request::default() }) {
        Ok(plan) => Some(plan),
        Err(errors) if errors.to_string().contains("no buffer can be placed") => None,
        Err(errors) => panic!("{errors}\n{}", document.to_ron()),
    }
}

#[test]
fn any_graph_round_trips_and_compiles_to_valid_wgsl() {
    let mut compiled = 0;
    for seed in 0..60 {
        let document = random_document(seed, 14);
        assert_eq!(Document::from_ron(&document.to_ron()).unwrap(), document);
        assert_eq!(Document::from_json(&document.to_json()).unwrap(), document);
        let Some(plan) = plan(&document, [Values::Live, Values::Staged][seed as usize % 2]) else { continue };
        let exported = ShaderExport::new(&graph(&document), &ExportOptions::default()).unwrap().code;
        let shaders = plan.passes.iter().filter_map(|pass| pass.shader()).chain([&plan.shader]);
        for code in shaders.flat_map(|shader| shader.parts()).map(|part| &part.code).chain([&exported]) {
            let module = wgpu::naga::front::wgsl::parse_str(code)
                .unwrap_or_else(|error| panic!("seed {seed}: {}", error.emit_to_string(code)));
            let mut validator = wgpu::naga::valid::Validator::new(Default::default(), Default::default());
            validator
                .validate(&module)
                .unwrap_or_else(|error| panic!("seed {seed}: {}", error.emit_to_string(code)));
        }
        compiled += 1;
    }
    assert!(compiled > 40, "only {compiled} graphs were within the budget");
}

#[test]
fn any_graph_renders_finite_values_and_tiles_if_it_says_so() {
    let mut renderer = Renderer::new(gpu());
    let lanes: Vec<_> = (0..16).map(Lane::Value).collect();
    let (mut rendered, mut tiled) = (0, 0);
    for seed in 100..130 {
        let document = random_document(seed, 7);
        let Some(plan) = plan(&document, Values::Live).filter(|plan| plan.shader.cost < 3000.0) else {
            continue;
        };
        // Whole tiles away, these positions are still exact.
        let [here, there] = [[0.0, 0.0], [-2.0, 1.0]].map(|[x, y]| {
            renderer
                .pixels(&plan, &View { region: [x, y, 1.0, 1.0], time: 0.7, ..View::new([32, 32]) }, &lanes)
                .unwrap()
        });
        assert!(
            here.iter().chain(&there).all(|number| number.is_finite()),
            "seed {seed}:\n{}",
            document.to_ron()
        );
        rendered += 1;
        if document.space == Space::Tile
            && plan.report.tiling_lost.is_empty()
            && !is_seeded_by_a_field(&document)
        {
            let differing = count_differing(&here, &there, 0.02);
            assert!(
                differing * 50 < here.len(),
                "seed {seed}: {differing} numbers differ:\n{}",
                document.to_ron()
            );
            tiled += 1;
        }
    }
    assert!(rendered > 20 && tiled > 3, "{rendered} graphs rendered and {tiled} tiled");
}

#[test]
fn any_graph_gives_the_same_pixels_with_constants_with_values_in_a_buffer_and_in_stages() {
    let mut renderer = Renderer::new(gpu());
    let lanes: Vec<_> = (0..16).map(Lane::Value).chain([Lane::Normal(0, 0)]).collect();
    let view = View { time: 0.3, ..View::new([24, 24]) };
    let (mut compared, mut stages) = (0, 0);
    for seed in 200..236 {
        let document = random_document(seed, 8);
        let is_quick = |plan: &Plan| plan.shader.cost < 2000.0 && plan.passes.len() < 6;
        let Some(constant) = plan(&document, Values::Constant).filter(is_quick) else { continue };
        if is_seeded_by_a_field(&document) {
            continue;
        }
        let expected = renderer.pixels(&constant, &view, &lanes).unwrap();
        for values in [Values::Live, Values::Staged] {
            let plan = plan(&document, values).unwrap();
            stages += plan.shader.stages.len();
            let found = renderer.pixels(&plan, &view, &lanes).unwrap();
            // A driver rounds folded constants differently, which can move a pixel across an edge.
            let differing = count_differing(&expected, &found, 1e-3);
            assert!(differing <= lanes.len(), "seed {seed}, {values:?}: {differing}:\n{}", document.to_ron());
        }
        compared += 1;
    }
    assert!(compared >= 15 && stages >= 15, "{compared} graphs with {stages} stages were compared");
}

/// A float that seeds another node turns the last bit of rounding into a new pattern.
fn is_seeded_by_a_field(document: &Document) -> bool {
    document.nodes.values().any(|node| node.links.contains_key("seed") || node.links.contains_key("id"))
}

fn count_differing(a: &[f32], b: &[f32], share: f32) -> usize {
    a.iter().zip(b).filter(|(a, b)| (*a - *b).abs() > share * a.abs().max(1.0)).count()
}
