//! A tab and its file: opening, saving, reloading and recovering.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use veinwork_graph::{Diagnostic, Diagnostics, Document, Library, MaterialFile, Syntax};

use super::Work;
use crate::files::{Draft, file_name, image_folder};

/// What a material's file holds.
pub struct OnDisk {
    document: Document,
    text: String,
}

impl OnDisk {
    fn read(path: &Path) -> Result<Self, Diagnostics> {
        let file = MaterialFile::open(path)?;
        Ok(Self { text: file.text().to_owned(), document: file.into_document()? })
    }
}

impl Work {
    /// Opens any file that parses, whatever errors its graph has.
    pub fn open(path: &Path, library: &Arc<Library>) -> Result<Self, Diagnostics> {
        let OnDisk { document, text } = OnDisk::read(path)?;
        Ok(Self {
            text_on_disk: text,
            ..Self::new(&file_name(path), document, Some(path.to_owned()), library)
        })
    }

    /// Reopens unsaved work, as one step on from what its file holds.
    pub fn recover(draft: Draft, library: &Arc<Library>) -> Self {
        let opened = draft.path.as_deref().and_then(|path| Self::open(path, library).ok());
        let mut work = opened.unwrap_or_else(|| Self {
            saved: None,
            ..Self::new(&draft.name, draft.document.clone(), draft.path, library)
        });
        *work.history.document_mut() = draft.document;
        work.history.commit();
        work.refresh(library);
        if work.saved.is_some() && work.text_on_disk != draft.text_on_disk {
            // Something else has saved the file since, so the user must choose between the two.
            work.text_on_disk = draft.text_on_disk;
            work.follow_file(library).ok();
        }
        work
    }

    /// What would be lost if the editor stopped now.
    pub fn draft(&self) -> Option<Draft> {
        self.unsaved.then(|| Draft {
            name: self.name.clone(),
            path: self.path.clone(),
            text_on_disk: self.text_on_disk.clone(),
            document: self.document().clone(),
        })
    }

    /// Whether saving would replace something that this tab has not seen.
    pub fn file_has_changed(&self) -> bool {
        let path = self.path.as_deref().filter(|path| path.exists());
        path.is_some_and(|path| !MaterialFile::open(path).is_ok_and(|file| file.text() == self.text_on_disk))
    }

    /// Writes the material, with the library kinds that it uses, and makes `path` its file.
    pub fn save(&mut self, path: PathBuf, library: &Arc<Library>) -> Result<(), Diagnostic> {
        let from = image_folder(self.folder());
        let rebase =
            |document: &mut Document| document.rebase_images(&from, path.parent().unwrap_or(&from), library);
        let mut portable = self.document().clone();
        rebase(&mut portable);
        library.embed_into(&mut portable);
        portable.save(&path)?;

        if self.folder() == path.parent() {
            self.history.commit();
        } else {
            self.history.amend(rebase);
        }
        self.text_on_disk = portable.to_text(Syntax::of(&path));
        self.saved = Some(self.document().clone());
        (self.name, self.path, self.conflict) = (file_name(&path), Some(path), None);
        self.refresh(library);
        Ok(())
    }

    /// Follows the file if it has changed, or with unsaved edits sets [`Self::conflict`].
    /// Says whether the document was reloaded.
    pub fn follow_file(&mut self, library: &Arc<Library>) -> Result<bool, Diagnostics> {
        let Some(path) = &self.path else { return Ok(false) };
        let read = OnDisk::read(path);
        if read.is_err() {
            // The tab may now hold the only good copy.
            (self.saved, self.text_on_disk) = (None, String::new());
            self.refresh(library);
        }
        let on_disk = read?;
        if on_disk.text == self.text_on_disk {
            return Ok(false);
        }
        self.conflict = Some(on_disk);
        let reload = self.saved.as_ref().map_or(!self.history.can_undo(), |_| !self.unsaved);
        if reload {
            self.settle_conflict(true, library);
        }
        Ok(reload)
    }

    /// Takes the file's version, as a step that can be undone, or keeps the tab's own.
    pub fn settle_conflict(&mut self, reload: bool, library: &Arc<Library>) {
        let Some(OnDisk { document, text }) = self.conflict.take() else { return };
        (self.saved, self.text_on_disk) = (Some(document.clone()), text);
        if reload {
            self.history.commit();
            *self.history.document_mut() = document;
            self.history.commit();
        }
        self.refresh(library);
    }
}
