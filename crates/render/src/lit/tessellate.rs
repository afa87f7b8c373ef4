//! Makes an arbitrary mesh fit for displacement: fine enough, and unable to crack.

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::mesh::{Mesh, Vertex};

/// The total area of the triangles, with each vertex placed by `place`.
pub(super) fn area(mesh: &Mesh, place: impl Fn(&Vertex) -> Vec3) -> f32 {
    let areas = mesh.triangles.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|index| place(&mesh.vertices[index as usize]));
        f64::from((b - a).cross(c - a).length()) / 2.0
    });
    areas.sum::<f64>() as f32
}

/// Halves long edges until the mesh has about as many triangles as the sphere of this `detail`.
///
/// Whether an edge is split depends on its ends alone, so both triangles beside it agree, even
/// across a seam in the texture coordinates.
pub(super) fn refine(mesh: &mut Mesh, detail: u32, max_vertices: usize) {
    let wanted = TAU / detail as f32 * (area(mesh, |vertex| vertex.position) / (4.0 * PI)).sqrt();
    let mut longest = 2.0f32;
    // A round makes at most three vertices for each triangle, and slivers can need many rounds.
    while longest > 2.0 * wanted
        && mesh.triangles.len() < (detail * detail) as usize
        && mesh.vertices.len() + 3 * mesh.triangles.len() <= max_vertices
    {
        longest = (longest * 0.6).max(2.0 * wanted);
        split_edges_over(mesh, longest);
    }
    mesh.spacing = wanted.max(longest / 2.0).min(4.0 * wanted);
}

fn split_edges_over(mesh: &mut Mesh, limit: f32) {
    let vertices = &mut mesh.vertices;
    let mut midpoints = HashMap::new();
    // Each triangle is cut across its longest edge, and the halves are looked at again.
    let mut pending = std::mem::take(&mut mesh.triangles);
    let old_count = vertices.len() as u32;
    while let Some(mut triangle) = pending.pop() {
        let length = |edge: usize| {
            let (from, to) = (triangle[edge], triangle[(edge + 1) % 3]);
            if from.max(to) >= old_count {
                return 0.0;
            }
            vertices[from as usize].position.distance_squared(vertices[to as usize].position)
        };
        let lengths = [length(0), length(1), length(2)];
        let edge = (0..3).fold(0, |best, edge| if lengths[edge] > lengths[best] { edge } else { best });
        if lengths[edge] <= limit * limit {
            mesh.triangles.push(triangle);
            continue;
        }
        triangle.rotate_left(edge);
        let [from, to, apex] = triangle;
        let middle = *midpoints.entry((from.min(to), from.max(to))).or_insert_with(|| {
            let (a, b) = (vertices[from as usize], vertices[to as usize]);
            vertices.push(Vertex {
                position: a.position.midpoint(b.position),
                normal: (a.normal + b.normal).normalize_or(a.normal),
                uv: a.uv.midpoint(b.uv),
                ..a
            });
            vertices.len() as u32 - 1
        });
        pending.extend([[from, middle, apex], [middle, to, apex]]);
    }
}

/// Makes all vertices at one position move together, along the mean of their normals.
pub(super) fn weld(mesh: &mut Mesh) {
    let mut anchors = HashMap::with_capacity(mesh.vertices.len());
    for index in 0..mesh.vertices.len() {
        let Vertex { position, normal, .. } = mesh.vertices[index];
        // Rounding joins the two sides of a seam that an exporter computed separately.
        let cell = (position * 65536.0).round().as_ivec3();
        let anchor = *anchors.entry(cell).or_insert(index);
        mesh.vertices[index].anchor = anchor as u32;
        mesh.vertices[anchor].push += normal;
    }
    for vertex in &mut mesh.vertices {
        vertex.push = vertex.push.normalize_or_zero();
    }
}
