//! What the gradient and curve editors share: a sorted list of knots, one of them selected.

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
        let Self { list, .. } = Self::parse(literal)?;
        let selected = ui.data(|data| data.get_temp::<usize>(id)).unwrap_or(0).min(list.len() - 1);
        Some(Self { list, selected })
    }

    pub fn parse(literal: &Literal) -> Option<Self> {
        let pairs = literal.as_list()?.iter().map(|pair| match pair.as_list()? {
            [at, value] => Some((at.as_number()?, value.clone())),
            _ => None,
        });
        let mut list: Vec<_> = pairs.collect::<Option<_>>()?;
        list.sort_by(|a, b| a.0.total_cmp(&b.0));
        (!list.is_empty()).then_some(Self { list, selected: 0 })
    }

    /// The knots of a curve, whose values are numbers.
    pub fn points(&self) -> Vec<[f32; 2]> {
        self.list.iter().map(|(x, y)| [*x as f32, y.as_number().unwrap_or(0.0) as f32]).collect()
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
