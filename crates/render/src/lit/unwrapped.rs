//! The user's mesh for baking: its own triangles, placed in a `Solid` material as the view places them.

use std::path::Path;

use glam::{Vec2, Vec3};

use super::{LitError, gltf_mesh};

const MAX_VERTICES: usize = 1 << 24;

/// Turns a direction of the mesh into one of a `Solid` material, and back. Mirrors `shaders/frame.wgsl`.
pub const SOLID_AXES: Vec3 = Vec3::new(1.0, -1.0, -1.0);

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    /// In the file's scene.
    pub position: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    /// With v down.
    pub uv: Vec2,
    /// Where it lies in a `Solid` material that spans the mesh once.
    pub in_tile: Vec3,
}

/// The triangles of a glTF file's scene, which must all have texture coordinates.
pub fn load_unwrapped(path: &Path) -> Result<Vec<[Corner; 3]>, LitError> {
    let unusable = |reason| LitError::Mesh { path: path.to_owned(), reason };
    let mut mesh = gltf_mesh::read(path, MAX_VERTICES).map_err(unusable)?;
    let positions: Vec<_> = mesh.vertices.iter().map(|vertex| vertex.position).collect();
    gltf_mesh::fit(&mut mesh).map_err(unusable)?;
    if mesh.lacks_uvs {
        return Err(unusable(
            "it has no texture coordinates to bake into; unwrap all of it first".to_owned(),
        ));
    }
    let corner = |index: u32| {
        let fitted = mesh.vertices[index as usize];
        let in_tile = 0.5 * fitted.position * SOLID_AXES + Vec3::new(0.5, 0.5, 0.0);
        Corner { position: positions[index as usize], normal: fitted.normal, uv: fitted.uv, in_tile }
    };
    Ok(mesh.triangles.iter().map(|triangle| triangle.map(corner)).collect())
}
