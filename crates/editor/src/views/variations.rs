//! The Variations view: reseeded or nudged versions of the material, to pick from.

use std::sync::Arc;

use eframe::egui::{Rect, Slider, Ui, UiBuilder, vec2};
use fastrand::Rng;
use veinwork_graph::{Document, Input, Kinds, Library, Literal, Pair, PortType, Role};
use veinwork_render::lit::LitSettings;

use crate::panel::Action;
use crate::preview::{CardJob, Preview, Workers};
use crate::tab::{Subject, Work};
use crate::theme::{self, icon};
use crate::widgets::{CARD_CAPTION, card, from_right, name_field, toolbar};

const SIDE: usize = 3;

/// How variations differ from the material.
#[derive(Clone, Copy, PartialEq)]
struct Recipe {
    nudge: bool,
    /// How far values move, from 0 to 1.
    amount: f64,
    seed: u64,
}

pub struct Variations {
    recipe: Recipe,
    /// The recipe that `subjects` were made by.
    made_by: Option<Recipe>,
    /// The material as it was, then its variations.
    subjects: Vec<Arc<Subject>>,
    pictures: [Preview<CardJob>; SIDE * SIDE],
}

impl Default for Variations {
    fn default() -> Self {
        let recipe = Recipe { nudge: false, amount: 0.4, seed: fastrand::u64(..) };
        Self { recipe, made_by: None, subjects: Vec::new(), pictures: Default::default() }
    }
}

impl Variations {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        work: &Work,
        lit: &LitSettings,
        workers: &Workers,
        actions: &mut Vec<Action>,
    ) {
        toolbar(ui, |ui| self.controls(ui));
        let present = work.subject();
        // The grid stays while the user tries its members, and follows any other change.
        let mut adopted = self.subjects.iter().position(|subject| subject.looks_like(present));
        if adopted.is_none() || self.made_by != Some(self.recipe) {
            let mut rng = Rng::with_seed(self.recipe.seed);
            let varied = (1..SIDE * SIDE).map(|_| {
                let document = vary(&present.document, &present.library, self.recipe, &mut rng);
                Arc::new(Subject::new(&document, work.folder(), &present.library))
            });
            self.subjects = [present.clone()].into_iter().chain(varied).collect();
            (self.made_by, adopted) = (Some(self.recipe), Some(0));
        }

        const GAP: f32 = 10.0;
        let area = ui.available_rect_before_wrap();
        ui.painter().rect_filled(area, 0, theme::CANVAS);
        let pitch = (area.size() - vec2(GAP, GAP)) / SIDE as f32;
        let side = (pitch.x.min(pitch.y - CARD_CAPTION) - GAP).floor().max(16.0);
        let pitch = vec2(side + GAP, side + GAP + CARD_CAPTION);
        let corner = area.center() - (pitch * SIDE as f32 - vec2(GAP, GAP)) / 2.0;
        let pixels = ((side * ui.pixels_per_point()) as u32).next_multiple_of(32);
        for (index, (subject, picture)) in self.subjects.iter().zip(&mut self.pictures).enumerate() {
            let place = Rect::from_min_size(
                corner + pitch * vec2((index % SIDE) as f32, (index / SIDE) as f32),
                pitch,
            );
            let caption = if index == 0 { "Original".to_owned() } else { format!("Variation {index}") };
            let response = card(
                &mut ui.new_child(UiBuilder::new().max_rect(place)),
                side,
                &caption,
                adopted == Some(index),
                || {
                    picture.request(workers, CardJob::new(subject, lit.clone(), pixels));
                    picture.latest().map(|picture| picture.id)
                },
            );
            if response.clicked() {
                actions.push(Action::Replace(Box::new(adopt(work.document(), &subject.document))));
            }
        }
    }

    fn controls(&mut self, ui: &mut Ui) {
        let recipe = &mut self.recipe;
        ui.selectable_value(&mut recipe.nudge, false, "Reseed")
            .on_hover_text("The same values, with other random patterns");
        let help = "Moves the exposed numbers, or every number that you have set if none is exposed";
        ui.selectable_value(&mut recipe.nudge, true, "Nudge").on_hover_text(help);
        if recipe.nudge {
            ui.add_space(8.0);
            let amount = ui.add(Slider::new(&mut recipe.amount, 0.05..=1.0).show_value(false));
            name_field(&amount.on_hover_text("How far values move"), "Amount");
        }
        let shuffle = from_right(ui, |ui| ui.button(format!("{}  Shuffle", icon::SHUFFLE)));
        name_field(&shuffle, "Shuffle");
        if shuffle.clicked() {
            recipe.seed = fastrand::u64(..);
        }
    }
}

/// `document` with what [`vary`] changes taken from `variation`.
fn adopt(document: &Document, variation: &Document) -> Document {
    let Document { seed, parameters, nodes, .. } = variation.clone();
    Document { seed, parameters, nodes, ..document.clone() }
}

fn vary(original: &Document, library: &Library, recipe: Recipe, rng: &mut Rng) -> Document {
    let mut document = original.clone();
    if !recipe.nudge {
        document.seed = rng.u32(1..1_000_000);
        return document;
    }
    for parameter in document.parameters.values_mut() {
        if let Some(value) = nudged(&parameter.default_literal(), parameter, recipe.amount, rng) {
            parameter.default = Some(value);
        }
    }
    if document.parameters == original.parameters {
        let kinds = Kinds::new(original, library);
        for node in document.nodes.values_mut() {
            let Some(kind) = kinds.get(&node.kind).ok().filter(|kind| kind.role != Role::Parameter) else {
                continue;
            };
            for (name, value) in &mut node.values {
                let input = kind.declaration.inputs.get(name);
                if let Some(moved) = input.and_then(|input| nudged(value, input, recipe.amount, rng)) {
                    *value = moved;
                }
            }
        }
    }
    document
}

/// A number, or a list of them, scaled by up to 2 or ½ and kept in range. Whole numbers above 1 stay whole.
fn nudged(value: &Literal, input: &Input, amount: f64, rng: &mut Rng) -> Option<Literal> {
    if !matches!(input.ty, PortType::Float | PortType::Vector) {
        return None;
    }
    let step = amount * (2.0 * rng.f64() - 1.0);
    let one = |old: f64| {
        let Pair(low, high) = input.soft.or(input.range).unwrap_or(Pair(f64::MIN, f64::MAX));
        let new = old * step.exp2();
        let rounded = if old.fract() == 0.0 && old.abs() > 1.0 {
            new.round()
        } else {
            format!("{new:.2e}").parse().ok()?
        };
        Some(Literal::from(rounded.max(low.min(old)).min(high.max(old))))
    };
    match value.as_list() {
        Some(list) => {
            list.iter().map(|item| one(item.as_number()?)).collect::<Option<_>>().map(Literal::List)
        }
        None => one(value.as_number()?),
    }
}
