//! Whatever a material can use is in a frozen file.

use std::collections::BTreeSet;

use veinwork_graph::{Document, Helpers, Library, Node, PortType, Space};

use super::{materials, namesake, open, samples};

#[test]
fn every_kind_is_frozen_in_every_space_with_every_port_and_choice() {
    let paths = materials();
    let named: BTreeSet<_> = paths.iter().filter_map(|path| Some(namesake(path)?.name.clone())).collect();
    let files: Vec<_> = paths.iter().map(|path| (open(path).document, samples(path).fields)).collect();
    let mut missing = Vec::new();
    for kind in Library::builtin().kinds() {
        let (mut nodes, mut ports, mut spaces) = (Vec::<&Node>::new(), BTreeSet::new(), Vec::new());
        for (document, fields) in
            files.iter().filter(|(document, _)| !document.kinds.contains_key(&kind.name))
        {
            for (id, node) in
                document.nodes.iter().filter(|(id, node)| node.kind == kind.name && !id.starts_with("for_"))
            {
                nodes.push(node);
                spaces.push(document.space);
                ports.extend(fields.keys().filter_map(|field| field.strip_prefix(&format!("{id}."))));
            }
        }
        let mut require =
            |holds: bool, what: String| missing.extend((!holds).then(|| format!("{}: {what}", kind.name)));
        require(named.contains(&kind.name), "a file of its name".to_owned());
        let declaration = &kind.declaration;
        for space in [Space::Tile, Space::Plane, Space::Solid] {
            require(
                spaces.contains(&space) || space == Space::Solid && declaration.flat,
                format!("a node in {space:?} space"),
            );
        }
        for name in declaration.outputs.keys() {
            require(ports.contains(name.as_str()), format!("samples of `{name}`"));
        }
        for (name, input) in &declaration.inputs {
            let default = input.default_literal();
            let values: Vec<_> = nodes.iter().map(|node| node.values.get(name).unwrap_or(&default)).collect();
            let is_linked = nodes.iter().any(|node| node.links.contains_key(name));
            require(is_linked || values.iter().any(|&value| *value != default), format!("another `{name}`"));
            let is_left =
                nodes.iter().any(|node| !node.values.contains_key(name) && !node.links.contains_key(name));
            require(
                is_left || matches!(input.ty, PortType::Image | PortType::Name),
                format!("the default `{name}`"),
            );
            for choice in &input.choices {
                require(
                    values.iter().any(|value| value.as_text() == Some(choice)),
                    format!("`{name}` as {choice}"),
                );
            }
        }
    }
    assert!(missing.is_empty(), "add a frozen file with:\n{}", missing.join("\n"));
}

#[test]
fn every_public_helper_and_formula_function_is_frozen() {
    let documents: Vec<Document> = materials().iter().map(|path| open(path).document).collect();
    let words = |texts: Vec<&str>| -> BTreeSet<String> {
        texts
            .iter()
            .flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'))
            .map(str::to_owned)
            .collect()
    };
    let code = words(
        documents
            .iter()
            .flat_map(|document| document.kinds.values())
            .map(|kind| kind.wgsl.as_str())
            .collect(),
    );
    for helper in Helpers::PUBLIC {
        assert!(code.contains(*helper), "add a frozen file whose own kind uses `{helper}`");
    }
    let nodes = documents.iter().flat_map(|document| document.nodes.values());
    let formulas = words(nodes.filter_map(|node| node.values.get("formula")?.as_text()).collect());
    for (function, _) in veinwork_graph::formula::FUNCTIONS {
        assert!(formulas.contains(*function), "add a frozen file whose formula calls `{function}`");
    }
}
