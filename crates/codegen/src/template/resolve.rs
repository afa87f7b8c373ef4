//! Finds what each name in a kind's code stands for, specialising items as they are first used.

use std::collections::HashMap;
use std::sync::Arc;

use veinwork_graph::{Helpers, Kind, Origin, PortType, Read};

use super::constant::{Constant, Evaluator};
use super::environment::Names;
use super::{Access, External, Item, Piece, Shared, Slot, prune};
use crate::Values;
use crate::source::{Declared, ItemKind, SourceError, SourceFile};

/// Bounds the recursion from item to item.
const DEEPEST: usize = 48;

/// Whose code a name stands in. Helpers never see a kind's own items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Home {
    Kind,
    Helpers,
}

pub struct Resolver<'a> {
    shared: &'a Shared,
    names: Names,
    pub values: Values,
    pub kind: Option<(&'a Kind, &'a SourceFile)>,
    /// `None` while an item is being specialised.
    items: HashMap<(Home, &'a str), Option<Arc<Item>>>,
    /// `None` for one that is not a compile-time name, or is being evaluated.
    constants: HashMap<(Home, &'a str), Option<Constant>>,
    depth: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(
        shared: &'a Shared,
        names: Names,
        values: Values,
        kind: Option<(&'a Kind, &'a SourceFile)>,
    ) -> Self {
        Self { shared, names, values, kind, items: HashMap::new(), constants: HashMap::new(), depth: 0 }
    }

    /// Whether code may be a user's.
    pub fn is_custom(&self, home: Home) -> bool {
        match home {
            Home::Kind => self.kind.is_some_and(|(kind, _)| kind.origin != Origin::Builtin),
            Home::Helpers => !self.shared.helpers.is_builtin,
        }
    }

    fn own(&self, name: &str) -> Option<(Home, &'a SourceFile, &'a Declared)> {
        let (_, file) = self.kind?;
        Some((Home::Kind, file, file.items.get(name)?))
    }

    fn find(&self, name: &str, from: Home) -> Option<(Home, &'a SourceFile, &'a Declared)> {
        let helper = self.shared.find(name).map(|(file, item)| (Home::Helpers, file, item));
        if from == Home::Kind {
            return self.own(name).or(helper.filter(|_| self.may_use(name)));
        }
        let overrides = helper.is_some_and(|(_, _, item)| item.kind == ItemKind::Override);
        self.own(name).filter(|_| overrides && self.may_use(name)).or(helper)
    }

    fn may_use(&self, helper: &str) -> bool {
        self.kind.is_none_or(|(kind, _)| self.shared.helpers.are_open_to(kind))
            || Helpers::PUBLIC.contains(&helper)
    }

    /// Whether a name that stands for nothing in a kind's code is that of a helper which it may not use.
    pub fn is_private(&self, name: &str, is_call: bool) -> bool {
        self.shared.find(name).is_some_and(|(_, item)| is_call || item.kind != ItemKind::Function)
            && !self.may_use(name)
    }

    /// The value of a compile-time name. These have no lower-case letters.
    pub fn constant(&mut self, name: &str, from: Home) -> Option<Constant> {
        if name.contains(char::is_lowercase) {
            return None;
        }
        let found = self.find(name, from);
        // A port's name never changes what a helper's own constant means.
        let is_declared = found.is_some_and(|(home, ..)| home == from || home == Home::Kind);
        if let Some(&value) = self.names.get(name).filter(|_| !is_declared) {
            return Some(value);
        }
        let (home, file, item) = found?;
        let start = item.tokens.start;
        let key = (home, file.word(start + 1));
        if let Some(&known) = self.constants.get(&key) {
            return known;
        }
        if item.kind == ItemKind::Alias || file.word(start + 2) != "=" || self.depth == DEEPEST {
            return None;
        }
        self.constants.insert(key, None);
        self.depth += 1;
        let value = Evaluator { file, lookup: &mut |name| self.constant(name, home) }
            .value(start + 3..item.tokens.end - 1);
        self.depth -= 1;
        self.constants.insert(key, value);
        value
    }

    /// The item or external behind a name; `None` for WGSL's own names and for locals.
    pub fn piece(&mut self, name: &str, from: Home, is_call: bool) -> Result<Option<Piece>, SourceError> {
        let found = self.find(name, from).filter(|(_, _, item)| is_call || item.kind != ItemKind::Function);
        if from == Home::Kind
            && found.is_none_or(|(home, ..)| home != from)
            && let Some(external) = self.external(name)
            && external.access.is_function() == is_call
        {
            return Ok(Some(Piece::External(external)));
        }
        found.map(|found| self.specialise(found).map(Piece::Item)).transpose()
    }

    pub fn helper(&mut self, name: &str) -> Result<Option<Arc<Item>>, SourceError> {
        self.find(name, Home::Helpers).map(|found| self.specialise(found)).transpose()
    }

    pub fn specialise(
        &mut self,
        (home, file, declared): (Home, &'a SourceFile, &'a Declared),
    ) -> Result<Arc<Item>, SourceError> {
        let name_token = declared.tokens.start + 1;
        let key = (home, file.word(name_token));
        match self.items.get(&key) {
            Some(Some(item)) => return Ok(item.clone()),
            Some(None) => {
                return Err(
                    file.error(name_token, format!("`{}` depends on itself, which WGSL forbids", key.1))
                );
            }
            None if self.depth == DEEPEST => {
                return Err(file.error(name_token, format!("calls nest more than {DEEPEST} deep")));
            }
            None => self.items.insert(key, None),
        };
        self.depth += 1;
        let item = Arc::new(prune::specialise(self, home, file, declared)?);
        self.depth -= 1;
        self.items.insert(key, Some(item.clone()));
        Ok(item)
    }

    fn external(&self, name: &str) -> Option<External> {
        let declaration = &self.kind?.0.declaration;
        let (stem, suffix) = name.rsplit_once('_')?;
        let access = Access::ALL.into_iter().find(|access| access.suffix() == suffix)?;
        let Some((index, _, input)) = declaration.inputs.get_full(stem) else {
            let (index, _, pass) = declaration.passes.get_full(stem)?;
            let offered = if access == Access::Atomics { pass.atomics > 0 } else { access != Access::Of };
            return offered.then_some(External { slot: Slot::Pass(index), access });
        };
        let offered = match (input.ty, input.read) {
            (PortType::Formula, _) => access == Access::Of,
            (PortType::Image, _) | (_, Read::Baked) => !matches!(access, Access::Of | Access::Atomics),
            (_, Read::Resampled) => access == Access::At,
            (_, Read::Here) => false,
        };
        offered.then_some(External { slot: Slot::Input(index), access })
    }
}
