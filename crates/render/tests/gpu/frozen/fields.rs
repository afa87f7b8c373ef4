//! Renders a frozen file's fields by name. The stored pixels depend on every number here.

use std::collections::BTreeMap;

use veinwork_codegen::{Channel, Plan, Request, Root, Target, Values};
use veinwork_graph::{Library, MaterialFile, Type};
use veinwork_render::{Lane, Renderer, View};

/// More than a tile, on a grid that lines up with no pattern.
const SIZE: [u32; 2] = [29, 23];
const REGION: [f32; 4] = [-0.2137, -0.1171, 1.3719, 1.2943];
const BUFFER_SIZE: [u32; 2] = [160, 128];
const TIME: f32 = 1.37;
/// Those of version 1.
const CHANNELS: usize = 9;
/// Nodes in one shader. Drivers take longer over one large shader than over its parts.
const BATCH: usize = 12;

/// The numbers of each pixel, row by row.
pub type Image = Vec<Vec<f32>>;

/// Every field of a file: `NODE.PORT`, and the finished material as `output` and as `output PRESET`.
/// Nodes named `for_…` only feed the others.
pub fn names(file: &MaterialFile) -> Vec<String> {
    let graph = file.graph(&Library::builtin()).unwrap();
    let mut names = Vec::new();
    for (id, node) in file.document.nodes.iter().filter(|(id, _)| !id.starts_with("for_")) {
        let placement = &graph.placements[id];
        let ports = placement.kind.declaration.outputs.keys().zip(&placement.outputs);
        names.extend(ports.filter(|(_, field)| field.is_some()).map(|(port, _)| format!("{id}.{port}")));
        if node.kind == "output" {
            names.push("output".to_owned());
            names.extend(file.document.presets.keys().map(|preset| format!("output {preset}")));
        }
    }
    names
}

/// The image of each field, seen from `shift` away.
pub fn render(
    renderer: &mut Renderer,
    file: &MaterialFile,
    names: &[String],
    values: Values,
    shift: [f32; 2],
) -> BTreeMap<String, Image> {
    let library = Library::builtin();
    let region = [REGION[0] + shift[0], REGION[1] + shift[1], REGION[2], REGION[3]];
    let view = View { region, time: TIME, buffer_size: Some(BUFFER_SIZE), ..View::new(SIZE) };
    let mut images = BTreeMap::new();
    let (ports, materials): (Vec<_>, Vec<_>) = names.iter().partition(|name| name.contains('.'));

    let graph = file.graph(&library).unwrap_or_else(|errors| panic!("{errors}"));
    let nodes: Vec<_> = ports.chunk_by(|a, b| a.split('.').next() == b.split('.').next()).collect();
    for batch in nodes.chunks(BATCH).map(<[_]>::concat) {
        let fields = batch.iter().map(|name| graph.field(name).unwrap_or_else(|error| panic!("{error}")));
        let plan = Plan::new(&graph, &Request { target: Target::Fields(fields.collect()), values }).unwrap();
        let lanes: Vec<_> = plan.roots.iter().map(lanes_of).collect();
        images.extend(batch.into_iter().cloned().zip(separate(renderer, &plan, &view, &lanes)));
    }
    for name in materials {
        let mut file = file.clone();
        if let Some(preset) = name.strip_prefix("output ") {
            file.document.apply_preset(preset, &library).unwrap();
        }
        let plan =
            Plan::new(&file.graph(&library).unwrap(), &Request { target: Target::Material, values }).unwrap();
        let channels =
            Channel::ALL[..CHANNELS].iter().flat_map(|&channel| Lane::channel(&plan.roots[0], channel));
        let lanes = channels.chain(plan.roots[1..].iter().flat_map(lanes_of)).collect();
        images.insert(name.clone(), separate(renderer, &plan, &view, &[lanes]).remove(0));
    }
    images
}

fn lanes_of(root: &Root) -> Vec<Lane> {
    let places: Vec<_> = match root.ty {
        Type::Float => vec![0],
        Type::Vector => (0..3).collect(),
        Type::Color => (0..4).collect(),
        Type::Material => Channel::ALL[..CHANNELS].iter().flat_map(|channel| channel.lanes()).collect(),
    };
    places.into_iter().map(|place| Lane::Value(4 * root.first + place)).collect()
}

/// One image for each list of lanes.
fn separate(renderer: &mut Renderer, plan: &Plan, view: &View, lanes: &[Vec<Lane>]) -> Vec<Image> {
    let mut numbers = renderer.pixels(plan, view, &lanes.concat()).unwrap().into_iter();
    let mut images = vec![Image::new(); lanes.len()];
    for _ in 0..SIZE[0] * SIZE[1] {
        for (image, lanes) in images.iter_mut().zip(lanes) {
            image.push(numbers.by_ref().take(lanes.len()).collect());
        }
    }
    images
}
