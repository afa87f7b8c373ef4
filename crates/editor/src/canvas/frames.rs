//! Puts new frames and notes on the canvas.

use eframe::egui::{Pos2, Rect, vec2};
use veinwork_graph::Frame;

use super::overlay::Renaming;
use super::scene::FrameView;
use super::{Canvas, pair, snapped};
use crate::panel::{Action, Context, Selection};

impl Canvas {
    /// Frames the selected nodes, or with none starts an empty frame.
    pub(super) fn add_frame(&mut self, at: Pos2, context: &Context<'_>, actions: &mut Vec<Action>) {
        let rect = match self.scene.bounds_of(context.selection) {
            held if held.is_positive() => {
                held.expand(20.0).with_min_y(held.top() - FrameView::TITLE_HEIGHT - 10.0)
            }
            _ => self.in_sight(Rect::from_center_size(snapped(at), vec2(440.0, 320.0))),
        };
        self.renaming = self.add_rectangle("Frame", rect, None, context, actions).map(Renaming::frame);
    }

    pub(super) fn add_note(&mut self, at: Pos2, context: &Context<'_>, actions: &mut Vec<Action>) {
        let rect =
            self.clear_of_nodes(self.in_sight(Rect::from_center_size(snapped(at), vec2(220.0, 120.0))));
        self.renaming =
            self.add_rectangle("Note", rect, Some("#d9b84a"), context, actions).map(Renaming::frame);
    }

    fn add_rectangle(
        &self,
        title: &str,
        rect: Rect,
        color: Option<&str>,
        context: &Context<'_>,
        actions: &mut Vec<Action>,
    ) -> Option<String> {
        let frame = Frame {
            at: pair(rect.min),
            size: pair(rect.size().to_pos2()),
            color: color.map(str::to_owned),
            note: String::new(),
        };
        let title = context.change(actions, |document| {
            Ok(document.body_mut(context.scope).map(|mut body| body.add_frame(title, frame)))
        })??;
        actions.push(Action::Select(Selection::frame(&title)));
        Some(title)
    }
}
