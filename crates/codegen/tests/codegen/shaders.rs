//! What the generated WGSL holds, and what it leaves out.

use veinwork_codegen::{Channel, Plan, Request, Values, to_wgsl};
use veinwork_graph::{Document, Input, Library, Literal, Node, Space};

use crate::{document, graph, output, validated};

fn contract_graph(name: &str) -> Document {
    Document::load(format!("{}/../../benches/graphs/{name}.ron", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_contract_graphs_export_one_self_contained_module() {
    for name in ["cells", "fbm", "mud", "warp"] {
        let code = to_wgsl(&graph(&contract_graph(name))).unwrap();
        let module = validated(&code);
        assert!(module.entry_points.is_empty());
        assert!(module.global_variables.iter().all(|(_, variable)| variable.binding.is_none()));
        assert!(code.contains("fn material_at(position: vec3f, time: f32) -> Material {"));
        let (_, material) =
            module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Material")).unwrap();
        let naga::TypeInner::Struct { members, .. } = &material.inner else { panic!("not a struct") };
        assert!(
            members.iter().map(|member| member.name.as_deref().unwrap()).eq(Channel::ALL.map(Channel::name))
        );
    }
}

#[test]
fn unused_nodes_outputs_and_inputs_cost_nothing() {
    let export = |port: &str| {
        let nodes = [
            ("cells", Node::new("cellular")),
            ("orphan", Node::new("fbm")),
            ("root", Node::new("math").with("op", "sqrt").linked("a", port).linked("b", "orphan.value")),
            ("out", output("roughness", "root.result")),
        ];
        to_wgsl(&graph(&document(Space::Tile, nodes))).unwrap()
    };
    let (f1, edge) = (export("cells.f1"), export("cells.edge"));
    assert!(edge.contains("wall_distance") && !f1.contains("wall_distance"));
    assert!(!f1.contains("orphan") && !f1.contains("fbm") && !f1.contains("atan2"));
}

#[test]
fn a_resampled_output_is_one_function_that_its_readers_share() {
    let moved = |by: f64| Node::new("transform").with("offset", by).linked("input", "noise.value");
    let both = Node::new("mix").linked("a", "left.result").linked("b", "right.result");
    let nodes = [
        ("noise", Node::new("fbm")),
        ("left", moved(0.1)),
        ("right", moved(0.2)),
        ("both", both),
        ("out", output("roughness", "both.result")),
    ];
    let code = to_wgsl(&graph(&document(Space::Tile, nodes))).unwrap();
    assert_eq!(code.matches("fn noise_value_at(").count(), 1);
    assert_eq!(code.matches("return noise_value_at(").count(), 2);
}

#[test]
fn live_values_change_the_buffer_and_not_the_text() {
    let mut mud = contract_graph("mud");
    let shader = |document: &Document| {
        Plan::new(&graph(document), &Request { values: Values::Live, ..Request::default() }).unwrap().shader
    };
    let before = shader(&mud);
    validated(&before.code);
    let mut values = before.values.clone();
    for change in [
        "plates.scale=9",
        "plates.motion=0.5",
        "plates.seed=3",
        "soil.a=#ff0000",
        r##"clay.stops=[[0.9,"#fff"],[0.2,"#000"]]"##,
        "seed=5",
    ] {
        mud.set_from_text(change, &Library::builtin()).unwrap();
        let after = shader(&mud);
        assert!(after.code == before.code, "{change} changed the text");
        assert_ne!(std::mem::replace(&mut values, after.values), values, "{change} changed nothing");
    }
}

#[test]
fn any_ids_and_help_stay_out_of_the_code() {
    let ids = [
        "fn", "let", "a b", "a-b", "a_b", "1st", "Ünï", "纹理", "__x", "vw", "texture", "*/ }\n", "material",
        "mix", "channels",
    ];
    let mut nodes = vec![("start".to_owned(), Node::new("fbm"))];
    let mut previous = "start.value".to_owned();
    for id in ids {
        let parameter = format!("{id} value");
        nodes.push((
            id.to_owned(),
            Node::new("warp").linked("input", &previous).linked("strength", &format!("{parameter}.value")),
        ));
        nodes.push((parameter, Node::new("parameter").with("name", id)));
        previous = format!("{id}.result");
    }
    nodes.push(("out".to_owned(), output("height", &previous)));
    let mut hostile = document(Space::Tile, nodes);
    let input = Input {
        default: Some(Literal::Number(0.5)),
        help: "ends\n}\u{2028}here\u{85}too".to_owned(),
        ..Input::default()
    };
    hostile.parameters.extend(ids.map(|id| (id.to_owned(), input.clone())));
    validated(&to_wgsl(&graph(&hostile)).unwrap());
    validated(&Plan::new(&graph(&hostile), &Request::default()).unwrap().shader.code);
}

#[test]
fn only_what_can_move_is_animated() {
    let is_animated = |node: Node, port: &str| {
        let nodes = [("n", node), ("out", output("height", &format!("n.{port}")))];
        Plan::new(&graph(&document(Space::Tile, nodes)), &Request::default()).unwrap().is_animated()
    };
    assert!(!is_animated(Node::new("cellular"), "f1"));
    assert!(is_animated(Node::new("cellular").with("motion", 0.5), "f1"));
    assert!(!is_animated(Node::new("expression").with("formula", "a * x"), "result"));
    assert!(is_animated(Node::new("expression").with("formula", "a * t"), "result"));
}
