//! Renders a material's base colour into a texture on a wgpu device that the program owns.
//!
//! `cargo run --example own_device -- examples/glowing_cells.ron`

use veinwork_graph::{Library, MaterialFile};
use veinwork_render::{Gpu, Layers, Renderer, View, wgpu};

const SIDE: u32 = 256;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("give the path of a material")?;
    let graph = MaterialFile::open(path)?.graph(&Library::builtin())?;

    // An application has these already. wgpu's default limits are enough.
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("base colour"),
        size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba16Float,
        usage: wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });

    let mut renderer = Renderer::new(Gpu { device, queue });
    let color = Layers::new(&graph, &["base_color"])?;
    for frame in 0..10_u8 {
        let view = View { time: f32::from(frame) / 60.0, ..View::new([SIDE; 2]) };
        // Whatever is submitted to the queue after this sees the texture filled.
        color.render_into(&mut renderer, &view, &texture)?;
    }
    renderer.finish()?;
    println!("rendered 10 frames on {}", adapter.get_info().name);
    Ok(())
}
