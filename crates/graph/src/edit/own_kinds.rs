//! Creating, renaming and sharing the kinds that a material holds.

use std::path::{Path, PathBuf};

use super::names::free_name;
use crate::{
    Declaration, Diagnostic, Document, Input, Kind, Kinds, Library, Node, Origin, Output, Pair, PortType,
    Role, Scope, write_atomically,
};

const FIRST_CODE: &str = "\
// An output is the function of
// its name. It may ask for any
// input, `here` and `time`.
fn value(
  position: vec3f,
  amount: f32,
) -> f32 {
  let p = 4.0 * TAU * position;
  let w = sin(p.x) * sin(p.y);
  return 0.5 + amount * w / 2.0;
}
";

impl Document {
    /// Adds a small working WGSL kind to start from, and returns its name.
    pub fn add_code_kind(&mut self, library: &Library) -> String {
        let name = free_name("custom", |name| self.kinds.contains_key(name) || library.get(name).is_some());
        let amount = Input { default: Some(1.into()), soft: Some(Pair(0.0, 1.0)), ..Input::default() };
        let position = Input { ty: PortType::Position, ..Input::default() };
        let declaration = Declaration {
            category: "Custom".to_owned(),
            inputs: [("position".to_owned(), position), ("amount".to_owned(), amount)].into(),
            outputs: [("value".to_owned(), Output::default())].into(),
            wgsl: FIRST_CODE.to_owned(),
            ..Declaration::default()
        };
        self.kinds.insert(name.clone(), declaration);
        name
    }

    /// Copies a library kind into the material, where it can be edited. The look does not change.
    pub fn embed_kind(&mut self, name: &str, library: &Library) -> Result<(), Diagnostic> {
        let kind = Kinds::new(self, library).get(name)?;
        if !matches!(kind.role, Role::Code | Role::Group) {
            return Err(Diagnostic::error(format!("`{name}` is part of Veinwork and cannot be edited")));
        }
        self.change(library, |document| {
            let copy = Kind::new(name, library.helpers().standalone(&kind), Origin::Embedded);
            for (id, node) in document.all_nodes_mut().filter(|(_, node)| node.kind == name) {
                copy.keep_salt(kind.salt_of(id, node), id, node);
            }
            document.kinds.insert(name.to_owned(), copy.declaration);
            document.complete_layout(library);
            Ok(())
        })
    }

    /// Renames one of the material's kinds. A WGSL kind's seeds depend on its name; a group's do not.
    pub fn rename_kind(&mut self, name: &str, to: &str, library: &Library) -> Result<(), Diagnostic> {
        check_file_stem(to)?;
        if self.kinds.contains_key(to) || library.get(to).is_some() {
            return Err(
                Diagnostic::error(format!("a kind is already called `{to}`")).help("choose another name")
            );
        }
        self.move_kind(name, to);
        Ok(())
    }

    /// Removes one of the material's kinds, unless a node needs it.
    pub fn remove_kind(&mut self, name: &str, library: &Library) -> Result<(), Diagnostic> {
        if self.all_nodes_mut().any(|(_, node)| node.kind == name) && library.get(name).is_none() {
            return Err(Diagnostic::error(format!("`{name}` is in use")).help("delete its nodes first"));
        }
        self.change(library, |document| {
            document.kinds.remove(name);
            document.move_comments(&Scope::Group(name.to_owned()).keys(&[]), None);
            Ok(())
        })
    }

    /// Writes one of the material's kinds, and those that it uses, into a library folder.
    ///
    /// Unless `replace` is set, nothing is written if a different file of such a name is there.
    pub fn save_kind(&self, name: &str, folder: &Path, replace: bool) -> Result<PathBuf, Diagnostic> {
        self.stored(&Scope::Group(name.to_owned()))?;
        let path_of = |name: &str| folder.join(format!("{name}.ron"));
        let names = self.kinds_used_by([&Node::new(name)].into_iter());
        names.iter().try_for_each(|name| check_file_stem(name))?;
        let files: Vec<_> = names.iter().map(|name| (path_of(name), self.kinds[name].to_ron())).collect();
        let differs =
            |(path, text): &&(PathBuf, String)| std::fs::read(path).is_ok_and(|old| old != text.as_bytes());
        if let Some((path, _)) = files.iter().find(differs).filter(|_| !replace) {
            return Err(Diagnostic::error("the library has another kind of this name")
                .help("rename yours, or replace it")
                .in_file(path, None));
        }
        for (path, text) in files {
            std::fs::create_dir_all(folder)
                .and_then(|()| write_atomically(&path, text.as_bytes()))
                .map_err(|error| Diagnostic::error(format!("cannot save: {error}")).in_file(&path, None))?;
        }
        Ok(path_of(name))
    }
}

/// A kind's name becomes a file's in a library folder.
fn check_file_stem(name: &str) -> Result<(), Diagnostic> {
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-')) {
        return Err(Diagnostic::error(format!("`{name}` cannot name a kind"))
            .help("use letters, digits, `_` and `-`"));
    }
    Ok(())
}
