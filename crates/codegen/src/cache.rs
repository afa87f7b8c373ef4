//! Memory of pure computations, shared by every plan in the process.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Far more than one material needs; editing code for hours would otherwise grow it for ever.
const ENTRIES: usize = 4096;

pub struct Cache<T>(Mutex<BTreeMap<u64, T>>);

impl<T: Clone> Cache<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// The remembered result for `key`, or else `make`'s. Errors are not remembered.
    pub fn get<E>(&self, key: u64, make: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        if let Some(known) = self.entries().get(&key) {
            return Ok(known.clone());
        }
        let made = make()?;
        let mut entries = self.entries();
        if entries.len() >= ENTRIES {
            entries.clear();
        }
        entries.insert(key, made.clone());
        Ok(made)
    }

    fn entries(&self) -> MutexGuard<'_, BTreeMap<u64, T>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
