//! Why a render failed.

use std::path::PathBuf;

const INSTALL: &str = if cfg!(target_os = "linux") {
    "Install your graphics card's Vulkan driver, or the software one: `apt install libvulkan1 mesa-vulkan-drivers` on \
     Debian and Ubuntu, `dnf install vulkan-loader mesa-vulkan-drivers` on Fedora, `pacman -S vulkan-swrast` on Arch"
} else {
    "Install or update your graphics driver; Veinwork needs Direct3D 12, Metal or Vulkan"
};

/// Why a render failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages explain the variants")]
pub enum RenderError {
    #[error("found no GPU and no software driver. {INSTALL}")]
    NoAdapter,
    #[error("the GPU ran out of memory; try a smaller size")]
    OutOfMemory,
    #[error("the GPU was lost: its driver crashed or was reset; try again, perhaps at a smaller size")]
    Lost,
    #[error("the GPU failed: {0}")]
    Device(String),
    #[error("cannot render {width}×{height} pixels: each side must be from 1 to {limit}")]
    Size { width: u32, height: u32, limit: u32 },
    #[error(
        "one shader reads {count} images and buffers, and this GPU allows {limit}; merge some with a `buffer` node"
    )]
    TooManyTextures { count: usize, limit: u32 },
    #[error("cannot read the image {}: {reason}", path.display())]
    Image { path: PathBuf, reason: String },
    #[error(
        "a loop in {0} never ends, or takes over {turns} turns for one pixel",
        turns = veinwork_codegen::Shader::TURNS
    )]
    Runaway(String),
    #[error("{0}")]
    Request(String),
    #[error("the render was cancelled")]
    Cancelled,
}

impl RenderError {
    /// Whether the device may be unusable, so that the next render should have a new one.
    pub fn spoils_device(&self) -> bool {
        matches!(self, Self::OutOfMemory | Self::Lost | Self::Device(_))
    }

    pub(crate) fn device(error: impl ToString) -> Self {
        Self::Device(error.to_string())
    }
}
