//! The way that a wire takes: straight to its socket, or along a level lane past nodes in between.

use eframe::egui::{Pos2, Rangef, Rect, Vec2, pos2};

/// The width in which a wire turns into or out of a lane.
const TURN: f32 = 62.0;
/// How far a lane keeps from nodes.
const CLEARANCE: f32 = 9.0;
/// A lane further than this above or below both ends would be harder to follow than a hidden wire.
const LONGEST_DETOUR: f32 = 150.0;

/// What wires go around, from left to right so that a wire looks only at those near it.
pub struct Obstacles {
    rects: Vec<Rect>,
    /// For each, the furthest right that it or any before it reaches.
    reaches: Vec<f32>,
}

impl Obstacles {
    pub fn new(rects: &[Rect]) -> Self {
        let mut rects = rects.to_vec();
        rects.sort_by(|a, b| a.left().total_cmp(&b.left()));
        let further = |reach: &mut f32, rect: &Rect| {
            *reach = reach.max(rect.right());
            Some(*reach)
        };
        Self { reaches: rects.iter().scan(f32::MIN, further).collect(), rects }
    }

    fn touching(&self, area: Rect) -> impl Iterator<Item = &Rect> {
        let first = self.reaches.partition_point(|&reach| reach < area.left());
        let near = self.rects[first..].iter().take_while(move |rect| rect.left() <= area.right());
        near.filter(move |rect| rect.intersects(area))
    }
}

#[derive(Clone, Copy)]
pub struct Route {
    pub from: Pos2,
    pub to: Pos2,
    /// The height at which it runs level between a turn at each end.
    pub lane: Option<f32>,
}

impl Route {
    pub fn direct(from: Pos2, to: Pos2) -> Self {
        Self { from, to, lane: None }
    }

    /// Takes a lane if the direct way passes behind a node. Wires of different `rank` keep apart in a gap.
    pub fn around(from: Pos2, to: Pos2, nodes: &Obstacles, rank: usize) -> Self {
        let direct = Self::direct(from, to);
        if to.x - from.x < 2.5 * TURN {
            return direct;
        }
        let corridor = direct.corridor();
        let mut between: Vec<_> = nodes.touching(corridor).collect();
        let hides = |at| between.iter().any(|node| node.contains(at));
        if between.is_empty() || !direct.points(0.3).any(hides) {
            return direct;
        }
        between.sort_by(|a, b| a.top().total_cmp(&b.top()));
        let mut gaps = Vec::new();
        let mut top = corridor.top();
        for node in between {
            gaps.push(Rangef::new(top, node.top() - CLEARANCE));
            top = top.max(node.bottom() + CLEARANCE);
        }
        gaps.push(Rangef::new(top, corridor.bottom()));
        let lanes = gaps.into_iter().filter(|gap| gap.span() >= 0.0).map(|gap| {
            let inset = (gap.span() / 2.0).min(5.0 * (rank % 5) as f32);
            let level_end = [from.y, to.y].into_iter().find(|&y| gap.contains(y));
            level_end.unwrap_or_else(|| from.y.max(gap.min + inset).min(gap.max - inset))
        });
        let effort = |y: f32| (y - from.y).abs() + (y - to.y).abs() + f32::from(y != from.y && y != to.y);
        Self { lane: lanes.min_by(|&a, &b| effort(a).total_cmp(&effort(b))), ..direct }
    }

    /// The area in which a node can change its way.
    pub fn corridor(&self) -> Rect {
        let Self { from, to, .. } = *self;
        let ends = Rangef::new(from.y.min(to.y), from.y.max(to.y));
        Rect::from_x_y_ranges(from.x + TURN / 2.0..=to.x - TURN / 2.0, ends.expand(LONGEST_DETOUR))
    }

    fn bends(&self) -> impl Iterator<Item = [Pos2; 4]> + use<> {
        let Self { from, to, lane } = *self;
        let turns = lane.map(|y| [bend(from, pos2(from.x + TURN, y)), bend(pos2(to.x - TURN, y), to)]);
        turns.into_iter().flatten().chain(lane.is_none().then(|| bend(from, to)))
    }

    pub fn bounds(&self) -> Rect {
        self.bends().fold(Rect::NOTHING, |bounds, bend| bounds.union(Rect::from_points(&bend)))
    }

    pub fn middle(&self) -> Pos2 {
        let middle = self.from.lerp(self.to, 0.5);
        pos2(middle.x, self.lane.unwrap_or(middle.y))
    }

    /// The ends of straight pieces that follow it to within a fraction of a pixel at `zoom`.
    pub fn points(&self, zoom: f32) -> impl Iterator<Item = Pos2> + use<> {
        self.bends().flat_map(move |[a, b, c, d]| {
            let curvature = ((a - b) - (b - c)).length().max(((b - c) - (c - d)).length());
            let pieces = if a.y == d.y && a.x <= d.x {
                1.0
            } else {
                (curvature * zoom * 3.0).sqrt().ceil().clamp(1.0, 64.0)
            };
            (0..=pieces as usize).map(move |piece| {
                let t = piece as f32 / pieces;
                let (ab, bc, cd) = (a.lerp(b, t), b.lerp(c, t), c.lerp(d, t));
                ab.lerp(bc, t).lerp(bc.lerp(cd, t), t)
            })
        })
    }

    pub fn pieces(&self) -> impl Iterator<Item = [Pos2; 2]> + use<> {
        self.points(1.0).zip(self.points(1.0).skip(1)).map(Into::into)
    }
}

/// The control points of a cubic that leaves and arrives level.
fn bend(from: Pos2, to: Pos2) -> [Pos2; 4] {
    let Vec2 { x, y } = to - from;
    let reach = if x >= 0.0 { (0.5 * x).max((0.3 * y.abs()).min(50.0)) } else { (50.0 - 0.3 * x).min(160.0) };
    [from, from + Vec2::X * reach, to - Vec2::X * reach, to]
}

#[cfg(test)]
mod tests {
    use eframe::egui::vec2;

    use super::*;

    #[test]
    fn a_wire_passes_between_the_nodes_in_its_way() {
        let nodes = [-250.0, 30.0].map(|top| Rect::from_min_size(pos2(70.0, top), vec2(140.0, 230.0)));
        for (start, end) in [(-100.0, 100.0), (0.0, -200.0), (100.0, 120.0), (100.0, 10.0)] {
            let route = Route::around(pos2(0.0, start), pos2(280.0, end), &Obstacles::new(&nodes), 3);
            let along = |[a, b]: [Pos2; 2]| (0..20).map(move |step| a.lerp(b, step as f32 / 20.0));
            let is_hidden = |at| nodes.iter().any(|node| node.contains(at));
            assert!(!route.pieces().flat_map(along).any(is_hidden), "{start} to {end}");
        }
    }
}
