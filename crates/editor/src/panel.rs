//! What panels read, and what they ask for in return.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use eframe::egui::{Id, Rect, TextureId};
use veinwork_graph::{
    Body, Diagnostic, Diagnostics, Document, Edit, Graph, Kinds, Library, Literal, Placement, Scope,
};

use crate::command::Command;
use crate::files::image_folder;

/// The open material, as a panel sees it for one frame.
pub struct Context<'a> {
    /// Tells this tab from the others; salt widget ids with it.
    pub tab: Id,
    /// Changes whenever the document or the library does, unless in values alone. It can key a cache.
    pub structure: u64,
    /// The material.
    pub document: &'a Document,
    /// The folder of its file, once it has one.
    pub folder: Option<&'a Path>,
    /// The built-in and the user's kinds.
    pub library: &'a Library,
    /// Where groups are saved for other materials; it may not exist yet.
    pub user_library: &'a Path,
    /// The material's own kinds over the library's.
    pub kinds: &'a Kinds<'a>,
    /// Whose nodes are being edited.
    pub scope: &'a Scope,
    /// Those nodes.
    pub body: Body<'a>,
    /// The ids of the group instances entered to reach them, outermost first.
    pub instances: &'a [String],
    /// What is selected in that scope.
    pub selection: &'a Selection,
    /// The checked material, with defaults in place of what is broken.
    pub graph: &'a Graph,
    /// Every problem, the compiler's included.
    pub diagnostics: &'a Diagnostics,
    /// What the compiler says of nodes, by path.
    pub notes: &'a HashMap<String, Notes>,
    /// Small pictures of nodes in this scope, by id.
    pub thumbnails: &'a HashMap<String, Thumbnail>,
}

impl Context<'_> {
    /// How the material names an image file.
    pub fn image_path(&self, image: &Path) -> String {
        veinwork_graph::image_path(image, self.folder.unwrap_or(Path::new("")))
    }

    /// Makes the image paths of some of the material hold anywhere, as the clipboard and the library need.
    pub fn unmoor(&self, mut part: Document) -> Document {
        part.rebase_images(&image_folder(self.folder), Path::new(""), self.library);
        part
    }

    /// The path in [`Self::graph`] of a node in this scope.
    pub fn path(&self, id: &str) -> String {
        path_in(self.instances, id)
    }

    /// A node's real ports and types, unless its kind is unknown or broken.
    pub fn placement(&self, id: &str) -> Option<&Placement> {
        self.graph.placements.get(&self.path(id))
    }

    /// What the compiler says of a node in this scope.
    pub fn notes_of(&self, id: &str) -> Option<&Notes> {
        self.notes.get(&self.path(id))
    }

    /// The problems of a node in this scope.
    pub fn problems_of(&self, id: &str) -> impl Iterator<Item = &Diagnostic> {
        let group = match self.scope {
            Scope::Material => None,
            Scope::Group(name) => Some(name.as_str()),
        };
        self.diagnostics.iter().filter(move |problem| problem.kind() == group && problem.node() == Some(id))
    }

    /// Those, and the problems in the code or the nodes of its kind.
    pub fn problems_in(&self, id: &str) -> impl Iterator<Item = &Diagnostic> {
        let in_kind = move |problem: &&Diagnostic| {
            problem.kind().is_some_and(|kind| self.body.nodes.get(id).is_some_and(|node| node.kind == kind))
        };
        self.problems_of(id).chain(self.diagnostics.iter().filter(in_kind))
    }

    /// Asks for the document as `change` leaves a copy of it, or else shows why that failed.
    pub fn change<T>(
        &self,
        actions: &mut Vec<Action>,
        change: impl FnOnce(&mut Document) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        // A change builds on one that was asked for earlier in the same frame.
        let asked = actions.iter().rev().find_map(|action| match action {
            Action::Replace(document) | Action::InitialLayout(document) => Some(&**document),
            _ => None,
        });
        let mut document = asked.unwrap_or(self.document).clone();
        let outcome = change(&mut document).map_err(|why| actions.push(Action::Refuse(why))).ok()?;
        actions.push(Action::Replace(Box::new(document)));
        Some(outcome)
    }

    /// [`Self::change`], for a change that cannot fail.
    pub fn amend(&self, actions: &mut Vec<Action>, change: impl FnOnce(&mut Document)) {
        self.change(actions, |document| {
            change(document);
            Ok(())
        });
    }
}

pub(crate) fn path_in(instances: &[String], id: &str) -> String {
    instances.iter().map(String::as_str).chain([id]).collect::<Vec<_>>().join(".")
}

/// What is selected on the canvas.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    /// Node ids.
    pub nodes: BTreeSet<String>,
    /// The one of them that the inspector and the 2D view show.
    pub active: Option<String>,
    /// The titles of frames and notes.
    pub frames: BTreeSet<String>,
}

impl Selection {
    /// One node alone.
    pub fn node(id: &str) -> Self {
        Self { nodes: [id.to_owned()].into(), active: Some(id.to_owned()), frames: BTreeSet::new() }
    }

    /// One frame alone.
    pub fn frame(title: &str) -> Self {
        Self { frames: [title.to_owned()].into(), ..Self::default() }
    }
}

/// What the compiler says of one node. A group's notes gather those of its nodes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    /// Rough arithmetic operations for each pixel of the material.
    pub cost: f64,
    /// That cost as a share of the whole material's, from 0 to 1.
    pub cost_share: f32,
    /// The compiler put a buffer on one of its outputs.
    pub buffered: bool,
    /// The material stops tiling here.
    pub loses_tiling: bool,
}

/// A square picture of a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thumbnail {
    /// The texture that holds it.
    pub texture: TextureId,
    /// Its part of that texture.
    pub uv: Rect,
}

/// What a panel asks for. The app carries actions out in order, after the frame's panels have drawn.
///
/// Changes add to the present undo step, which ends once no pointer button is down and no text
/// field has the focus, or at [`Action::EndGesture`].
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Edits the scope being edited. A refusal is shown as a message.
    Edit(Edit),
    /// Gives a parameter of the material a value, as a step of a drag. Its field has checked the value.
    DragParameter(String, Literal),
    /// Replaces the document with a changed copy.
    Replace(Box<Document>),
    /// Replaces it with a copy that differs only by a layout for nodes that had none. This is no undo
    /// step and leaves a saved material saved.
    InitialLayout(Box<Document>),
    /// Ends the undo step now.
    EndGesture,
    /// Changes the selection. What no longer exists is dropped from it.
    Select(Selection),
    /// Shows one output of a node in the 2D view.
    Preview {
        /// The node, in the scope being edited.
        id: String,
        /// The name of its output.
        output: String,
    },
    /// Edits the nodes of this instance of one of the material's own groups.
    Enter(String),
    /// Leaves groups until this many instances remain entered; 0 is the material.
    LeaveTo(usize),
    /// Reads the library folders again, [`Context::user_library`] included.
    ReloadLibrary,
    /// Asks the user for an image file, on behalf of the inspector.
    AskForImage,
    /// Runs a command.
    Run(Command),
    /// Tells the user that something went well.
    Inform(String),
    /// Tells the user why something was not done.
    Refuse(Diagnostic),
}
