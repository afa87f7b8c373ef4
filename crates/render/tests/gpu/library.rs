//! Each built-in declaration against its WGSL.

use veinwork_codegen::{Plan, Request, Target, Values};
use veinwork_graph::{Declaration, Document, Kind, Library, Node, Pair, PortType, Role, Space, Value};
use veinwork_render::{Lane, Renderer, View};

use crate::support::{document, gpu, graph};

pub fn kinds() -> impl Iterator<Item = std::sync::Arc<Kind>> {
    let kinds: Vec<_> = Library::builtin().kinds().collect();
    kinds.into_iter().filter(|kind| matches!(kind.role, Role::Code | Role::Group | Role::Bundle))
}

fn alone(space: Space, node: Node) -> Document {
    Document { region: Some((Pair(0.0, 0.0), Pair(1.0, 1.0))), ..document(space, [("node", node)]) }
}

pub fn fresh(kind: &Kind) -> Node {
    let picture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/gpu/four_texels.png");
    let images = kind.declaration.inputs.iter().filter(|(_, input)| input.ty == PortType::Image);
    images.fold(Node::new(&kind.name), |node, (name, _)| node.with(name, picture))
}

#[test]
fn every_kind_and_port_has_help() {
    for kind in Library::builtin().kinds() {
        let Declaration { title, category, help, inputs, outputs, .. } = &kind.declaration;
        assert!(![title, category, help].iter().any(|text| text.is_empty()), "{}", kind.name);
        assert!(inputs.values().all(|input| !input.help.is_empty()), "{}", kind.name);
        assert!(outputs.values().all(|output| !output.help.is_empty()), "{}", kind.name);
        for (name, input) in inputs {
            Value::parse(&input.default_literal(), input)
                .unwrap_or_else(|error| panic!("{}.{name}: {error}", kind.name));
        }
    }
}

/// A copy in the material is not trusted as a built-in is, so its declaration is checked and naga
/// validates its code.
#[test]
fn every_choice_type_and_space_of_every_kind_is_valid_wgsl() {
    let mut failures = Vec::new();
    for kind in kinds().filter(|kind| kind.role != Role::Bundle) {
        let declaration = &kind.declaration;
        let mut cases = vec![alone(Space::Tile, fresh(&kind)), alone(Space::Plane, fresh(&kind))];
        cases.extend((!declaration.flat).then(|| alone(Space::Solid, fresh(&kind))));
        for (name, input) in &declaration.inputs {
            let others = input.choices.iter().skip(1).map(|choice| choice.as_str().into());
            let flipped = (input.ty == PortType::Toggle).then(|| (input.default != Some(true.into())).into());
            cases.extend(
                others
                    .chain(flipped)
                    .map(|value: veinwork_graph::Literal| alone(Space::Tile, fresh(&kind).with(name, value))),
            );
        }
        let generic = declaration.inputs.iter().find(|(_, input)| input.ty == PortType::Generic);
        for (&ty, (name, _)) in declaration.generic_types().iter().zip(generic.into_iter().cycle()) {
            let source = ["noise.value", "noise.vector", "tint.color", "bundle.material"][ty as usize];
            let mut case = alone(Space::Tile, fresh(&kind).linked(name, source));
            case.nodes.extend(
                [("noise", "fbm"), ("tint", "ramp"), ("bundle", "material")]
                    .map(|(id, kind)| (id.to_owned(), Node::new(kind))),
            );
            cases.push(case);
        }
        for mut case in cases {
            case.kinds.insert("copy".to_owned(), Library::builtin().helpers().standalone(&kind));
            case.nodes.get_mut("node").unwrap().kind = "copy".to_owned();
            let checked = veinwork_graph::check(&case, &Library::builtin());
            let compiled = veinwork_codegen::check(&checked.graph);
            let errors = checked.diagnostics.errors().chain(compiled.errors());
            failures.extend(errors.map(|error| {
                format!("{} {:?} {:?}: {error} {:?}", kind.name, case.space, case.nodes["node"], error.within)
            }));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_kind_renders_finite_defaults_with_live_values_as_with_constants() {
    let mut renderer = Renderer::new(gpu());
    for kind in kinds() {
        let graph = graph(&alone(Space::Tile, fresh(&kind)));
        let target = Target::Fields(graph.placements["node"].outputs.iter().flatten().cloned().collect());
        let [constant, live] = [Values::Constant, Values::Live].map(|values| {
            let plan = Plan::new(&graph, &Request { target: target.clone(), values })
                .unwrap_or_else(|errors| panic!("{errors}"));
            let lanes: Vec<_> = (0..4 * plan.shader.width).map(Lane::Value).collect();
            renderer
                .pixels(&plan, &View::new([37, 29]), &lanes)
                .unwrap_or_else(|error| panic!("{}: {error}", kind.name))
        });
        assert!(constant.iter().chain(&live).all(|number| number.is_finite()), "{}", kind.name);
        // Rounding may move a pixel across a border.
        let differing = constant.iter().zip(&live).filter(|(a, b)| (*a - *b).abs() > 1e-3).count();
        assert!(differing * 20 < constant.len(), "{}: {differing} numbers differ", kind.name);
    }
}
