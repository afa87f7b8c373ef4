//! The WGSL that kinds share.

use std::collections::HashMap;
use std::sync::Arc;

use veinwork_graph::{Diagnostic, Helpers, Space, Type, hash_of};

use super::resolve::Resolver;
use super::{Item, environment};
use crate::Values;
use crate::cache::Cache;
use crate::source::{Declared, SourceError, SourceFile};

/// The parsed helper files.
#[derive(Debug)]
pub struct Shared {
    files: Vec<SourceFile>,
    /// The file that declares each name.
    homes: HashMap<String, usize>,
    pub helpers: Arc<Helpers>,
    pub asks_about_links: bool,
}

impl Shared {
    pub fn of(helpers: &Arc<Helpers>) -> Result<Arc<Self>, Diagnostic> {
        static PARSED: Cache<Arc<Shared>> = Cache::new();
        PARSED.get(helpers.fingerprint, || {
            let (mut files, mut homes) = (Vec::new(), HashMap::new());
            for (stem, text) in &helpers.files {
                let blame = |error: SourceError| {
                    Diagnostic::error(error.message)
                        .in_file(format!("lib/{stem}.wgsl"), Some(error.line_column))
                };
                let file = SourceFile::parse(text).map_err(blame)?;
                for (name, item) in &file.items {
                    if let Some(first) = homes.insert(name.clone(), files.len()) {
                        let message =
                            format!("`{name}` is also declared in lib/{}.wgsl", helpers.files[first].0);
                        return Err(blame(file.error(item.tokens.start, message)));
                    }
                }
                files.push(file);
            }
            let asks_about_links = files.iter().any(|file| environment::asks_about_links(&file.text));
            Ok(Arc::new(Self { files, homes, helpers: helpers.clone(), asks_about_links }))
        })
    }

    pub fn find(&self, name: &str) -> Option<(&SourceFile, &Declared)> {
        let file = &self.files[*self.homes.get(name)?];
        Some((file, &file.items[name]))
    }

    /// A helper that generated code calls, with `T` as a float.
    pub fn item(&self, name: &str, space: Space) -> Result<Arc<Item>, Diagnostic> {
        static ITEMS: Cache<Arc<Item>> = Cache::new();
        ITEMS.get(hash_of((self.helpers.fingerprint, name, space)), || {
            let found =
                Resolver::new(self, environment::of_space(space, Type::Float), Values::Constant, None)
                    .helper(name);
            let found = found.map_err(|error| Diagnostic::error(error.message))?;
            found.ok_or_else(|| {
                Diagnostic::error(format!("the helper `{name}` is missing from the node library"))
            })
        })
    }
}
