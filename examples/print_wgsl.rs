//! Prints a material as WGSL. It needs neither wgpu nor a GPU.
//!
//! `cargo run --example print_wgsl -- examples/glowing_cells.ron`

use veinwork_graph::{Library, MaterialFile};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of a material")?;
    let graph = MaterialFile::open(path)?.graph(&Library::builtin())?;
    println!("{}", veinwork_codegen::to_wgsl(&graph)?);
    Ok(())
}
