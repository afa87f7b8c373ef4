//! Finds the point of a UV layout that is at or nearest to each texel.

use std::collections::HashSet;
use std::ops::Range;

use glam::{DVec2, UVec2, Vec2, Vec3};

/// Below this share of a triangle, a point counts as on its edge.
const EDGE: f64 = 1e-6;

/// A point of the mesh.
#[derive(Clone, Copy)]
pub struct Hit {
    pub triangle: usize,
    weights: Vec3,
    /// In texels. It is infinite beyond the padding, where any point will do.
    distance: f32,
}

impl Hit {
    pub fn blend(&self, [a, b, c]: [Vec3; 3]) -> Vec3 {
        a * self.weights.x + b * self.weights.y + c * self.weights.z
    }

    pub fn is_near(&self) -> bool {
        self.distance.is_finite()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    triangles: Vec<[Vec2; 3]>,
    /// The edges of islands: a triangle, and the corner that the edge starts from.
    outline: Vec<(usize, usize)>,
}

impl Layout {
    pub fn new(triangles: Vec<[Vec2; 3]>) -> Self {
        let area = |[a, b, c]: [Vec2; 3]| (b - a).perp_dot(c - a);
        // With mirrored triangles turned round, an edge is inside an island if its reverse exists.
        let ends = |&(triangle, corner): &(usize, usize)| {
            let [a, b] =
                [corner, (corner + 1) % 3].map(|at| triangles[triangle][at].to_array().map(f32::to_bits));
            if area(triangles[triangle]) > 0.0 { (a, b) } else { (b, a) }
        };
        let solid = (0..triangles.len()).filter(|&triangle| area(triangles[triangle]) != 0.0);
        let edges = solid.flat_map(|triangle| (0..3).map(move |corner| (triangle, corner)));
        let reversed: HashSet<_> = edges.clone().map(|edge| ends(&edge)).map(|(a, b)| (b, a)).collect();
        let outline = edges.filter(|edge| !reversed.contains(&ends(edge))).collect();
        Self { triangles, outline }
    }

    pub fn leaves_square(&self) -> bool {
        self.triangles.iter().flatten().any(|uv| (uv - 0.5).abs().max_element() > 0.501)
    }

    pub fn overlaps(&self) -> bool {
        const SIDE: u32 = 256;
        let (mut covered, mut overlaps) = (vec![false; (SIDE * SIDE) as usize], false);
        self.cover(&Band { size: [SIDE; 2], rows: 0..SIDE }, |texel, hit| {
            overlaps |= hit.weights.min_element() > 1e-3 && std::mem::replace(&mut covered[texel], true);
        });
        overlaps
    }

    /// One for each texel of some rows.
    pub fn hits(&self, size: [u32; 2], rows: Range<u32>, padding: u32) -> Vec<Hit> {
        let nowhere = Hit { triangle: 0, weights: Vec3::X, distance: f32::INFINITY };
        let mut hits = vec![nowhere; size[0] as usize * rows.len()];
        let band = Band { size, rows };
        self.cover(&band, |texel, hit| hits[texel] = hit);
        for &(triangle, start) in &self.outline {
            let end = (start + 1) % 3;
            let [a, b] = [start, end].map(|corner| band.scaled(self.triangles[triangle][corner]));
            for (texel, centre) in band.texels(a.min(b) - f64::from(padding), a.max(b) + f64::from(padding)) {
                if hits[texel].distance == 0.0 {
                    continue;
                }
                let along = ((centre - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0);
                let distance = centre.distance(a.lerp(b, along)) as f32;
                if distance <= padding as f32 && distance < hits[texel].distance {
                    let weights = Vec3::AXES[start].lerp(Vec3::AXES[end], along as f32);
                    hits[texel] = Hit { triangle, weights, distance };
                }
            }
        }
        hits
    }

    /// Visits each texel whose centre is in a triangle.
    fn cover(&self, band: &Band, mut visit: impl FnMut(usize, Hit)) {
        for (triangle, corners) in self.triangles.iter().enumerate() {
            let [a, b, c] = corners.map(|uv| band.scaled(uv));
            let area = (b - a).perp_dot(c - a);
            for (texel, centre) in band.texels(a.min(b).min(c), a.max(b).max(c)) {
                let (second, third) =
                    ((centre - a).perp_dot(c - a) / area, (b - a).perp_dot(centre - a) / area);
                // With no area these are not finite, and one of the tests fails.
                if second >= -EDGE && third >= -EDGE && second + third <= 1.0 + EDGE {
                    let weights = Vec3::new((1.0 - second - third) as f32, second as f32, third as f32);
                    visit(texel, Hit { triangle, weights, distance: 0.0 });
                }
            }
        }
    }
}

/// Some rows of a texture.
struct Band {
    size: [u32; 2],
    rows: Range<u32>,
}

impl Band {
    fn scaled(&self, uv: Vec2) -> DVec2 {
        uv.as_dvec2() * UVec2::from(self.size).as_dvec2()
    }

    /// The index in the band and the centre of each texel that a rectangle touches.
    fn texels(&self, low: DVec2, high: DVec2) -> impl Iterator<Item = (usize, DVec2)> {
        let (width, top) = (self.size[0], self.rows.start);
        let low = low.as_uvec2().max(UVec2::new(0, top));
        let high = high.ceil().as_uvec2().min(UVec2::new(width, self.rows.end));
        (low.y..high.y).flat_map(move |y| {
            (low.x..high.x)
                .map(move |x| (((y - top) * width + x) as usize, UVec2::new(x, y).as_dvec2() + 0.5))
        })
    }
}
