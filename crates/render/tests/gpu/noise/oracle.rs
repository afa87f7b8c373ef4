//! Cellular noise by a wide search in f64, with no knowledge of the hash.

use glam::{DVec3, IVec3};
use veinwork_graph::{Node, Space};

use super::single;
use crate::support::Probe;

/// One setting of a `cellular` node.
#[derive(Clone, Debug)]
pub struct Case {
    pub space: Space,
    pub metric: &'static str,
    pub exponent: f64,
    pub scale: [i32; 3],
    pub jitter: f64,
    pub motion: f64,
}

impl Case {
    pub const TIME: f32 = 1.3;

    pub fn new(space: Space, metric: &'static str, scale: [i32; 3]) -> Self {
        Self { space, metric, exponent: 1.5, scale, jitter: 1.0, motion: 0.0 }
    }

    pub fn node(&self) -> Node {
        Node::new("cellular")
            .with("metric", self.metric)
            .with("exponent", self.exponent)
            .with("scale", self.scale)
            .with("jitter", self.jitter)
            .with("motion", self.motion)
    }

    fn length(&self, offset: DVec3) -> f64 {
        match self.metric {
            "euclidean" => offset.length(),
            "manhattan" => offset.abs().element_sum(),
            "chebyshev" => offset.abs().max_element(),
            _ => offset.abs().powf(self.exponent).element_sum().powf(1.0 / self.exponent),
        }
    }

    /// 1 on the axes that the space has.
    fn axes(&self) -> IVec3 {
        IVec3::new(1, 1, i32::from(self.space == Space::Solid))
    }
}

/// A feature point, seen from a position.
#[derive(Clone, Copy)]
pub struct Seen {
    pub distance: f64,
    pub offset: DVec3,
    pub id: f32,
    /// Whether a search of the surrounding 3 × 3 (× 3) cells finds it.
    pub inner: bool,
}

/// The feature points of a block of cells: the tile, or else a block around the origin.
pub struct Points {
    pub case: Case,
    first: IVec3,
    size: IVec3,
    /// Each cell's id, and its point from its centre.
    cells: Vec<(f32, DVec3)>,
}

/// How many cells the search looks out. The farthest that can matter in these tests is 3.
const WIDE: i32 = 3;

fn block(first: IVec3, size: IVec3) -> impl Iterator<Item = IVec3> {
    (0..size.element_product())
        .map(move |i| first + IVec3::new(i % size.x, i / size.x % size.y, i / (size.x * size.y)))
}

impl Points {
    /// At a quarter of full jitter, each cell's centre is nearest to its own point, so no search is involved.
    pub fn read(probe: &mut Probe, case: &Case) -> Self {
        let (axes, scale) = (case.axes(), IVec3::from(case.scale));
        let (first, size) = match case.space {
            Space::Tile => (IVec3::ZERO, scale.with_z(1)),
            _ => (-(scale + WIDE) * axes, (2 * (scale + WIDE) * axes).max(IVec3::ONE)),
        };
        let centres: Vec<_> =
            block(first, size).map(|cell| ((cell.as_vec3() + 0.5) / scale.as_vec3()).to_array()).collect();
        let document = single(case.space, Case { jitter: 0.25, metric: "euclidean", ..case.clone() }.node());
        let [ids, locals] = probe.at(&document, ["noise.id", "noise.local"], &centres, Case::TIME);
        let cells = ids.iter().zip(&locals).map(|(id, local)| {
            let point = glam::Vec3::from_slice(local).as_dvec3() * -4.0;
            assert!(point.abs().max_element() <= 0.5001, "{case:?}: a point left its cell: {point}");
            (id[0], point * case.jitter)
        });
        Self { case: case.clone(), first, size, cells: cells.collect() }
    }

    /// A cell's id and its point, in cells.
    fn point(&self, cell: IVec3) -> (f32, DVec3) {
        let at = (cell - self.first).rem_euclid(self.size);
        let (id, point) = self.cells[(at.x + self.size.x * (at.y + self.size.y * at.z)) as usize];
        (id, cell.as_dvec3() + 0.5 + point)
    }

    /// Positions from -1 to 1. Half are anywhere; the rest are where a narrow search fails, just inside
    /// a cell that is two away from the point nearest to some cell's side.
    pub fn positions(&self, count: usize) -> Vec<[f32; 3]> {
        let scale = IVec3::from(self.case.scale).as_dvec3();
        let mut random = fastrand::Rng::with_seed(11);
        let mut position = |hard: bool| {
            let mut at = DVec3::from([(); 3].map(|()| random.f64() * 2.0 - 1.0)) * scale;
            if hard {
                at = self.point(at.floor().as_ivec3()).1;
                let centre = at.floor() + 0.5;
                let axis = ((at - centre).abs() * self.case.axes().as_dvec3()).max_position();
                at[axis] = centre[axis] + 1.501_f64.copysign(at[axis] - centre[axis]);
            }
            (at / scale).clamp(DVec3::splat(-1.0), DVec3::splat(0.999)).as_vec3().to_array()
        };
        (0..count).map(|index| position(index % 2 == 1)).collect()
    }

    /// Every point within [`WIDE`] cells, nearest first.
    pub fn around(&self, position: [f32; 3]) -> Vec<Seen> {
        let axes = self.case.axes();
        let at = glam::Vec3::from(position).as_dvec3() * IVec3::from(self.case.scale).as_dvec3();
        let own = at.floor().as_ivec3() * axes;
        let mut seen: Vec<_> = block(-WIDE * axes, 2 * WIDE * axes + 1)
            .map(|steps| {
                let (id, point) = self.point(own + steps);
                let offset = (point - at) * axes.as_dvec3();
                Seen { distance: self.case.length(offset), offset, id, inner: steps.abs().max_element() <= 1 }
            })
            .collect();
        seen.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        seen
    }
}

/// The distances to the nearest point's bisectors, ascending, once each axis is divided by `stretch`.
pub fn walls(seen: &[Seen], stretch: DVec3) -> Vec<f64> {
    let own = seen[0].offset;
    let wall = |other: &Seen| {
        (other.offset.length_squared() - own.length_squared())
            / (2.0 * ((other.offset - own) * stretch).length())
    };
    let mut walls: Vec<_> = seen[1..].iter().map(wall).collect();
    walls.sort_by(f64::total_cmp);
    walls
}

/// The least of `Σ wᵢ vᵢ + width (Σ wᵢ² − 1) / 2` over weights that add up to 1, and at least 0.
pub fn smooth_minimum(ascending: &[f64], width: f64) -> f64 {
    let weights = |level: f64| ascending.iter().map(move |value| (level - value).max(0.0) / width);
    let (mut low, mut high) = (ascending[0], ascending[0] + width);
    for _ in 0..30 {
        let level = (low + high) / 2.0;
        *(if weights(level).sum::<f64>() < 1.0 { &mut low } else { &mut high }) = level;
    }
    let cost: f64 = weights(high).zip(ascending).map(|(w, value)| w * value + width * w * w / 2.0).sum();
    (cost - width / 2.0).max(0.0)
}
