//! The end of a bake, which needs no GPU.

use std::path::PathBuf;

use super::Writers;
use crate::engine::{Companion, Finished, FinishedMap, Packing};
use crate::files::commit;
use crate::{ExportError, Written};

/// A [`TextureSet`](super::TextureSet) that is rendered, and is being encoded in the background.
#[must_use = "dropping it discards the files"]
pub struct RenderedSet {
    pub(super) writers: Writers,
    pub(super) companion: Option<CompanionJob>,
    pub(super) written: Written,
}

/// All that a companion needs but the drafts of its maps.
pub(super) struct CompanionJob {
    pub kind: Companion,
    pub path: PathBuf,
    pub set: Finished,
    /// The packing of each of the first maps, and whether it has an alpha.
    pub packings: Vec<(Packing, bool)>,
}

impl RenderedSet {
    /// Waits until every file is whole, and then replaces the old ones.
    pub fn finish(self) -> Result<Written, ExportError> {
        let mut drafts = self.writers.finish()?.into_iter().flatten();
        let Some(CompanionJob { kind, path, mut set, packings }) = self.companion else {
            return commit(drafts).map(|()| self.written);
        };
        let maps = packings.into_iter().zip(&mut drafts);
        set.maps =
            maps.map(|((packing, has_alpha), draft)| FinishedMap { packing, draft, has_alpha }).collect();
        let companion = kind.write(&path, &set)?;
        // The companion comes last, so that whatever watches it finds its maps ready.
        commit(set.maps.into_iter().map(|map| map.draft).chain(drafts))?;
        commit([companion])?;
        Ok(self.written)
    }
}
