//! The passes that draw triangles: the shadow map, and the record of what each pixel sees.

use std::collections::HashMap;
use std::mem::offset_of;

use wgpu::{TextureFormat, VertexFormat};

use super::gpu::{LitGpu, buffer, image, wgsl};
use super::mesh::{GpuMesh, Vertex};
use super::targets::{Targets, layer_view};

pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;
/// The formats of the fields of `Record` in `shaders/raster.wgsl`.
pub(super) const RECORD_FORMATS: [TextureFormat; 2] = [TextureFormat::Rgba32Float, TextureFormat::Rgba32Uint];

/// One way to draw the mesh.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Pass {
    Shadow,
    Tiled,
    TiledBehind,
    Solid,
}

/// Render pipelines, compiled when first needed.
#[derive(Default)]
pub(super) struct Rasteriser {
    /// By pass, and by whether back faces are culled.
    pipelines: HashMap<(Pass, bool), wgpu::RenderPipeline>,
}

/// What every pass draws.
pub(super) struct Subject<'a> {
    pub frame: &'a wgpu::Buffer,
    pub mesh: &'a GpuMesh,
    /// The arguments of the draw call for the second layer, which is empty for an opaque material.
    pub far_layer: &'a wgpu::Buffer,
}

impl Rasteriser {
    pub fn draw_shadow(&mut self, gpu: &mut LitGpu, subject: &Subject, shadow_map: &wgpu::TextureView) {
        self.draw(gpu, Pass::Shadow, subject, &[], shadow_map, None);
    }

    /// Records the nearest surface, and for tiled materials the one behind it too.
    pub fn draw_records(&mut self, gpu: &mut LitGpu, subject: &Subject, targets: &Targets, solid: bool) {
        let records =
            |layer| [&targets.places, &targets.orientations].map(|texture| layer_view(texture, layer));
        let near = layer_view(&targets.depths, 0);
        if solid {
            self.draw(gpu, Pass::Solid, subject, &records(0), &near, None);
        } else {
            self.draw(gpu, Pass::Tiled, subject, &records(0), &near, None);
            let far = layer_view(&targets.depths, 1);
            self.draw(gpu, Pass::TiledBehind, subject, &records(1), &far, Some(&near));
        }
    }

    fn draw(
        &mut self,
        gpu: &mut LitGpu,
        kind: Pass,
        subject: &Subject,
        records: &[wgpu::TextureView],
        depth: &wgpu::TextureView,
        behind: Option<&wgpu::TextureView>,
    ) {
        let mesh = subject.mesh;
        let cull = mesh.is_closed() && behind.is_none();
        let pipeline = self.pipelines.entry((kind, cull)).or_insert_with(|| pipeline(gpu, kind, cull));
        let mut bindings = vec![buffer(0, subject.frame)];
        bindings.extend(behind.map(|near| image(1, near)));
        let group = gpu.bind(&pipeline.get_bind_group_layout(0), &bindings);

        // Depth says which pixels are covered, so old records can stay.
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let attachments: Vec<_> = records
            .iter()
            .map(|view| {
                Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
            })
            .collect();
        let mut pass = gpu.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &attachments,
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    store: wgpu::StoreOp::Store,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.set_vertex_buffer(0, mesh.displaced.slice(..));
        pass.set_vertex_buffer(1, mesh.vertices.slice(..));
        pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
        match behind {
            Some(_) => pass.draw_indexed_indirect(subject.far_layer, 0),
            None => pass.draw_indexed(0..mesh.index_count, 0, 0..1),
        }
    }
}

fn pipeline(gpu: &LitGpu, kind: Pass, cull: bool) -> wgpu::RenderPipeline {
    const RECORD: &str = wgsl!("frame", "raster");
    let records = RECORD_FORMATS.map(|format| Some(format.into()));
    let (source, fragment, targets) = match kind {
        Pass::Shadow => (wgsl!("frame", "shadow"), "fragment", &[][..]),
        Pass::Tiled => (RECORD, "tiled", &records[..]),
        Pass::TiledBehind => (RECORD, "tiled_behind", &records[..]),
        Pass::Solid => (RECORD, "solid", &records[..]),
    };
    let attribute = |shader_location, format, offset: usize| wgpu::VertexAttribute {
        format,
        offset: offset as u64,
        shader_location,
    };
    let displaced = [attribute(0, VertexFormat::Float32x4, 0)];
    let at_rest = [
        attribute(1, VertexFormat::Float32x4, offset_of!(Vertex, position)),
        attribute(2, VertexFormat::Float32x4, offset_of!(Vertex, normal)),
        attribute(3, VertexFormat::Float32x2, offset_of!(Vertex, uv)),
    ];
    let layout = |stride: usize, attributes| {
        Some(wgpu::VertexBufferLayout {
            array_stride: stride as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes,
        })
    };
    let module = gpu.module("lit raster", source);
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("lit raster"),
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers: &[layout(size_of::<[f32; 4]>(), &displaced), layout(size_of::<Vertex>(), &at_rest)],
        },
        primitive: wgpu::PrimitiveState { cull_mode: cull.then_some(wgpu::Face::Back), ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets,
        }),
        multiview_mask: None,
        cache: None,
    })
}
