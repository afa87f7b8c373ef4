//! The menu that adds nodes: type to search, or browse by category.

mod entries;
mod trial;

use std::sync::Arc;

use eframe::egui::style::ScrollAnimation;
use eframe::egui::text::LayoutJob;
use eframe::egui::{
    Align2, Area, Color32, FontId, Frame, Id, Key, Label, Margin, Modifiers, Order, Painter, Pos2, Rect,
    Response, RichText, ScrollArea, Sense, TextEdit, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType, vec2,
};
use entries::Entry;
pub use trial::Trial;
use veinwork_graph::Node;

use super::Canvas;
use super::scene::{Scene, Socket, Wire};
use crate::panel::{Action, Context};
use crate::theme::{self, icon};
use crate::widgets::name_field;

const WIDTH: f32 = 380.0;
const LIST_HEIGHT: f32 = 288.0;
/// Also the side of the picture beside the help.
const HELP_HEIGHT: f32 = 84.0;
const CATEGORIES_WIDTH: f32 = 104.0;
const ROW: f32 = 24.0;

/// What a new node is for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Add,
    /// To take the loose end of a wire from this socket.
    Connect(Socket),
    Insert(Wire),
    /// To take the place of this node.
    Replace(usize),
}

/// What an entry adds.
#[derive(Clone)]
pub enum Thing {
    Node(Node),
    /// A node of a new WGSL kind.
    Code,
    /// A new parameter for the loose wire's input.
    Expose,
    Frame,
    Note,
}

pub struct Search {
    /// Where the node goes, in canvas units.
    at: Pos2,
    purpose: Purpose,
    entries: Vec<Entry>,
    query: String,
    category: Option<String>,
    /// An index into the entries listed.
    highlighted: usize,
    is_new: bool,
    /// The highlighted node, and the material with it if there is something to see.
    tried: Option<(Node, Option<Arc<Trial>>)>,
    /// Paints where its picture goes.
    slot: Option<Painter>,
}

impl Canvas {
    pub(super) fn open_search(&mut self, at: Pos2, purpose: Purpose, context: &Context<'_>) {
        let entries = entries::gather(purpose, &self.scene, context);
        self.search = Some(Search {
            at,
            purpose,
            entries,
            query: String::new(),
            category: None,
            highlighted: 0,
            is_new: true,
            tried: None,
            slot: None,
        });
    }

    /// The node that the open search would add, and a painter that is clipped to the place for its picture.
    pub(crate) fn trial(&self) -> Option<(&Arc<Trial>, &Painter)> {
        let search = self.search.as_ref()?;
        search.tried.as_ref()?.1.as_ref().zip(search.slot.as_ref())
    }

    pub(super) fn show_search(&mut self, ui: &Ui, context: &Context<'_>, actions: &mut Vec<Action>) {
        let Some(mut search) = self.search.take() else { return };
        let id = context.tab.with("search");
        // Keys are read before any widget, so that none typed as the menu opens is lost.
        ui.memory_mut(|memory| memory.request_focus(id.with("query")));
        let size = vec2(WIDTH + 16.0, LIST_HEIGHT + HELP_HEIGHT + 70.0);
        let room = ui.ctx().content_rect().shrink(6.0);
        let corner = (self.view.to_screen(search.at) - vec2(4.0, 22.0)).min(room.max - size).max(room.min);
        let area = Area::new(id).order(Order::Foreground).fixed_pos(corner).default_size(size).fade_in(false);
        let shown = area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style())
                .inner_margin(7)
                .show(ui, |ui| search.show(ui, id, &self.scene, context))
                .inner
        });
        let dismissed = ui.input(|input| {
            let elsewhere = input.pointer.interact_pos().is_some_and(|at| !shown.response.rect.contains(at));
            input.key_pressed(Key::Escape) || input.pointer.any_pressed() && elsewhere && !search.is_new
        });
        search.is_new = false;
        match shown.inner {
            Some(thing) => self.add_thing(thing, search.at, search.purpose, context, actions),
            None if dismissed => {}
            None => return self.search = Some(search),
        }
        ui.memory_mut(|memory| memory.surrender_focus(id.with("query")));
        ui.ctx().request_repaint();
    }
}

impl Search {
    /// The socket of the wire that waits for the new node, and its loose end.
    pub fn loose_wire(&self) -> Option<(Socket, Pos2)> {
        match self.purpose {
            Purpose::Connect(socket) => Some((socket, self.at)),
            Purpose::Add | Purpose::Insert(_) | Purpose::Replace(_) => None,
        }
    }

    /// Whether it holds indices into the scene.
    pub fn refers_to_scene(&self) -> bool {
        !matches!(self.purpose, Purpose::Add)
    }

    fn show(&mut self, ui: &mut Ui, id: Id, scene: &Scene, context: &Context<'_>) -> Option<Thing> {
        ui.set_width(WIDTH);
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as isize;
        let steps = presses(Key::ArrowDown) - presses(Key::ArrowUp)
            + 10 * (presses(Key::PageDown) - presses(Key::PageUp));
        let is_chosen = !ui.is_sizing_pass() && presses(Key::Enter) > 0;
        let hint = match self.purpose {
            Purpose::Add => "Search nodes",
            Purpose::Connect(_) => "Search nodes that fit the wire",
            Purpose::Insert(_) => "Search nodes to insert",
            Purpose::Replace(_) => "Search nodes to put in its place",
        };
        let field =
            TextEdit::singleline(&mut self.query).id(id.with("query")).hint_text(hint).lock_focus(true);
        let glass = RichText::new(icon::MAGNIFYING_GLASS).color(theme::TEXT_WEAK);
        let field = ui.add(field.prefix(glass).margin(Margin::symmetric(8, 6)).desired_width(WIDTH));
        name_field(&field, "Search nodes");
        let query = self.query.trim().to_lowercase().replace('_', " ");
        let mut moved = steps != 0 || field.changed() || self.is_new;
        if field.changed() {
            self.highlighted = 0;
        }

        let mut chosen = None;
        let mut help = String::new();
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if query.is_empty() {
                ui.allocate_ui(vec2(CATEGORIES_WIDTH, LIST_HEIGHT), |ui| moved |= self.categories(ui));
            }
            let listed = entries::matching(&self.entries, &query, self.category.as_deref());
            self.highlighted =
                self.highlighted.saturating_add_signed(steps).min(listed.len().saturating_sub(1));
            let height =
                if query.is_empty() { LIST_HEIGHT } else { LIST_HEIGHT.min(ROW * listed.len() as f32) };
            column(ui, "entries", height, |ui| {
                for (index, entry) in listed.iter().enumerate() {
                    let detail =
                        entry.found_by(&query).filter(|_| !query.is_empty()).unwrap_or(&entry.category);
                    let response =
                        row(ui, &entry.title, detail, Some(&entry.category), index == self.highlighted);
                    if response.hovered() && ui.input(|input| input.pointer.delta() != Vec2::ZERO) {
                        self.highlighted = index;
                    } else if moved && index == self.highlighted {
                        response.scroll_to_me_animation(None, ScrollAnimation::none());
                    }
                    if response.clicked() || is_chosen && index == self.highlighted {
                        chosen = Some(entry.thing.clone());
                    }
                }
            });
            help = listed.get(self.highlighted).map_or("No node matches.", |entry| &entry.help).to_owned();
            match listed.get(self.highlighted).map(|entry| &entry.thing) {
                Some(Thing::Node(node)) if self.tried.as_ref().is_some_and(|tried| tried.0 == *node) => {}
                Some(Thing::Node(node)) => {
                    self.tried =
                        Some((node.clone(), Trial::of(node, self.purpose, scene, context).map(Arc::new)));
                }
                _ => self.tried = None,
            }
        });
        ui.separator();
        self.footer(ui, help);
        chosen
    }

    fn footer(&mut self, ui: &mut Ui, help: String) {
        let (mut rect, _) = ui.allocate_exact_size(vec2(WIDTH, HELP_HEIGHT), Sense::hover());
        if matches!(self.tried, Some((_, Some(_)))) {
            let slot = Rect::from_min_size(rect.min, Vec2::splat(HELP_HEIGHT));
            ui.painter().rect_filled(slot, theme::RADIUS, theme::WELL);
            let picture = ui.interact(slot, ui.id().with("picture"), Sense::hover());
            picture.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Picture of the node"));
            (self.slot, rect.min.x) = (Some(ui.painter_at(slot)), slot.right() + 6.0);
        }
        let rect = rect.shrink2(vec2(4.0, 0.0));
        let mut job = LayoutJob::simple(help, FontId::proportional(11.5), theme::TEXT_WEAK, rect.width());
        job.wrap.max_rows = 6;
        ui.new_child(UiBuilder::new().max_rect(rect)).add(Label::new(ui.painter().layout_job(job)));
    }

    /// Says whether another category was chosen.
    fn categories(&mut self, ui: &mut Ui) -> bool {
        let before = self.category.clone();
        let mut names: Vec<_> = self.entries.iter().map(|entry| Some(entry.category.as_str())).collect();
        names.dedup();
        column(ui, "categories", LIST_HEIGHT, |ui| {
            for name in [None].into_iter().chain(names) {
                let response = row(ui, name.unwrap_or("All"), "", None, self.category.as_deref() == name);
                if response.clicked() {
                    (self.category, self.highlighted) = (name.map(str::to_owned), 0);
                }
            }
        });
        self.category != before
    }
}

fn column(ui: &mut Ui, salt: &str, height: f32, contents: impl FnOnce(&mut Ui)) {
    let scroll = ScrollArea::vertical().id_salt(salt).auto_shrink(false);
    ui.vertical(|ui| scroll.min_scrolled_height(height).max_height(height).show(ui, contents));
}

/// A row with the colour of its `category`; without one, a row of the categories themselves.
fn row(ui: &mut Ui, title: &str, detail: &str, category: Option<&str>, selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    let label = || if category.is_some() { format!("Add {title}") } else { format!("{title} nodes") };
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, label()));
    if ui.is_rect_visible(rect) {
        let fill = match (selected, category) {
            (true, Some(_)) => theme::ACCENT_FILL,
            (true, None) => theme::CONTROL,
            _ if response.hovered() => theme::RAISED,
            _ => Color32::TRANSPARENT,
        };
        let (painter, mut at) = (ui.painter(), rect.left_center() + Vec2::X * 8.0);
        painter.rect_filled(rect, theme::RADIUS, fill);
        if let Some(category) = category {
            painter.circle_filled(
                at + Vec2::X * 4.0,
                4.0,
                theme::category_color(category).lerp_to_gamma(Color32::WHITE, 0.18),
            );
            at.x += 16.0;
        }
        let (ink, weak) =
            if selected { (theme::TEXT_STRONG, theme::TEXT) } else { (theme::TEXT, theme::TEXT_WEAK) };
        painter.text(at, Align2::LEFT_CENTER, title, FontId::proportional(theme::TEXT_SIZE), ink);
        painter.text(
            rect.right_center() - Vec2::X * 12.0,
            Align2::RIGHT_CENTER,
            detail,
            FontId::proportional(11.0),
            weak,
        );
    }
    response
}
