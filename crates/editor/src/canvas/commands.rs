//! The commands that act on the canvas or on what is selected there.

use eframe::egui::{Rect, Ui, Vec2};
use veinwork_graph::{Alignment, Diagnostic, Document, Edit, Pair, Part, Role, upstream};

use super::overlay::Renaming;
use super::search::{Purpose, Thing};
use super::{Canvas, pair, point, snapped};
use crate::command::Command;
use crate::panel::{Action, Context, Selection};

const TYPICAL_NODE: Vec2 = Vec2::new(140.0, 250.0);

fn alignment(command: Command) -> Option<Alignment> {
    Some(match command {
        Command::AlignLeft => Alignment::Left,
        Command::AlignRight => Alignment::Right,
        Command::AlignTop => Alignment::Top,
        Command::AlignBottom => Alignment::Bottom,
        Command::SpaceInRow => Alignment::Row,
        Command::SpaceInColumn => Alignment::Column,
        _ => return None,
    })
}

fn select(Part { nodes, frames }: Part) -> Action {
    let active = nodes.first().filter(|_| nodes.len() == 1).cloned();
    Action::Select(Selection { nodes, active, frames })
}

/// The active node's id and kind name, and how that kind works.
fn active<'a>(context: &Context<'a>) -> Option<(&'a str, &'a str, Role)> {
    let (id, node) = context.body.nodes.get_key_value(context.selection.active.as_ref()?)?;
    Some((id, &node.kind, context.kinds.get(&node.kind).ok()?.role))
}

impl Canvas {
    /// Whether a command that the app does not handle itself would do anything now.
    pub fn can_run(&self, command: Command, context: &Context<'_>) -> bool {
        use Command::*;
        let Selection { nodes, frames, active: shown } = context.selection;
        match command {
            AddNode | AddCodeNode | AddFrame | AddNote | SelectAll | ZoomToFit => true,
            Cut | Copy | Duplicate | DuplicateAndMove | Move | Delete | SelectNone | ZoomToSelection => {
                nodes.len() + frames.len() > 0
            }
            Dissolve | Mute | Group | SelectSources => !nodes.is_empty(),
            Rename => shown.is_some() || frames.len() == 1,
            Replace => shown
                .as_ref()
                .and_then(|id| context.body.nodes.get(id))
                .is_some_and(|node| node.kind != "output"),
            Ungroup | EnterGroup => matches!(active(context), Some((_, _, Role::Group))),
            LeaveGroup => !context.instances.is_empty(),
            SaveToLibrary => {
                active(context).is_some_and(|(_, kind, _)| context.document.kinds.contains_key(kind))
            }
            AutoLayout => !context.body.nodes.is_empty(),
            _ => alignment(command).is_some() && nodes.len() > 1,
        }
    }

    /// Runs such a command.
    pub fn run(&mut self, command: Command, ui: &Ui, context: &Context<'_>, actions: &mut Vec<Action>) {
        self.refresh(context, actions);
        let (scope, library, selection) = (context.scope, context.library, context.selection);
        // The pointer may have moved since the canvas was last shown.
        let pointer = ui.input(|input| input.pointer.hover_pos()).filter(|&at| self.view.screen.contains(at));
        let at = pointer.map_or(self.view.center, |at| self.view.to_canvas(at));
        match command {
            Command::Cut | Command::Copy => {
                let part = self.part_with_contents(selection);
                ui.ctx().copy_text(context.unmoor(context.document.copy(scope, &part, library)).to_ron());
                if command == Command::Cut {
                    delete(&part, context, actions);
                }
            }
            Command::Duplicate | Command::DuplicateAndMove => {
                let (part, bounds) = (self.part_with_contents(selection), self.scene.bounds_of(selection));
                let by = match command {
                    Command::Duplicate => pair((self.clear_of_nodes(bounds).min - bounds.min).to_pos2()),
                    _ => Pair(20.0, 20.0),
                };
                let added = context.change(actions, |document| document.duplicate(scope, &part, by, library));
                self.carry_next_scene = added.is_some() && command == Command::DuplicateAndMove;
                self.to_reveal = added
                    .as_ref()
                    .filter(|_| !self.carry_next_scene)
                    .and_then(|part| part.nodes.first().cloned());
                actions.extend(added.map(select));
            }
            Command::Move => self.carry_next_scene = true,
            Command::Replace => {
                if let Some(node) = selection.active.as_ref().and_then(|id| self.scene.index_of(id)) {
                    self.open_search(
                        self.scene.nodes[node].rect.right_top(),
                        Purpose::Replace(node),
                        context,
                    );
                }
            }
            Command::SelectSources => {
                let nodes = upstream(context.body.nodes, selection.nodes.iter());
                actions.push(Action::Select(Selection { nodes, ..selection.clone() }));
            }
            Command::Delete => delete(
                &Part { nodes: selection.nodes.clone(), frames: selection.frames.clone() },
                context,
                actions,
            ),
            Command::Dissolve => {
                context.amend(actions, |document| document.dissolve(scope, &selection.nodes, library))
            }
            Command::SelectAll => {
                actions.push(Action::Select(self.scene.boxed(self.scene.bounds(), Selection::default())))
            }
            Command::SelectNone => actions.push(Action::Select(Selection::default())),
            Command::AddNode => self.open_search(at, Purpose::Add, context),
            Command::AddCodeNode => self.add_thing(Thing::Code, at, Purpose::Add, context, actions),
            Command::AddFrame => self.add_frame(at, context, actions),
            Command::AddNote => self.add_note(at, context, actions),
            Command::Rename => {
                let frame = || selection.frames.first().cloned().map(Renaming::frame);
                self.renaming = selection.active.clone().map(Renaming::node).or_else(frame);
            }
            Command::Mute => {
                let nodes = context.body.nodes.iter().filter(|(id, node)| {
                    selection.nodes.contains(*id) && !matches!(node.kind.as_str(), "output" | "parameter")
                });
                let muted = !nodes.clone().all(|(_, node)| node.muted);
                actions.extend(nodes.map(|(id, _)| Action::Edit(Edit::Mute { id: id.clone(), muted })));
            }
            Command::Group => {
                let id = context.change(actions, |document| document.group(scope, &selection.nodes, library));
                actions.extend(id.map(|id| Action::Select(Selection::node(&id))));
            }
            Command::LeaveGroup => actions.push(Action::LeaveTo(context.instances.len().saturating_sub(1))),
            Command::Ungroup | Command::EnterGroup | Command::SaveToLibrary => {
                run_on_group(command, context, actions)
            }
            Command::AutoLayout => {
                let ids =
                    Some(&selection.nodes).filter(|ids| (2..context.body.nodes.len()).contains(&ids.len()));
                context.amend(actions, |document| document.arrange_nodes(scope, ids, library));
                self.fit_next_scene = ids.is_none();
            }
            Command::ZoomToFit => self.view.fit(self.scene.bounds()),
            Command::ZoomToSelection => self.view.fit(self.scene.bounds_of(selection)),
            _ => {
                if let Some(how) = alignment(command) {
                    context.amend(actions, |document| document.align(scope, &selection.nodes, how, library));
                }
            }
        }
        ui.ctx().request_repaint();
    }

    /// Pastes the clipboard's text.
    pub fn paste(&mut self, text: &str, context: &Context<'_>, actions: &mut Vec<Action>) {
        let pasted = context.change(actions, |document| {
            let mut copy = Document::from_ron(text).map_err(|problems| {
                let cause = problems.first().map(|problem| problem.message.clone()).unwrap_or_default();
                Diagnostic::error("the clipboard holds no nodes").help(cause)
            })?;
            copy.rebase_images("".as_ref(), context.folder.unwrap_or("".as_ref()), context.library);
            let corners: Vec<_> = copy.layout.values().copied().map(point).collect();
            let size = Rect::from_points(&corners).size().max(Vec2::ZERO) + TYPICAL_NODE;
            let room =
                self.clear_of_nodes(Rect::from_min_size(snapped(self.drop_point() - size / 2.0), size));
            document.paste(context.scope, &copy, pair(room.min), context.library)
        });
        self.to_reveal = pasted.as_ref().and_then(|part| part.nodes.first().cloned());
        actions.extend(pasted.map(select));
    }

    fn part_with_contents(&self, selection: &Selection) -> Part {
        let (nodes, frames) = self.scene.with_contents(selection);
        Part {
            nodes: nodes.into_iter().map(|node| self.scene.nodes[node].id.clone()).collect(),
            frames: frames.into_iter().map(|frame| self.scene.frames[frame].title.clone()).collect(),
        }
    }
}

fn delete(part: &Part, context: &Context<'_>, actions: &mut Vec<Action>) {
    context.change(actions, |document| {
        if let Some(body) = document.body_mut(context.scope) {
            body.frames.retain(|title, _| !part.frames.contains(title));
        }
        // A group with no nodes at all would stop being one.
        let in_group = !context.instances.is_empty();
        let mut ids = part.nodes.iter().filter(|id| !in_group || context.body.nodes[*id].kind != "output");
        ids.try_for_each(|id| document.apply(context.scope, Edit::Remove { id: id.clone() }, context.library))
    });
}

fn run_on_group(command: Command, context: &Context<'_>, actions: &mut Vec<Action>) {
    let Some((id, kind, _)) = active(context) else { return };
    match command {
        Command::Ungroup => {
            let nodes =
                context.change(actions, |document| document.ungroup(context.scope, id, context.library));
            actions.extend(nodes.map(|nodes| select(Part { nodes, ..Part::default() })));
        }
        Command::SaveToLibrary => save_to_library(kind, false, context, actions),
        _ => {
            if !context.document.kinds.contains_key(kind) {
                if context.change(actions, |document| document.embed_kind(kind, context.library)).is_none() {
                    return;
                }
                actions
                    .push(Action::Inform(format!("This material now has its own copy of “{kind}” to edit")));
            }
            actions.push(Action::Enter(id.to_owned()));
        }
    }
}

/// Writes one of the material's kinds to the user's library, over one of the same name if `replace`.
pub(crate) fn save_to_library(kind: &str, replace: bool, context: &Context<'_>, actions: &mut Vec<Action>) {
    match context.unmoor(context.document.clone()).save_kind(kind, context.user_library, replace) {
        Ok(path) => {
            actions.extend([Action::ReloadLibrary, Action::Inform(format!("Saved {}", path.display()))])
        }
        Err(why) => actions.push(Action::Refuse(why)),
    }
}
