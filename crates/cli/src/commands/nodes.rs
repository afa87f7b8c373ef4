use std::collections::BTreeMap;

use serde_json::json;
use veinwork_graph::{Declaration, Kind, Library, Pair};

use crate::report;

/// Lists the node library, or describes the ports of some kinds.
#[derive(clap::Args)]
pub struct Nodes {
    /// Kinds to describe.
    #[arg(value_name = "KIND")]
    kinds: Vec<String>,
    /// Prints a list of declarations, each with its "kind".
    #[arg(long)]
    json: bool,
}

impl Nodes {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        library.problems().for_each(report::warn);
        let known = veinwork_graph::Kinds::new(&Default::default(), library);
        let named = self.kinds.iter().map(|name| known.get(name)).collect::<Result<Vec<_>, _>>()?;
        let kinds = if named.is_empty() { library.kinds().collect() } else { named };
        if self.json {
            let list: Vec<_> = kinds.iter().map(|kind| as_json(kind)).collect();
            return report::say(serde_json::to_string_pretty(&list)?);
        }
        if !self.kinds.is_empty() {
            return kinds.iter().try_for_each(|kind| report::say(report::printable(describe(kind))));
        }
        let mut categories = BTreeMap::<_, String>::new();
        for kind in &kinds {
            let Declaration { category, help, .. } = &kind.declaration;
            let first_sentence = help.split_inclusive(". ").next().unwrap_or_default().trim_end();
            *categories.entry(category).or_default() += &format!("\n  {:<20}{first_sentence}", kind.name);
        }
        categories.iter().try_for_each(|(category, lines)| {
            report::say(report::printable(format_args!("{category}{lines}")))
        })
    }
}

/// The declaration without the code or the nodes behind it.
fn as_json(kind: &Kind) -> serde_json::Value {
    let mut object = serde_json::Map::from_iter([("kind".to_owned(), json!(kind.name))]);
    if let serde_json::Value::Object(fields) = json!(kind.declaration) {
        object.extend(
            fields
                .into_iter()
                .filter(|(key, _)| !["wgsl", "nodes", "layout", "frames"].contains(&key.as_str())),
        );
    }
    object.into()
}

fn describe(kind: &Kind) -> String {
    let mut text = format!("{}: {}\n", kind.name, kind.declaration.help);
    for (name, input) in &kind.declaration.inputs {
        let default = input.default.as_ref().map(|default| format!(" = {default}")).unwrap_or_default();
        let range = input.range.or(input.soft).map(|Pair(low, high)| format!(", {low} to {high}"));
        let choices = input.choices.iter().map(|choice| format!(", {choice}")).collect();
        text +=
            &format!("  in  {name}{default} ({:?}{})  {}\n", input.ty, range.unwrap_or(choices), input.help);
    }
    text.extend(
        kind.declaration
            .outputs
            .iter()
            .map(|(name, output)| format!("  out {name} ({:?})  {}\n", output.ty, output.help)),
    );
    text
}
