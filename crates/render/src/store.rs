//! A cache that forgets what was used longest ago.

use std::collections::HashMap;

pub struct Store<T> {
    /// Each value with the time of its last use.
    entries: HashMap<u64, (T, u64)>,
    clock: u64,
}

impl<T> Default for Store<T> {
    fn default() -> Self {
        Self { entries: HashMap::new(), clock: 0 }
    }
}

impl<T: Clone> Store<T> {
    pub fn get(&mut self, key: u64) -> Option<T> {
        self.clock += 1;
        let (value, used) = self.entries.get_mut(&key)?;
        *used = self.clock;
        Some(value.clone())
    }

    pub fn insert(&mut self, key: u64, value: T) {
        self.clock += 1;
        self.entries.insert(key, (value, self.clock));
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &T> {
        self.entries.values().map(|entry| &entry.0)
    }

    /// Removes the stalest value that `may_go`.
    pub fn evict(&mut self, may_go: impl Fn(&T) -> bool) -> Option<T> {
        let candidates = self.entries.iter().filter(|(_, entry)| may_go(&entry.0));
        let key = *candidates.min_by_key(|(_, entry)| entry.1)?.0;
        self.entries.remove(&key).map(|entry| entry.0)
    }
}
