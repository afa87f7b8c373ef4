//! Builds an endless landscape in code, and asks for its height along a road.
//!
//! `cargo run --example terrain`

use veinwork_graph::{Document, Library, Node, Space, check};
use veinwork_render::{Gpu, Layers, Renderer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let library = Library::builtin();
    let mut land = Document { space: Space::Plane, ..Document::default() };
    land.nodes.insert("hills".into(), Node::new("fbm").with("scale", 2).with("octaves", 6));
    land.nodes.insert("out".into(), Node::new("output").linked("height", "hills.value"));

    let road: Vec<[f32; 3]> = (0..8_u8).map(|step| [f32::from(step) * 0.3, 40.0, 0.0]).collect();
    let mut renderer = Renderer::new(Gpu::new()?);
    for seed in 0..3 {
        land.set("seed", seed, &library)?;
        let graph = check(&land, &library).into_graph()?;
        let layers = Layers::new(&graph, &["height"])?.sample(&mut renderer, &road, 0.0)?;
        println!("seed {seed}: {:.3?}", layers[0].values);
    }
    println!("shaders compiled: {}", renderer.stats().compiles);
    Ok(())
}
