//! The compile-time names that a node's code can use.

use std::collections::HashMap;

use veinwork_graph::{FlatInput, FlatNode, Source, Space, Type, Value};

use super::constant::Constant;
use crate::emit::type_name;

pub type Names = HashMap<String, Constant>;

pub fn asks_about_links(code: &str) -> bool {
    code.contains("LINKED_") || code.contains("GIVEN_")
}

fn is_linked(input: &FlatInput) -> bool {
    match input.source {
        Source::Value(_) => false,
        Source::Position => input.given,
        Source::Parameter(_) | Source::Output(..) => true,
    }
}

/// What an input fixes at compile time, and the suffix of the name that holds it.
fn setting(input: &FlatInput) -> Option<(&'static str, Constant)> {
    let Source::Value(value) = &input.source else { return None };
    Some(match value {
        Value::Count(count) => ("", Constant::Integer((*count).into())),
        Value::Toggle(on) => ("", Constant::Bool(*on)),
        Value::Choice(index) => ("", Constant::Integer(*index as i64)),
        Value::Stops(stops) => ("_COUNT", Constant::Integer(stops.len() as i64)),
        Value::Curve(points) => ("_COUNT", Constant::Integer(points.len() as i64)),
        Value::Formula(formula) => (
            "_VARIABLES",
            Constant::Integer(formula.variables().fold(0, |bits, index| bits | 1 << (index % 64))),
        ),
        Value::Text(path) => ("_IS_LINEAR", Constant::Bool(veinwork_graph::is_linear_image(path.as_ref()))),
        _ => return None,
    })
}

/// All that [`of_node`] reads from a node's inputs, as a cache key.
pub fn settings(node: &FlatNode, with_links: bool) -> impl std::hash::Hash {
    let key = |input| {
        (setting(input).map(|setting| setting.1), with_links.then(|| (is_linked(input), input.given)))
    };
    node.inputs.iter().map(key).collect::<Vec<_>>()
}

pub fn of_space(space: Space, generic: Type) -> Names {
    let flags = [
        ("TILE", space == Space::Tile),
        ("PLANE", space == Space::Plane),
        ("SOLID", space == Space::Solid),
        ("T_FLOAT", generic == Type::Float),
        ("T_VECTOR", generic == Type::Vector),
        ("T_COLOR", generic == Type::Color),
        ("T_MATERIAL", generic == Type::Material),
    ];
    let flags = flags.map(|(name, holds)| (name.to_owned(), Constant::Bool(holds)));
    flags.into_iter().chain([("T".to_owned(), Constant::Type(type_name(generic)))]).collect()
}

pub fn of_node(node: &FlatNode, used: &[bool], space: Space) -> Names {
    let declaration = &node.kind.declaration;
    let mut names = Names::new();
    for ((name, port), input) in declaration.inputs.iter().zip(&node.inputs) {
        let name = name.to_ascii_uppercase();
        names.extend(setting(input).map(|(suffix, value)| (format!("{name}{suffix}"), value)));
        for (index, choice) in port.choices.iter().enumerate() {
            let choice = choice.to_ascii_uppercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            names.insert(format!("{name}_{choice}"), Constant::Integer(index as i64));
        }
        if let Source::Value(Value::Formula(formula)) = &input.source {
            for (index, variable) in port.variables.iter().enumerate() {
                let is_read = formula.variables().any(|read| read == index);
                names.insert(
                    format!("{name}_READS_{}", variable.to_ascii_uppercase()),
                    Constant::Bool(is_read),
                );
            }
        }
        names.insert(format!("LINKED_{name}"), Constant::Bool(is_linked(input)));
        names.insert(format!("GIVEN_{name}"), Constant::Bool(input.given));
    }
    for (name, &used) in declaration.outputs.keys().zip(used) {
        names.insert(format!("USES_{}", name.to_ascii_uppercase()), Constant::Bool(used));
    }
    // Last, so that a port called `tile` cannot mislead the helpers.
    names.extend(of_space(space, node.generic));
    names
}
