//! The problems that only compiling can find.

use veinwork_graph::{Diagnostic, Diagnostics, Field, Graph, Origin, Role, Source};

use crate::{Plan, Request, Target};

/// Compiles the material and all custom code, linked or not, and returns every error and warning.
pub fn check(graph: &Graph) -> Diagnostics {
    let mut problems = match Plan::new(graph, &Request::default()) {
        _ if graph.output.is_none() => {
            let warning =
                Diagnostic::warning("the material has no `output` node, so there is nothing to bake");
            warning.help("add one, and link the channels to it").at(["nodes"]).into()
        }
        Ok(plan) => Diagnostics(plan.report.warnings),
        Err(errors) => errors,
    };
    let mut seen = std::collections::HashSet::new();
    for (index, node) in graph.nodes.iter().enumerate() {
        let kind = &node.kind;
        if kind.role != Role::Code
            || kind.origin == Origin::Builtin
            || !seen.insert((&kind.name, node.generic))
        {
            continue;
        }
        let fields = kind.declaration.outputs.values().enumerate().filter_map(|(port, output)| {
            Some(Field { source: Source::Output(index, port), ty: output.ty.field_type(node.generic)? })
        });
        let request = Request { target: Target::Fields(fields.collect()), ..Request::default() };
        for error in Plan::new(graph, &request).err().unwrap_or_default().0 {
            if error.kind().is_some() && !problems.contains(&error) {
                problems.push(error);
            }
        }
    }
    problems
}
