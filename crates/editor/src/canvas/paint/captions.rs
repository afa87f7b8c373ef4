//! What a node's header says, so that a graph can be read without selecting each node.

use veinwork_graph::{Kind, Literal, Node, PortType};

use crate::canvas::scene::NodeView;
use crate::words::{is_named_for_its_kind, summary, title_of, variant, variant_input};

/// What the node does: its formula, or its kind and operation.
pub fn heading(kind: &Kind, node: &Node) -> String {
    let formula = kind.declaration.inputs.iter().find(|(_, input)| input.ty == PortType::Formula);
    let formula =
        formula.and_then(|(name, input)| node.values.get(name).or(input.default.as_ref())?.as_text());
    match (formula, variant(kind, node)) {
        (Some(formula), _) => format!("= {formula}"),
        (_, Some(choice)) => format!("{} · {}", title_of(kind), choice.replace('_', " ")),
        _ => title_of(kind),
    }
}

/// Its id, unless that only repeats the heading and there are settings to tell instead.
pub fn subheading(view: &NodeView, node: &Node) -> String {
    settings(view, node).filter(|_| is_named_for_its_kind(&view.id, node)).unwrap_or_else(|| view.id.clone())
}

/// The values that have been set, and that neither the heading nor a row of their own shows.
pub fn settings(view: &NodeView, node: &Node) -> Option<String> {
    let (kind, card) = (&view.kind, &view.card);
    let own_rows = card.inputs.get(card.outputs.len()..).unwrap_or_default();
    let told = kind.declaration.inputs.iter().enumerate().filter_map(|(port, (name, input))| {
        let is_shown = own_rows.contains(&port) || variant_input(kind).is_some_and(|(own, _)| own == name);
        let is_used = !node.links.contains_key(name) && kind.input_matters(node, input);
        let value = node.values.get(name).filter(|_| is_used && !is_shown)?;
        match (input.ty, value) {
            (PortType::Formula | PortType::Stops | PortType::Curve, _) => None,
            (PortType::Image, Literal::Text(path)) => path.rsplit(['/', '\\']).next().map(str::to_owned),
            (PortType::Choice, _) => Some(summary(value)),
            _ => Some(format!("{} {}", name.replace('_', " "), summary(value))),
        }
    });
    Some(told.collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty())
}
