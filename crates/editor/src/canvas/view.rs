//! Which part of the canvas is on the screen.

use eframe::egui::{Event, MouseWheelUnit, Pos2, Rangef, Rect, Ui, Vec2};

const ZOOMS: Rangef = Rangef { min: 0.05, max: 4.0 };
/// The zoom of one notch of the wheel.
const NOTCH: f32 = 1.15;
/// The screen space kept clear around what is fitted or revealed.
const MARGIN: Vec2 = Vec2::new(28.0, 40.0);

/// The shortest move that takes `rect` into `room`.
pub fn way_into(room: Rect, rect: Rect) -> Vec2 {
    (room.min - rect.min).max(Vec2::ZERO) + (room.max - rect.max).min(Vec2::ZERO)
}

#[derive(Clone, Copy)]
pub struct View {
    /// The point of the canvas in the middle of the screen.
    pub center: Pos2,
    /// Screen points for each canvas unit.
    pub zoom: f32,
    /// The canvas's place on the screen.
    pub screen: Rect,
    /// Until the user moves the view, it fits the first view again when its size changes.
    untouched: bool,
}

impl Default for View {
    fn default() -> Self {
        Self { center: Pos2::ZERO, zoom: 1.0, screen: Rect::ZERO, untouched: true }
    }
}

impl View {
    pub fn to_screen(self, at: Pos2) -> Pos2 {
        self.screen.center() + (at - self.center) * self.zoom
    }

    pub fn to_canvas(self, at: Pos2) -> Pos2 {
        self.center + (at - self.screen.center()) / self.zoom
    }

    pub fn rect_to_screen(self, rect: Rect) -> Rect {
        Rect::from_min_max(self.to_screen(rect.min), self.to_screen(rect.max))
    }

    /// The part of the canvas in sight.
    pub fn visible(self) -> Rect {
        Rect::from_center_size(self.center, self.screen.size() / self.zoom)
    }

    /// The room that a screen has for what is fitted into it.
    pub fn room(screen: Rect) -> Vec2 {
        screen.size() - 2.0 * MARGIN
    }

    pub fn resize(&mut self, screen: Rect, first_view: impl FnOnce() -> Rect) {
        let resized = self.screen.size() != screen.size();
        // What is on the canvas stays where it is in the window when a panel opens or grows.
        self.center += (screen.center() - self.screen.center()) / self.zoom;
        self.screen = screen;
        if resized && self.untouched {
            self.fit(first_view());
            self.untouched = true;
        }
    }

    /// Shows all of `rect`, at no more than its natural size.
    pub fn fit(&mut self, rect: Rect) {
        if rect.is_positive() {
            self.zoom = (Self::room(self.screen) / rect.size()).min_elem().clamp(ZOOMS.min, 1.0);
            (self.center, self.untouched) = (rect.center(), false);
        }
    }

    /// The part of the canvas that is comfortably in sight.
    pub fn sight(self) -> Rect {
        self.visible().shrink2(MARGIN / 2.0 / self.zoom)
    }

    /// Pans as little as it takes to show `rect`.
    pub fn reveal(&mut self, rect: Rect) {
        if !self.visible().contains_rect(rect) {
            self.pan(way_into(self.sight(), rect) * self.zoom);
        }
    }

    /// Moves the canvas by a distance on the screen.
    pub fn pan(&mut self, by: Vec2) {
        self.center -= by / self.zoom;
        self.untouched = false;
    }

    /// Zooms with the screen point `about` held still.
    pub fn zoom_by(&mut self, factor: f32, about: Pos2) {
        let held = self.to_canvas(about);
        self.zoom = ZOOMS.clamp(self.zoom * factor);
        self.pan(about - self.to_screen(held));
    }

    /// A wheel or a pinch zooms. Two fingers on a touchpad, or the wheel with Shift, pan.
    pub fn follow_wheel(&mut self, ui: &Ui) {
        const LINE: f32 = 40.0;
        ui.input(|input| {
            let Some(pointer) = input.pointer.hover_pos() else { return };
            for event in &input.events {
                match *event {
                    Event::Zoom(factor) => self.zoom_by(factor, pointer),
                    Event::MouseWheel { unit, delta, modifiers, .. } => {
                        let is_touchpad = unit == MouseWheelUnit::Point;
                        let lines = if is_touchpad { delta / LINE } else { delta };
                        if modifiers.shift {
                            self.pan(Vec2::X * (lines.x + lines.y) * LINE);
                        } else if (is_touchpad || lines.y == 0.0) && !modifiers.command {
                            self.pan(lines * LINE);
                        } else {
                            self.zoom_by(NOTCH.powf(lines.y), pointer);
                        }
                    }
                    _ => {}
                }
            }
        });
    }
}
