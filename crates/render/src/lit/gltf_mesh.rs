//! Reads the user's glTF scene as one mesh.

use std::collections::HashSet;
use std::path::Path;

use glam::{Mat3, Mat4, Vec2, Vec3};
use gltf::mesh::Mode;

use super::mesh::{Mesh, Vertex};
use super::{gltf_file, tessellate};

/// Loads the file's scene, fits it in the unit sphere and divides it for displacement.
/// The error is the reason, in words.
pub(super) fn load(path: &Path, detail: u32, max_vertices: usize) -> Result<Mesh, String> {
    let mut mesh = read(path, max_vertices)?;
    fit(&mut mesh)?;
    tessellate::refine(&mut mesh, detail, max_vertices);
    tessellate::weld(&mut mesh);
    Ok(mesh)
}

/// The file's scene where it stands.
pub(super) fn read(path: &Path, max_vertices: usize) -> Result<Mesh, String> {
    let (document, buffers) = gltf_file::open(path)?;
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let roots = scene.iter().flat_map(gltf::Scene::nodes);
    let mut pending: Vec<_> = roots.map(|node| (node, Mat4::IDENTITY)).collect();
    let mut visited = HashSet::new();
    let (mut mesh, mut items_read) = (Mesh::default(), 0_usize);
    while let Some((node, world_from_parent)) = pending.pop() {
        if !visited.insert(node.index()) {
            return Err(format!("node {} appears twice in its scene", node.index()));
        }
        let world_from_node = world_from_parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            // Lines and hidden parts add nothing to the mesh, but take as long to read.
            items_read = items_read.saturating_add(gltf_file::check_accessors(&primitive)?);
            let vertices = primitive.get(&gltf::Semantic::Positions).map_or(0, |positions| positions.count());
            if vertices > max_vertices || items_read > 12 * max_vertices {
                return Err(too_large(max_vertices));
            }
            append(&mut mesh, &primitive, &buffers, world_from_node)?;
            if mesh.vertices.len() > max_vertices || mesh.triangles.len() > 4 * max_vertices {
                return Err(too_large(max_vertices));
            }
        }
        pending.extend(node.children().map(|child| (child, world_from_node)));
    }
    Ok(mesh)
}

fn too_large(max_vertices: usize) -> String {
    format!("it is too large: the limit is {max_vertices} vertices")
}

fn append(
    mesh: &mut Mesh,
    primitive: &gltf::Primitive,
    buffers: &[gltf::buffer::Data],
    world_from_node: Mat4,
) -> Result<(), String> {
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(|data| &data[..]));
    let positions = reader.read_positions().ok_or("its positions lie outside their buffer")?;
    let mut vertices: Vec<_> = positions
        .map(|position| Vertex {
            position: world_from_node.transform_point3(position.into()),
            ..Default::default()
        })
        .collect();
    let indices: Vec<u32> = match primitive.indices() {
        Some(_) => reader.read_indices().ok_or("its indices lie outside their buffer")?.into_u32().collect(),
        None => (0..vertices.len() as u32).collect(),
    };
    if let Some(index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
        return Err(format!("a triangle uses vertex {index}, but there are only {}", vertices.len()));
    }
    let mut triangles = triangles_of(primitive.mode(), &indices);
    // A node scaled to nothing is how files hide a part.
    let determinant = world_from_node.as_dmat4().determinant();
    if triangles.is_empty() || determinant == 0.0 {
        return Ok(());
    }
    if determinant < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }

    match reader.read_tex_coords(0) {
        Some(uvs) => vertices.iter_mut().zip(uvs.into_f32()).for_each(|(vertex, uv)| vertex.uv = uv.into()),
        None => mesh.lacks_uvs = true,
    }
    if let Some(normals) = reader.read_normals() {
        let turn = Mat3::from_mat4(world_from_node).inverse().transpose();
        for (vertex, normal) in vertices.iter_mut().zip(normals) {
            vertex.normal = (turn * Vec3::from(normal)).normalize_or(Vec3::Y);
        }
    } else {
        (vertices, triangles) = faceted(&vertices, &triangles);
    }
    let first = mesh.vertices.len() as u32;
    mesh.triangles.extend(triangles.iter().map(|triangle| triangle.map(|index| first + index)));
    mesh.vertices.extend(vertices);
    Ok(())
}

/// Points and lines give none.
fn triangles_of(mode: Mode, indices: &[u32]) -> Vec<[u32; 3]> {
    let runs = indices.windows(3);
    match mode {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => {
            runs.enumerate().map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]]).collect()
        }
        Mode::TriangleFan => runs.map(|run| [indices[0], run[1], run[2]]).collect(),
        _ => Vec::new(),
    }
}

/// Gives each triangle its own vertices and a flat normal, as glTF asks when there are no normals.
fn faceted(vertices: &[Vertex], triangles: &[[u32; 3]]) -> (Vec<Vertex>, Vec<[u32; 3]>) {
    let corners = triangles.iter().flat_map(|triangle| {
        let [a, b, c] = triangle.map(|index| vertices[index as usize]);
        let normal = (b.position - a.position).cross(c.position - a.position).normalize_or(Vec3::Y);
        [a, b, c].map(|corner| Vertex { normal, ..corner })
    });
    let renumbered = (0..triangles.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]);
    (corners.collect(), renumbered.collect())
}

/// Centres the mesh in the unit sphere, and measures how large a tile is on it.
pub(super) fn fit(mesh: &mut Mesh) -> Result<(), String> {
    if mesh.triangles.is_empty() {
        return Err("its scene has no triangles".into());
    }
    if !mesh.vertices.iter().all(|vertex| vertex.position.is_finite() && vertex.uv.is_finite()) {
        return Err("a vertex has a coordinate that is not a finite number".into());
    }
    let positions = || mesh.vertices.iter().map(|vertex| vertex.position);
    let centre = positions().fold(Vec3::MAX, Vec3::min).midpoint(positions().fold(Vec3::MIN, Vec3::max));
    let radius = positions().map(|position| position.distance(centre)).fold(0.0, f32::max);
    for vertex in &mut mesh.vertices {
        vertex.position = (vertex.position - centre) / radius;
    }

    let area = tessellate::area(mesh, |vertex| vertex.position);
    if !area.is_normal() {
        return Err("its triangles have no area".into());
    }
    let uv_area = tessellate::area(mesh, |vertex| Vec2::extend(vertex.uv, 0.0));
    mesh.lacks_uvs |= !uv_area.is_normal();
    for vertex in &mut mesh.vertices {
        vertex.tile_size = (area / uv_area).sqrt();
    }
    Ok(())
}
