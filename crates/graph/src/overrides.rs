//! Changing a material's values by name, as the command line and the libraries do.

use crate::format::ron_options;
use crate::{
    Diagnostic, Document, Input, Kinds, Library, Literal, PortType, Scope, Value, split_link, suggest,
};

impl Document {
    /// Sets `"node.input"`, replacing any link to it, or the parameter `"name"`.
    ///
    /// `"seed"` is the material's seed, unless a parameter has that name.
    ///
    /// ```
    /// use veinwork_graph::{Document, Library, Node};
    ///
    /// let (mut document, library) = (Document::default(), Library::builtin());
    /// document.nodes.insert("cells".into(), Node::new("cellular"));
    /// document.set("cells.scale", [8, 16], &library)?;
    /// assert_eq!(document.get("cells.scale", &library)?, [8, 16].into());
    ///
    /// let error = document.set("cells.sacle", 8, &library).unwrap_err();
    /// assert_eq!(error.help.as_deref(), Some("did you mean `scale`?"));
    /// # Ok::<(), veinwork_graph::Diagnostic>(())
    /// ```
    pub fn set(
        &mut self,
        name: &str,
        value: impl Into<Literal>,
        library: &Library,
    ) -> Result<(), Diagnostic> {
        let literal = value.into();
        let parsed = Value::parse(&literal, &self.input_named(name, library)?)?;
        if let Some(parameter) = self.parameters.get_mut(name) {
            parameter.default = Some(literal);
        } else if let Some((id, input)) = split_link(name)
            && let Some(node) = self.nodes.get_mut(id)
        {
            node.links.remove(input);
            node.values.insert(input.to_owned(), literal);
        } else if let Value::Seed(seed) = parsed {
            self.seed = seed;
        }
        Ok(())
    }

    /// The value that [`Self::set`] would replace: the one given, even under a link, or else the default.
    pub fn get(&self, name: &str, library: &Library) -> Result<Literal, Diagnostic> {
        let declared = self.input_named(name, library)?;
        let given = match split_link(name) {
            Some((id, input)) => self.nodes[id].values.get(input).cloned(),
            None => (!self.parameters.contains_key(name)).then(|| self.seed.into()),
        };
        Ok(given.unwrap_or_else(|| declared.default_literal()))
    }

    /// [`Self::set`] from `NAME=VALUE`, where strings need no quotes and lists no brackets.
    pub fn set_from_text(&mut self, assignment: &str, library: &Library) -> Result<(), Diagnostic> {
        let Some((name, text)) = assignment.split_once('=') else {
            return Err(Diagnostic::error("expected NAME=VALUE").help("for example cells.scale=12"));
        };
        let name = name.trim();
        self.set(name, literal_from_text(text.trim(), self.input_named(name, library)?.ty), library)
    }

    /// Gives the parameters the values of a preset.
    pub fn apply_preset(&mut self, name: &str, library: &Library) -> Result<(), Diagnostic> {
        let preset = self.presets.get(name).cloned().ok_or_else(|| {
            Diagnostic::error(format!("there is no preset `{name}`")).help(suggest(name, self.presets.keys()))
        })?;
        preset.into_iter().try_for_each(|(parameter, value)| {
            self.set(&parameter, value, library).map_err(|error| error.at(["presets", name, &parameter]))
        })
    }

    fn input_named(&self, name: &str, library: &Library) -> Result<Input, Diagnostic> {
        let unknown = |noun: &str, name: &str| Diagnostic::error(format!("there is no {noun} `{name}`"));
        let Some((id, input)) = split_link(name) else {
            let seed = (name == "seed").then(|| Input { ty: PortType::Seed, ..Input::default() });
            let known = self.parameters.keys().map(String::as_str).chain(["seed"]);
            let found = self.parameters.get(name).cloned().or(seed);
            return found.ok_or_else(|| unknown("parameter", name).help(suggest(name, known)));
        };
        let node =
            self.nodes.get(id).ok_or_else(|| unknown("node", id).help(suggest(id, self.nodes.keys())))?;
        let kind = Kinds::new(self, library).of_node(node, &Scope::Material, self.top())?;
        let inputs = &kind.declaration.inputs;
        inputs.get(input).cloned().ok_or_else(|| unknown("input", input).help(suggest(input, inputs.keys())))
    }
}

fn literal_from_text(text: &str, ty: PortType) -> Literal {
    let parse = |text: &str| ron_options().from_str::<Literal>(text).ok();
    let parsed = match ty {
        // Quotes are optional, and there are no escapes: a `\` belongs to a Windows path.
        PortType::Choice | PortType::Formula | PortType::Image | PortType::Name => {
            text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map(Literal::from)
        }
        PortType::Toggle => parse(&text.to_lowercase()),
        _ => parse(text).or_else(|| parse(&format!("[{text}]"))),
    };
    parsed.unwrap_or_else(|| text.into())
}
