//! The editor's operations on whole sets of nodes.

mod arrange;
mod clipboard;
mod groups;
mod ports;
mod wiring;

use std::collections::BTreeSet;

use veinwork_graph::{Document, Graph, Library, PortType, Scope, Source, Type, Value, check};

const TOP: &Scope = &Scope::Material;

fn material(sections: &str) -> Document {
    Document::from_ron(&format!("(version: 1, {sections})")).expect("the test's RON is valid")
}

fn ids(names: &[&str]) -> BTreeSet<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// Two patterns, a parameter, a seeded group of the material's own and an output.
fn stones() -> Document {
    let mut document = material(
        r##"
        parameters: {"wear": (type: Float, default: 0.3), "detail": (type: Count, default: 3)},
        presets: {"old": {"wear": 0.9}},
        kinds: {"speckle": (
            inputs: {"size": (type: Vector, default: [9, 9, 5])},
            outputs: {"value": (type: Float)},
            nodes: {
                "size": (kind: "parameter", values: {"name": "size"}),
                "cells": (kind: "hash", links: {"scale": "size.value"}),
                "out": (kind: "output", links: {"value": "cells.value"}),
            },
        )},
        nodes: {
            "wear": (kind: "parameter", values: {"name": "wear"}),
            "detail": (kind: "parameter", values: {"name": "detail"}),
            // The stones themselves.
            "cells": (kind: "cellular", values: {"seed": 4}, links: {"jitter": "wear.value"}),
            "grain": (kind: "fbm", links: {"seed": "cells.id", "octaves": "detail.value"}),
            "dust": (kind: "speckle", values: {"size": [4, 8]}),
            "sum": (kind: "math", links: {"a": "grain.value", "b": "dust.value"}),
            "tint": (kind: "ramp", links: {"input": "sum.result"}),
            "out": (kind: "output", links: {"base_color": "tint.color", "height": "cells.edge"}),
        }"##,
    );
    document.complete_layout(&Library::builtin());
    document
}

/// All that the material's pixels depend on, as an expression free of ids and of groups.
fn meaning(document: &Document) -> String {
    let graph = check(document, &Library::builtin()).into_graph().unwrap_or_else(|errors| panic!("{errors}"));
    spell(&graph, &Source::Output(graph.output.expect("it has an output"), 0))
}

fn spell(graph: &Graph, source: &Source) -> String {
    let Source::Output(index, port) = source else {
        return graph.known(source).map_or_else(|| "here".to_owned(), |value| format!("{value:?}"));
    };
    let node = &graph.nodes[*index];
    let ports = &node.kind.declaration.inputs;
    if node.kind.name == "reroute" || node.kind.name.starts_with("as_") {
        let ty = ports[0].ty.field_type(node.generic).expect("it takes a field");
        return format!("{ty}({})", spell(graph, &node.inputs[0].source));
    }
    let inputs = node.inputs.iter().zip(ports.values()).map(|(input, port)| {
        // A constant widens to the port's type whether it came as a value or by a link.
        let wide =
            port.ty.field_type(node.generic).filter(|&ty| ty > Type::Float && port.ty != PortType::Material);
        match (graph.known(&input.source).map(Value::rgba), wide) {
            (Some(rgba), Some(_)) => format!("{rgba:?}"),
            _ => spell(graph, &input.source),
        }
    });
    let salt = ports.values().any(|port| port.ty == PortType::Seed).then_some(node.salt);
    format!("{}<{} {salt:?}>({}).{port}", node.kind.name, node.generic, inputs.collect::<Vec<_>>().join(", "))
}
