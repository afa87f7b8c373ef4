//! Why a lit picture could not be drawn.

use std::path::PathBuf;

/// Why a lit picture could not be drawn. The view stays usable afterwards.
#[derive(Debug, thiserror::Error)]
pub enum LitError {
    /// A number in the settings is out of range.
    #[error("{name} is {value}, but must be from {low} to {high}")]
    Setting {
        /// The setting, in words.
        name: &'static str,
        /// What it was set to.
        value: f32,
        /// The least it may be.
        low: f32,
        /// The most it may be.
        high: f32,
    },
    /// The picture is empty or too large.
    #[error("a lit picture cannot be {}x{}: each side must be from 1 to {limit}", size[0], size[1])]
    Size {
        /// The width and height asked for.
        size: [u32; 2],
        /// The longest side allowed.
        limit: u32,
    },
    /// The user's mesh cannot be used.
    #[error("cannot use the mesh {}: {reason}", path.display())]
    Mesh {
        /// The glTF file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The user's panorama cannot be used.
    #[error("cannot use the environment {}: {reason}", path.display())]
    Environment {
        /// The image file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// The device failed.
    #[error(transparent)]
    Device(#[from] crate::RenderError),
    /// Evaluating a `Solid` material failed.
    #[error(transparent)]
    Material(#[from] Box<dyn std::error::Error + Send + Sync>),
}

impl LitError {
    /// As [`RenderError::spoils_device`](crate::RenderError::spoils_device).
    pub fn spoils_device(&self) -> bool {
        match self {
            Self::Device(error) => error.spoils_device(),
            Self::Material(error) => error.downcast_ref().is_some_and(crate::RenderError::spoils_device),
            _ => false,
        }
    }
}
