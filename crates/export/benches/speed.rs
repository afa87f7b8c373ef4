//! The timings that have to be taken inside a process. `benches/run` calls this and explains them.
//!
//! Usage: `speed compile`, `speed passes|stages SIZE REPEATS FILE…` or `speed sets SIZE FILE…`.
//! Prints one JSON object of milliseconds.

use std::error::Error;
use std::path::Path;
use std::time::Instant;

use serde_json::{Map, Value};
use veinwork_codegen::{Channel, Plan, Request, Values, to_wgsl};
use veinwork_export::{BakeOptions, bake};
use veinwork_graph::{Document, Graph, Library, MaterialFile, Node, Space};
use veinwork_render::{Gpu, Lane, Renderer, View, wgpu};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;
type Timings = Map<String, Value>;

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let timings = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["compile"] => compile()?,
        ["passes", size, repeats, ref files @ ..] => {
            passes(Values::Constant, size.parse()?, repeats.parse()?, files)?
        }
        ["stages", size, repeats, ref files @ ..] => {
            passes(Values::Staged, size.parse()?, repeats.parse()?, files)?
        }
        ["sets", size, ref files @ ..] => sets(size.parse()?, files)?,
        _ => return Err("expected `compile`, `passes|stages SIZE REPEATS FILE…` or `sets SIZE FILE…`".into()),
    };
    println!("{}", Value::Object(timings));
    Ok(())
}

fn median_ms<T>(runs: usize, mut work: impl FnMut() -> Outcome<T>) -> Outcome<f64> {
    let mut times = Vec::new();
    for _ in 0..runs {
        let start = Instant::now();
        work()?;
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    times.sort_by(f64::total_cmp);
    Ok(times[runs / 2])
}

/// Layers of five nodes, all in use, each layer with values of its own.
fn layered(nodes: usize) -> String {
    let mut document = Document { space: Space::Tile, ..Document::default() };
    let mut below = "cells0.color".to_owned();
    for layer in 0..nodes / 5 {
        let metric = ["euclidean", "manhattan", "chebyshev"][layer % 3];
        let link = |node: &str, port: &str| format!("{node}{layer}.{port}");
        let nodes = [
            ("drift", Node::new("fbm").with("octaves", 2 + layer as u32 % 4).with("seed", layer as u32)),
            ("bend", Node::new("warp").with("strength", 0.03).linked("offset", &link("drift", "vector"))),
            (
                "cells",
                Node::new("cellular").with("metric", metric).linked("position", &link("bend", "position")),
            ),
            ("tint", Node::new("ramp").linked("input", &link("cells", "f1"))),
            ("over", Node::new("mix").linked("a", &below).linked("b", &link("tint", "color"))),
        ];
        document.nodes.extend(nodes.map(|(id, node)| (format!("{id}{layer}"), node)));
        below = link("over", "result");
    }
    document.nodes.insert("out".to_owned(), Node::new("output").linked("base_color", &below));
    document.to_ron()
}

/// Text to exported WGSL. The first run in a process also parses the kinds that it uses.
fn compile() -> Outcome<Timings> {
    let (library, mut timings) = (Library::builtin(), Timings::new());
    for (name, nodes, runs) in [
        ("100, first", 100, 1),
        ("100", 100, 101),
        ("1000", 1000, 21),
        ("5000", 5000, 5),
        ("50000", 50_000, 3),
    ] {
        let text = layered(nodes);
        let work = || Ok(to_wgsl(&MaterialFile::parse("bench.ron", &text)?.graph(&library)?)?);
        timings.insert(name.to_owned(), median_ms(runs, work)?.into());
    }
    Ok(timings)
}

fn each_material(
    files: &[&str],
    mut time: impl FnMut(&mut Renderer, &Graph) -> Outcome<f64>,
) -> Outcome<Timings> {
    let (gpu, mut timings) = (Gpu::new()?, Timings::new());
    for file in files {
        let graph = MaterialFile::open(file)?.graph(&Library::builtin())?;
        let name = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
        timings.insert(name.into_owned(), time(&mut Renderer::new(gpu.clone()), &graph)?.into());
    }
    Ok(timings)
}

/// The roughness into one float a pixel, as the shader race draws it.
fn passes(values: Values, size: u32, repeats: usize, files: &[&str]) -> Outcome<Timings> {
    each_material(files, |renderer, graph| {
        let plan = Plan::new(graph, &Request { values, ..Request::default() })?;
        let lanes = [Lane::channel(&plan.roots[0], Channel::Roughness)[0]; 4];
        let target = renderer.gpu().upload(
            [size; 2],
            wgpu::TextureFormat::R32Float,
            &vec![0; 4 * (size as usize).pow(2)],
        )?;
        let time = median_ms(9, || {
            (0..repeats)
                .try_for_each(|_| renderer.render_into(&plan, &View::new([size; 2]), lanes, &target))?;
            Ok(renderer.finish()?)
        })?;
        Ok(time / repeats as f64)
    })
}

/// One bake of each, from compiling its shaders to the files being on disk.
fn sets(size: u32, files: &[&str]) -> Outcome<Timings> {
    let options = BakeOptions::new(View::new([size; 2]));
    each_material(files, |renderer, graph| {
        let folder = tempfile::tempdir()?;
        median_ms(1, || Ok(bake(renderer, graph, folder.path(), "set", &options)?))
    })
}
