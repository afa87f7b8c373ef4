//! The cards of the gallery and of variations.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use veinwork_graph::{Syntax, hash_of, linear_from_srgb};
use veinwork_render::lit::{Background, LitSettings};

use super::lit::LitJob;
use super::schedule::Job;
use super::screen::Picture;
use super::studio::{Failure, Studio};
use super::workers::Lane;
use crate::tab::Subject;
use crate::theme;

/// A small lit picture on a card's colour.
#[derive(PartialEq)]
pub struct CardJob {
    picture: LitJob,
    folder: Option<PathBuf>,
}

impl CardJob {
    pub fn new(subject: &Arc<Subject>, settings: LitSettings, pixels: u32) -> Self {
        let card =
            [0, 1, 2].map(|channel| linear_from_srgb(f64::from(theme::RAISED[channel]) / 255.0) as f32);
        let settings =
            LitSettings { background: Background::Color(card), detail: 192, bloom: 0.0, ..settings };
        Self {
            picture: LitJob { subject: subject.clone(), settings, size: [pixels; 2], time: 0.0 },
            folder: None,
        }
    }

    /// Keeps the picture in a folder for later runs. It suits a material that reads no other file.
    pub fn kept_in(self, folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()), ..self }
    }

    /// A name that changes with what the picture depends on.
    fn file(&self) -> Option<PathBuf> {
        let (folder, LitJob { subject, settings, size, .. }) = (self.folder.as_ref()?, &self.picture);
        let mut material = subject.document.clone();
        subject.library.embed_into(&mut material);
        let key = hash_of((
            env!("CARGO_PKG_VERSION"),
            material.to_text(Syntax::Ron),
            format!("{settings:?}"),
            size,
        ));
        Some(folder.join(format!("{key:016x}.png")))
    }
}

impl Job for CardJob {
    type Output = Picture;
    const LANE: Lane = Lane::Small;

    fn run(&self, studio: &mut Studio, coarseness: u32) -> Result<Picture, Failure> {
        let Some(file) = self.file() else { return self.picture.run(studio, coarseness) };
        // A file that cannot be read or written, or was cut short, only costs a render.
        let image = match image::open(&file) {
            Ok(kept) => kept.into_rgba8(),
            Err(_) => {
                let texture = self.picture.render(studio, coarseness)?;
                let image = studio.tools()?.renderer.gpu().read_picture(&texture)?;
                file.parent().map(std::fs::create_dir_all);
                image.save(&file).ok();
                image
            }
        };
        let (screen, format) = (&studio.screen, wgpu::TextureFormat::Rgba8Unorm);
        Ok(screen.show(&screen.gpu().upload(image.dimensions().into(), format, &image)?))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use egui_kittest::wgpu::{create_render_state, default_wgpu_setup};
    use veinwork_graph::{Document, Library};

    use super::*;
    use crate::preview::screen::Screen;

    #[test]
    fn a_kept_picture_serves_until_it_is_damaged_or_the_material_changes() {
        let (folder, library) = (tempfile::TempDir::new().unwrap(), Arc::new(Library::builtin()));
        let window = create_render_state(default_wgpu_setup(), Default::default());
        let mut studio = Studio::new(Screen::new(&Default::default(), &window).0);
        let mut width = |seed| {
            let document = Document::from_ron(r#"(version: 1, nodes: {"out": (kind: "output")})"#).unwrap();
            let subject = Arc::new(Subject::new(&Document { seed, ..document }, None, &library));
            let job = CardJob::new(&subject, LitSettings::default(), 16).kept_in(folder.path());
            job.run(&mut studio, 1).unwrap().size.x
        };
        assert_eq!(width(0), 16.0);
        let file = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
        image::RgbaImage::new(3, 3).save(&file).unwrap();
        assert_eq!([width(0), width(1)], [3.0, 16.0]);
        fs::write(&file, &fs::read(&file).unwrap()[..40]).unwrap();
        assert_eq!(width(0), 16.0);
    }
}
