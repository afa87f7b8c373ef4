//! The outputs and channels that the 2D view offers for a node.

use veinwork_codegen::Channel;
use veinwork_graph::{Graph, Placement, Role, Type, split_link};

use crate::preview::Signal;
use crate::tab::Work;

/// What can be shown of a node, by the name in the list.
pub fn signals(graph: &Graph, path: &str, placement: &Placement) -> Vec<(String, Signal)> {
    let declaration = &placement.kind.declaration;
    if placement.kind.role == Role::Output {
        let is_top = graph.output.is_some_and(|output| graph.nodes[output].path == path);
        let signal = |name: &String| match Channel::named(name) {
            Some(channel) => Signal::Channel(None, channel),
            None => Signal::Extra(name.clone()),
        };
        let names = declaration
            .inputs
            .keys()
            .filter(|name| is_top && !["material", "depth"].contains(&name.as_str()));
        return names.map(|name| (name.clone(), signal(name))).collect();
    }
    let mut signals = Vec::new();
    for (name, field) in declaration.outputs.keys().zip(&placement.outputs) {
        let output = format!("{path}.{name}");
        match field.as_ref().map(|field| field.ty) {
            Some(Type::Material) => signals.extend(Channel::ALL.map(|channel| {
                let prefix = if placement.outputs.len() > 1 { format!("{name}: ") } else { String::new() };
                (prefix + channel.name(), Signal::Channel(Some(output.clone()), channel))
            })),
            Some(_) => signals.push((name.clone(), Signal::Field(output))),
            None => {}
        }
    }
    signals
}

/// The signal that a node shows until another is chosen: its first that is linked to something.
pub fn first_in_use<'a>(work: &Work, path: &str, signals: &'a [(String, Signal)]) -> &'a (String, Signal) {
    let (nodes, id) = (work.body().nodes, path.rsplit('.').next().unwrap_or(path));
    let in_use = |(name, signal): &&(String, Signal)| match signal {
        Signal::Field(_) => nodes
            .values()
            .flat_map(|node| node.links.values())
            .any(|link| split_link(link) == Some((id, name))),
        _ => nodes
            .get(id)
            .is_some_and(|node| node.links.contains_key(name) && !node.links.contains_key("material")),
    };
    signals.iter().find(in_use).unwrap_or(&signals[0])
}
