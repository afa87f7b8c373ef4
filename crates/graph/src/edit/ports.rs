//! Edits to a material's parameters, presets and extra outputs, and to the ports of its own kinds.
//!
//! A [`Scope::Group`] here may name a WGSL kind too: its inputs are that scope's parameters.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::names::free_name;
use super::ungroup::literal_type;
use crate::{
    Diagnostic, Document, Edit, Input, Library, Literal, Node, Output, PortType, Scope, Value, split_link,
};

impl Document {
    /// Makes a node's input a parameter, or an input of the group around it, and returns its name.
    pub fn expose(
        &mut self,
        scope: &Scope,
        id: &str,
        input: &str,
        library: &Library,
    ) -> Result<String, Diagnostic> {
        let (node, kind) = self.node_and_kind(scope, id, library)?;
        let Some(port) = kind.declaration.inputs.get(input).filter(|_| !node.links.contains_key(input))
        else {
            return Err(Diagnostic::error(format!("`{id}` has no unlinked input `{input}`")));
        };
        let value = node.values.get(input).cloned().unwrap_or_else(|| port.default_literal());
        let ty = match port.ty {
            PortType::Generic if *scope == Scope::Material => literal_type(&value).into(),
            PortType::Position if node.values.contains_key(input) => PortType::Vector,
            ty => ty,
        };
        let Input { soft, range, choices, variables, help, .. } = port.clone();
        let mut parameter = Input { ty, soft, range, choices, variables, help, ..Input::default() };
        parameter.default = Some(value.clone()).filter(|_| ty != PortType::Position);
        // A missing z is the default's, and the default is about to change.
        if let (Ok(before), Ok(after)) = (Value::parse(&value, port), Value::parse(&value, &parameter))
            && let (Value::Vector(numbers), true) = (&before, before != after)
        {
            parameter.default = Some((*numbers).into());
        }
        let body = self.stored(scope)?;
        // Short names such as `a` say nothing by themselves, and `seed` is the material's own.
        let is_vague = input.len() < 3 || input == "seed" || body.parameters.contains_key(input);
        let name = if is_vague { format!("{id}_{input}") } else { input.to_owned() };
        let name = free_name(&name, |name| body.parameters.contains_key(name));
        let giver = body.free_id(&name);
        self.change(library, |document| {
            let body = document.stored_mut(scope)?;
            body.parameters.insert(name.clone(), parameter);
            body.nodes.insert(giver.clone(), Node::giving(&name));
            document.apply_unchecked(scope, Edit::link(id, input, &format!("{giver}.value")), library)?;
            document.complete_layout(library);
            Ok(name)
        })
    }

    /// Adds a parameter under `name`, or `name_2`… if that is taken, and returns the name.
    pub fn add_parameter(
        &mut self,
        scope: &Scope,
        name: &str,
        input: Input,
        library: &Library,
    ) -> Result<String, Diagnostic> {
        self.change(library, |document| Ok(add_port(document.stored_mut(scope)?.parameters, name, input)))
    }

    /// Renames a parameter, and with it the nodes, presets and instances that refer to it.
    pub fn rename_parameter(
        &mut self,
        scope: &Scope,
        name: &str,
        to: &str,
        library: &Library,
    ) -> Result<(), Diagnostic> {
        self.change(library, |document| {
            let body = document.stored_mut(scope)?;
            rename_port(body.parameters, name, to)?;
            for input in body.parameters.values_mut() {
                move_key(&mut input.shown_when, name, Some(to));
            }
            for node in body.nodes.values_mut().filter(|node| node.parameter() == Some(name)) {
                node.values.insert("name".to_owned(), to.into());
            }
            let is_namesake = body.nodes.get(name).is_some_and(|node| node.parameter() == Some(to));
            if is_namesake && !body.nodes.contains_key(to) {
                document.apply_unchecked(scope, Edit::Rename { id: name.into(), to: to.into() }, library)?;
            }
            document.follow_parameter(scope, name, Some(to));
            Ok(())
        })
    }

    /// Removes a parameter and its nodes. The inputs that read it keep its value.
    pub fn remove_parameter(
        &mut self,
        scope: &Scope,
        name: &str,
        library: &Library,
    ) -> Result<(), Diagnostic> {
        self.change(library, |document| {
            let body = document.stored_mut(scope)?;
            let value = body.parameters.shift_remove(name).and_then(|parameter| parameter.default);
            for input in body.parameters.values_mut() {
                input.shown_when.remove(name);
            }
            let givers = body.nodes.iter().filter(|(_, node)| node.parameter() == Some(name));
            for giver in givers.map(|(id, _)| id.clone()).collect::<Vec<_>>() {
                for (id, input, _) in document.stored(scope)?.readers_of(&giver) {
                    let Ok((_, kind)) = document.node_and_kind(scope, &id, library) else { continue };
                    let port = kind.declaration.inputs.get(&input);
                    let fits = |value: &Literal| port.is_some_and(|port| Value::parse(value, port).is_ok());
                    if let Some(value) = value.clone().filter(fits) {
                        let value =
                            (Some(&value) != port.and_then(|port| port.default.as_ref())).then_some(value);
                        document.apply_unchecked(scope, Edit::Set { id, input, value }, library)?;
                    }
                }
                document.apply_unchecked(scope, Edit::Remove { id: giver }, library)?;
            }
            document.follow_parameter(scope, name, None);
            Ok(())
        })
    }

    fn follow_parameter(&mut self, scope: &Scope, name: &str, to: Option<&str>) {
        let section = match scope {
            Scope::Material => {
                self.presets.values_mut().for_each(|preset| move_key(preset, name, to));
                "parameters"
            }
            Scope::Group(kind) => {
                for (_, node) in self.all_nodes_mut().filter(|(_, node)| node.kind == *kind) {
                    move_input(node, name, to);
                }
                "inputs"
            }
        };
        self.move_comments(&scope.keys(&[section, name]), to.map(|to| scope.keys(&[section, to])).as_deref());
    }

    /// Stores the parameters' present values as a preset, replacing any of that name.
    pub fn save_preset(&mut self, name: &str) {
        let values = self.parameters.iter().map(|(name, input)| (name.clone(), input.default_literal()));
        self.presets.insert(name.to_owned(), values.collect());
    }

    /// Adds an output under `name`, or `name_2`… if that is taken, and returns the name.
    pub fn add_output(
        &mut self,
        scope: &Scope,
        name: &str,
        ty: PortType,
        library: &Library,
    ) -> Result<String, Diagnostic> {
        let output = Output { ty, ..Output::default() };
        self.change(library, |document| Ok(add_port(document.stored_mut(scope)?.outputs, name, output)))
    }

    /// Renames an extra output or a kind's output, or with `None` removes it. Links follow.
    pub fn rename_output(
        &mut self,
        scope: &Scope,
        name: &str,
        to: Option<&str>,
        library: &Library,
    ) -> Result<(), Diagnostic> {
        self.change(library, |document| {
            let body = document.stored_mut(scope)?;
            match to {
                Some(to) => rename_port(body.outputs, name, to)?,
                None => drop(body.outputs.shift_remove(name)),
            }
            for node in body.nodes.values_mut().filter(|node| node.kind == "output") {
                move_input(node, name, to);
            }
            document.move_comments(
                &scope.keys(&["outputs", name]),
                to.map(|to| scope.keys(&["outputs", to])).as_deref(),
            );
            let Scope::Group(kind) = scope else { return Ok(()) };
            for around in document.scopes() {
                let nodes = document.stored_mut(&around)?.nodes;
                let instances = nodes.iter().filter(|(_, node)| node.kind == *kind);
                let instances: Vec<_> = instances.map(|(id, _)| id.clone()).collect();
                for node in nodes.values_mut() {
                    node.links.retain(|_, link| match split_link(link) {
                        Some((from, port)) if port == name && instances.iter().any(|id| id == from) => {
                            to.map(|to| format!("{from}.{to}")).map(|moved| *link = moved).is_some()
                        }
                        _ => true,
                    });
                }
            }
            Ok(())
        })
    }
}

fn add_port<T>(ports: &mut IndexMap<String, T>, name: &str, port: T) -> String {
    let name = free_name(name, |name| ports.contains_key(name));
    ports.insert(name.clone(), port);
    name
}

fn rename_port<T>(ports: &mut IndexMap<String, T>, name: &str, to: &str) -> Result<(), Diagnostic> {
    let index = ports.get_index_of(name).ok_or_else(|| Diagnostic::error(format!("there is no `{name}`")))?;
    let taken = |_| Diagnostic::error(format!("`{to}` is already in use")).help("choose another name");
    ports.replace_index(index, to.to_owned()).map(drop).map_err(taken)
}

fn move_input(node: &mut Node, name: &str, to: Option<&str>) {
    move_key(&mut node.values, name, to);
    move_key(&mut node.links, name, to);
}

fn move_key<T>(map: &mut BTreeMap<String, T>, key: &str, to: Option<&str>) {
    let value = map.remove(key);
    map.extend(to.map(str::to_owned).zip(value));
}
