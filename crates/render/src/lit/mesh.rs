//! A mesh that is fine enough to displace, on the CPU and on the device.

use glam::{Vec2, Vec3};
use wgpu::BufferUsages;

use super::gpu::LitGpu;
use super::{LitError, MeshSource, gltf_mesh, shapes};

/// Compute passes lay the vertices out in rows of this many.
const VERTEX_ROW: u32 = 1024;

/// Mirrors `Vertex` in `shaders/vertices.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Vertex {
    pub position: Vec3,
    /// 0 where `uv` places the material, and 1 where it is projected from above or below instead.
    pub cap_weight: f32,
    pub normal: Vec3,
    /// The length on the object of one unit of `uv`.
    pub tile_size: f32,
    /// The direction in which height moves the vertex.
    pub push: Vec3,
    /// The vertex whose displacement this one copies. All at one position share it, so seams stay shut.
    pub anchor: u32,
    pub uv: Vec2,
    pub padding: Vec2,
}

/// Triangles that wind anticlockwise seen from outside.
#[derive(Default)]
pub(super) struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    /// The usual distance between neighbouring vertices.
    pub spacing: f32,
    /// The units of u around a built-in shape that closes on itself.
    pub tiles_around: Option<f32>,
    /// Whether some part has no texture coordinates.
    pub lacks_uvs: bool,
}

/// A mesh on the device.
pub(super) struct GpuMesh {
    pub vertices: wgpu::Buffer,
    /// Each vertex's displaced position and opacity.
    pub displaced: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_count: u32,
    /// The size of an image with a pixel for each vertex.
    pub vertex_grid: [u32; 2],
    pub spacing: f32,
    /// Of a sphere about the origin that holds the mesh.
    pub radius: f32,
    /// The lowest y.
    pub floor_level: f32,
    pub lacks_uvs: bool,
    tiles_around: Option<f32>,
}

impl GpuMesh {
    pub fn new(gpu: &LitGpu, source: &MeshSource, detail: u32) -> Result<Self, LitError> {
        let mesh = match source {
            MeshSource::Shape(shape) => shapes::build(*shape, detail),
            MeshSource::File(path) => {
                let limits = gpu.device.limits();
                let bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size).min(1 << 28);
                gltf_mesh::load(path, detail, bytes as usize / size_of::<Vertex>())
                    .map_err(|reason| LitError::Mesh { path: path.clone(), reason })?
            }
        };
        let (mut radius_squared, mut floor_level) = (0.0f32, 0.0f32);
        for vertex in &mesh.vertices {
            radius_squared = radius_squared.max(vertex.position.length_squared());
            floor_level = floor_level.min(vertex.position.y);
        }
        let usage = BufferUsages::VERTEX | BufferUsages::STORAGE;
        Ok(Self {
            vertices: gpu.buffer(&mesh.vertices, usage),
            displaced: gpu.buffer(&vec![[0.0f32; 4]; mesh.vertices.len()], usage),
            indices: gpu.buffer(&mesh.triangles, BufferUsages::INDEX),
            index_count: 3 * mesh.triangles.len() as u32,
            vertex_grid: [VERTEX_ROW, (mesh.vertices.len() as u32).div_ceil(VERTEX_ROW)],
            spacing: mesh.spacing,
            radius: radius_squared.sqrt(),
            floor_level,
            lacks_uvs: mesh.lacks_uvs,
            tiles_around: mesh.tiles_around,
        })
    }

    /// Whether back faces are always hidden.
    pub fn is_closed(&self) -> bool {
        self.tiles_around.is_some()
    }

    /// The repeat count nearest to `tiles` that meets itself around the shape.
    pub fn seamless_tiles(&self, tiles: f32) -> f32 {
        self.tiles_around.map_or(tiles, |around| (tiles * around).round().max(1.0) / around)
    }
}
