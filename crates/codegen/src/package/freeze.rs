//! A shipped texture cannot follow time or parameters. This finds those that would have to.

use std::collections::BTreeSet;

use veinwork_graph::{Diagnostic, Diagnostics, Graph, Source};

use super::{Language, PackageOptions, compile};
use crate::{Channel, Pass, ShaderExport};

/// The parameters that any buffer reads, and whether any reads the time.
pub fn dependencies(export: &ShaderExport) -> (BTreeSet<usize>, bool) {
    let mut shaders = export.plan.passes.iter().filter_map(Pass::shader);
    let parameters = shaders.clone().flat_map(|shader| &shader.parameters).copied().collect();
    (parameters, shaders.any(|shader| shader.animated))
}

/// The graph with some parameters as constants everywhere, so that none half works.
pub fn with_constants(graph: &Graph, fixed: &BTreeSet<usize>) -> Graph {
    let mut frozen = graph.clone();
    for input in frozen.nodes.iter_mut().flat_map(|node| &mut node.inputs) {
        if let Source::Parameter(index) = input.source {
            input.source = if fixed.contains(&index) {
                Source::Value(graph.parameters[index].value.clone())
            } else {
                Source::Parameter(index - fixed.range(..index).count())
            };
        }
    }
    for &index in fixed.iter().rev() {
        frozen.parameters.remove(index);
    }
    frozen
}

/// Why a pass cannot be shipped, if it cannot.
fn obstacle(graph: &Graph, pass: &Pass, options: &PackageOptions) -> Option<String> {
    if options.language == Language::Shadertoy {
        return Some("it needs a texture, and Shadertoy takes none of yours".to_owned());
    }
    let shader = pass.shader().filter(|_| !options.freeze)?;
    let parameters = shader.parameters.iter().map(|&index| format!("`{}`", graph.parameters[index].name));
    let reads: Vec<_> = shader.animated.then(|| "time".to_owned()).into_iter().chain(parameters).collect();
    (!reads.is_empty())
        .then(|| format!("its buffer depends on {}, which a shipped texture cannot follow", reads.join(", ")))
}

/// An error at each node whose texture cannot be shipped, with the ways out.
pub fn check(graph: &Graph, export: &ShaderExport, options: &PackageOptions) -> Result<(), Diagnostics> {
    let ways_out = |clear: &[Channel]| {
        let names: Vec<_> = clear.iter().map(|channel| channel.name()).collect();
        let leave_out = if clear.is_empty() {
            "`--channels` leaves channels out, though here they all need a texture".to_owned()
        } else {
            format!("`--channels {}` leaves out what reads it", names.join(","))
        };
        let with =
            if options.language == Language::Shadertoy { ", with a target such as `html`," } else { "" };
        format!("{leave_out}; `--freeze`{with} bakes buffers at their present values")
    };
    refuse(graph, export, options, |pass| obstacle(graph, pass, options), ways_out)
}

/// An error at each node with a pass that meets an obstacle. `ways_out` gets the channels that meet none.
pub fn refuse(
    graph: &Graph,
    export: &ShaderExport,
    options: &PackageOptions,
    obstacle: impl Fn(&Pass) -> Option<String>,
    ways_out: impl FnOnce(&[Channel]) -> String,
) -> Result<(), Diagnostics> {
    let mut blamed = BTreeSet::new();
    let obstacles: Vec<_> = (export.plan.passes.iter())
        .filter_map(|pass| Some((&pass.node, obstacle(pass)?)))
        .filter(|(node, _)| blamed.insert(*node))
        .collect();
    if obstacles.is_empty() {
        return Ok(());
    }
    let is_clear = |channel: &Channel| {
        let alone = compile(graph, options, Some([*channel].into_iter().collect()));
        alone.is_ok_and(|alone| alone.plan.passes.iter().all(|pass| obstacle(pass).is_none()))
    };
    let in_use = export.plan.roots[0].channels.iter().filter(|&channel| channel != Channel::Depth);
    let help = ways_out(&in_use.filter(is_clear).collect::<Vec<_>>());
    let errors = obstacles.into_iter().map(|(path, message)| {
        let node = graph.nodes.iter().find(|node| node.path == *path).expect("a pass belongs to a node");
        node.blame(Diagnostic::error(message).help(&help))
    });
    Err(Diagnostics(errors.collect()))
}
