//! What the gradient and curve editors share: a sorted list of knots, one of them selected, and the
//! curve through them as the `ramp` and `curve` nodes draw it.

use eframe::egui::{Id, Ui};
use veinwork_graph::{Literal, limits};

/// Pairs of a position and a value, in order of position. There is always at least one.
#[derive(Clone)]
pub struct Knots {
    pub list: Vec<(f64, Literal)>,
    pub selected: usize,
}

impl Knots {
    /// From a literal that its input accepts. The selection is the one last stored under `id`.
    pub fn load(ui: &Ui, id: Id, literal: &Literal) -> Option<Self> {
        let pairs = literal.as_list()?.iter().map(|pair| match pair.as_list()? {
            [at, value] => Some((at.as_number()?, value.clone())),
            _ => None,
        });
        let mut list: Vec<_> = pairs.collect::<Option<_>>()?;
        list.sort_by(|a, b| a.0.total_cmp(&b.0));
        let selected =
            ui.data(|data| data.get_temp::<usize>(id)).unwrap_or(0).min(list.len().checked_sub(1)?);
        Some(Self { list, selected })
    }

    /// Stores the selection, and gives the literal if the knots differ from `before`.
    pub fn finish(self, ui: &Ui, id: Id, before: &Self) -> Option<Literal> {
        ui.data_mut(|data| data.insert_temp(id, self.selected));
        let is_changed = self.list != before.list;
        let pairs = self.list.into_iter().map(|(at, value)| Literal::List(vec![at.into(), value]));
        is_changed.then(|| Literal::List(pairs.collect()))
    }

    /// Adds a knot and selects it.
    pub fn add(&mut self, at: f64, value: Literal) {
        if self.list.len() < limits::STOPS {
            self.selected = self.list.partition_point(|knot| knot.0 <= at);
            self.list.insert(self.selected, (at, value));
        }
    }

    pub fn move_selected(&mut self, to: f64) {
        if self.list[self.selected].0 != to {
            let (_, value) = self.list.remove(self.selected);
            self.add(to, value);
        }
    }

    pub fn remove_selected(&mut self) {
        if self.list.len() > 1 {
            self.list.remove(self.selected);
            self.selected = self.selected.saturating_sub(1);
        }
    }

    /// Selects the knot with the least `distance`, if that is within `reach`.
    pub fn select_nearest(&mut self, reach: f32, distance: impl Fn(&(f64, Literal)) -> f32) -> bool {
        // The selected knot wins a tie, so that one of two at the same place can be pulled away.
        let distances = self
            .list
            .iter()
            .enumerate()
            .map(|(index, knot)| (index, distance(knot) - f32::from(index == self.selected)));
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|nearest| nearest.1 <= reach);
        nearest.map(|(index, _)| self.selected = index).is_some()
    }
}

/// The value at `x` among sorted, non-empty `points`, by the named choice of `interpolation`.
pub fn interpolate(points: &[[f32; 2]], x: f32, interpolation: &str) -> f32 {
    let next = points.partition_point(|point| point[0] <= x);
    let point = |index: usize| points[index.min(points.len() - 1)];
    let ([x1, y1], [x2, y2]) = (point(next.saturating_sub(1)), point(next));
    if x2 <= x1 {
        return y1;
    }
    let (t, rise) = ((x - x1) / (x2 - x1), y2 - y1);
    match interpolation {
        "constant" => y1,
        "smooth" => y1 + rise * t * t * (3.0 - 2.0 * t),
        "spline" => {
            // Fritsch and Butland's slopes: the harmonic mean of two segments', or level at a peak.
            let slope = |[ax, ay]: [f32; 2], [bx, by]: [f32; 2]| {
                let other = if bx - ax > 1e-6 { (by - ay) * (x2 - x1) / (bx - ax) } else { rise };
                if other * rise > 0.0 { 2.0 * other * rise / (other + rise) } else { 0.0 }
            };
            let (start, end) =
                (slope(point(next.saturating_sub(2)), [x1, y1]), slope([x2, y2], point(next + 1)));
            y1 + t * (start + t * (3.0 * rise - 2.0 * start - end + t * (start + end - 2.0 * rise)))
        }
        _ => y1 + rise * t,
    }
}
