//! The built-in shapes.
//!
//! No layout of a repeating tile covers a closed shape without a seam or a pinch. So each one wraps
//! whole tiles around its side, and hands over to a flat projection on its top and bottom.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3};

use super::Shape;
use super::mesh::{Mesh, Vertex};

/// The latitudes between which the sphere's cap takes over.
const SPHERE_CAP_DEGREES: [f32; 2] = [56.0, 68.0];

/// `detail` is the number of edges around the shape.
pub(super) fn build(shape: Shape, detail: u32) -> Mesh {
    match shape {
        Shape::Sphere => sphere(detail),
        Shape::Plane => plane(detail * 3 / 4),
        Shape::Cube => {
            Drum { flat: 0.58, round: 0.09, half_height: 0.67, bevel: 0.09, tiles: 4.0 }.mesh(detail)
        }
        Shape::Cylinder => {
            Drum { flat: 0.0, round: 0.76, half_height: 0.76, bevel: 0.09, tiles: 3.0 }.mesh(detail)
        }
    }
}

/// Quads over `columns` × `rows` cells. Seen from outside, columns run right and rows run down.
fn grid(columns: u32, rows: u32, wraps: bool, vertex_at: impl Fn(usize, usize) -> Vertex) -> Mesh {
    let mut mesh = Mesh::default();
    let stride = columns + 1;
    for row in 0..=rows {
        for column in 0..=columns {
            let index = row * stride + column;
            let mut vertex = vertex_at(column as usize, row as usize);
            vertex.push = vertex.normal;
            vertex.anchor = if wraps && column == columns { row * stride } else { index };
            mesh.vertices.push(vertex);
            if row < rows && column < columns {
                mesh.triangles.push([index, index + stride, index + 1]);
                mesh.triangles.push([index + 1, index + stride, index + stride + 1]);
            }
        }
    }
    mesh
}

/// `count` + 1 values of `function`, at even steps from 0 to 1.
fn tabulate<T>(count: u32, function: impl Fn(f32) -> T) -> Vec<T> {
    (0..=count).map(|step| function(step as f32 / count as f32)).collect()
}

fn ramp(value: f32, [low, high]: [f32; 2]) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}

fn plane(cells: u32) -> Mesh {
    let steps = tabulate(cells, |share| share);
    let mesh = grid(cells, cells, false, |column, row| Vertex {
        position: Vec3::new(2.0 * steps[column] - 1.0, 1.0 - 2.0 * steps[row], 0.0),
        normal: Vec3::Z,
        tile_size: 2.0,
        uv: Vec2::new(steps[column], steps[row]),
        ..Default::default()
    });
    Mesh { spacing: 2.0 / cells as f32, ..mesh }
}

/// Mercator's projection, which never stretches the pattern, though it shrinks it towards the caps.
fn sphere(detail: u32) -> Mesh {
    const TILES: f32 = 3.0;
    let cap = SPHERE_CAP_DEGREES.map(f32::to_radians);
    // The seam is at the back, and the middle of a tile faces the front.
    let meridians = tabulate(detail, |share| ((share - 0.5) * TAU).sin_cos());
    let parallels = tabulate(detail / 2, |share| {
        let latitude = (0.5 - share) * PI;
        let mercator = latitude.clamp(-1.4, 1.4).tan().asinh();
        let template = Vertex {
            cap_weight: ramp(latitude.abs(), cap),
            tile_size: latitude.abs().min(cap[0]).cos() * TAU / TILES,
            uv: Vec2::new(0.0, 0.5 - mercator * TILES / TAU),
            ..Default::default()
        };
        (latitude.sin(), latitude.cos().max(0.0), template)
    });
    let mesh = grid(detail, detail / 2, true, |column, row| {
        let ((x, z), (y, ring, mut vertex)) = (meridians[column], parallels[row]);
        vertex.position = Vec3::new(x * ring, y, z * ring);
        vertex.normal = vertex.position;
        vertex.uv.x = TILES * column as f32 / detail as f32;
        vertex
    });
    Mesh { spacing: TAU / detail as f32, tiles_around: Some(TILES), ..mesh }
}

/// An upright prism with bevelled rims, whose cross-section is a square with round corners.
struct Drum {
    /// Half the length of a side's straight part; 0 gives a circle.
    flat: f32,
    /// The corners' radius.
    round: f32,
    half_height: f32,
    /// The rims' radius, at most `round`.
    bevel: f32,
    /// Tiles around.
    tiles: f32,
}

impl Drum {
    fn mesh(&self, detail: u32) -> Mesh {
        let perimeter = 8.0 * self.flat + TAU * self.round;
        let tile_size = perimeter / self.tiles;
        let wall = self.half_height - self.bevel;
        let rim = FRAC_PI_2 * self.bevel;
        let lid = self.flat + self.round - self.bevel;
        let half_profile = wall + rim + lid;
        let rows = (2.0 * half_profile / perimeter * detail as f32) as u32;

        let outline = tabulate(detail, |share| self.outline(share));
        let mesh = grid(detail, rows, true, |column, row| {
            let (centre, outward) = outline[column];
            // Distance over the surface, up from the waist.
            let up = (1.0 - 2.0 * row as f32 / rows as f32) * half_profile;
            let over_rim = ramp(up.abs(), [wall, wall + rim]);
            let (rise, level) = (over_rim * FRAC_PI_2).sin_cos();
            let inward = 1.0 - ramp(up.abs(), [wall + rim, half_profile]);
            let across = (centre + outward * (self.round - self.bevel * (1.0 - level))) * inward;
            let y = (up.abs().min(wall) + self.bevel * rise).copysign(up);
            Vertex {
                position: Vec3::new(across.x, y, across.y),
                normal: Vec3::new(outward.x * level, rise.copysign(up), outward.y * level),
                cap_weight: over_rim,
                tile_size,
                // The middle of a tile faces the front.
                uv: Vec2::new(self.tiles * (column as f32 / detail as f32 - 0.5) + 0.5, 0.5 - up / tile_size),
                ..Default::default()
            }
        });
        Mesh { spacing: perimeter / detail as f32, tiles_around: Some(self.tiles), ..mesh }
    }

    /// At a share of the way round from the middle of the back: the nearest point of the inner
    /// square, and the outward direction, both as x and z.
    fn outline(&self, share: f32) -> (Vec2, Vec2) {
        let corner = FRAC_PI_2 * self.round;
        let quarters = 4.0 * share;
        let along = quarters.fract() * (2.0 * self.flat + corner);
        let turned = ramp(along, [self.flat, self.flat + corner]) * FRAC_PI_2;
        let centre = Vec2::new(along.min(self.flat), self.flat - (along - self.flat - corner).max(0.0));
        let side = Vec2::from_angle(PI - quarters.floor() * FRAC_PI_2);
        (side.rotate(centre), side.rotate(Vec2::new(turned.sin(), turned.cos())))
    }
}
