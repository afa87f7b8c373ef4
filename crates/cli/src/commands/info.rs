use std::path::PathBuf;

use veinwork_codegen::{Extent, Plan, Request, Shader, Work};
use veinwork_graph::{Document, Library, Pair, Space};

use crate::material::Material;
use crate::options::Overrides;
use crate::report;

/// Shows a material's passes, cost by node, tiling and parameters. Needs no GPU.
#[derive(clap::Args)]
pub struct Info {
    /// A RON or JSON material.
    file: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
}

impl Info {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        let material = Material::open(&self.file, &self.overrides, library)?;
        let plan =
            Plan::new(&material.graph, &Request::default()).map_err(|error| material.explain(error))?;
        let document = &material.file.document;
        let sections = [
            ("Material", summary(document, &plan)),
            ("Parameters", parameters(document)),
            ("Presets", document.presets.keys().cloned().collect()),
            ("Passes, with operations for each texel", passes(&plan)),
            ("Cost by node: operations × evaluations for each pixel", costs(&plan)),
        ];
        let sections = sections.iter().filter(|(_, lines)| !lines.is_empty());
        let sections: Vec<_> =
            sections.map(|(title, lines)| format!("{title}\n  {}", lines.join("\n  "))).collect();
        report::say(report::printable(sections.join("\n\n")))
    }
}

fn summary(document: &Document, plan: &Plan) -> Vec<String> {
    let tiling = match &plan.report.tiling_lost[..] {
        _ if document.space != Space::Tile => "no".to_owned(),
        [] => "yes".to_owned(),
        nodes => format!("no, lost at `{}`", nodes.join("`, `")),
    };
    let animated = match document.period {
        _ if !plan.is_animated() => "no".to_owned(),
        0.0 => "yes".to_owned(),
        period => format!("yes, with a period of {period} s"),
    };
    let mut outputs: Vec<&str> = plan.roots[0].channels.iter().map(|channel| channel.name()).collect();
    outputs.extend(plan.roots[1..].iter().map(|root| root.name.as_str()));
    let mut lines = vec![
        format!("space: {:?}", document.space),
        format!("tiles: {tiling}"),
        format!("animated: {animated}"),
        format!("outputs: {}", outputs.join(", ")),
    ];
    lines.extend(document.tile_size.map(|Pair(width, height)| format!("tile size: {width} × {height} m")));
    lines
}

fn parameters(document: &Document) -> Vec<String> {
    let line = |(name, input): (&String, &veinwork_graph::Input)| {
        let range = input.range.or(input.soft).map(|Pair(low, high)| format!(", {low} to {high}"));
        format!(
            "{name} = {} ({:?}{})  {}",
            input.default_literal(),
            input.ty,
            range.unwrap_or_default(),
            input.help
        )
    };
    document.parameters.iter().map(line).collect()
}

fn cost(shader: &Shader) -> f64 {
    shader.parts().map(|part| part.cost).sum()
}

fn passes(plan: &Plan) -> Vec<String> {
    let side = |extent: Extent| match extent {
        Extent::Full => "full".to_owned(),
        Extent::AtMost(most) => format!("≤{most}"),
        Extent::Exactly(texels) => texels.to_string(),
    };
    let lines = plan.passes.iter().map(|pass| match &pass.work {
        Work::Image(path) => format!("{:>8}  {}: the image {}", "", pass.label, path.display()),
        Work::Compute { shader, size, repeat } => format!(
            "{:>8.0}  {}: {}, {}{}{}",
            cost(shader),
            pass.label,
            pass.ty,
            size.map(side).join(" × "),
            if repeat.is_some() { ", repeated" } else { "" },
            if plan.report.buffers.contains(&pass.label) { ", automatic buffer" } else { "" },
        ),
    });
    lines.chain([format!("{:>8.0}  the output", cost(&plan.shader))]).collect()
}

fn costs(plan: &Plan) -> Vec<String> {
    let mut costs: Vec<_> =
        plan.report.costs.iter().map(|cost| (cost.each * cost.evaluations, cost)).collect();
    costs.sort_by(|a, b| b.0.total_cmp(&a.0));
    costs
        .iter()
        .map(|(total, cost)| format!("{total:>8.0}  {}: {} × {}", cost.path, cost.each, cost.evaluations))
        .collect()
}
