//! The languages that a shader can be written in.

use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};

/// A target of shader export.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "`help` explains them")]
pub enum Language {
    #[default]
    Wgsl,
    Glsl,
    GlslEs,
    Shadertoy,
    Hlsl,
    Msl,
    Spirv,
    Bevy,
    Html,
}

impl Language {
    /// Every language.
    pub const ALL: [Self; 9] = [
        Self::Wgsl,
        Self::Glsl,
        Self::GlslEs,
        Self::Shadertoy,
        Self::Hlsl,
        Self::Msl,
        Self::Spirv,
        Self::Bevy,
        Self::Html,
    ];

    /// The name, the extension and the help.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Wgsl => ["wgsl", "wgsl", "WGSL functions, for WebGPU and wgpu"],
            Self::Glsl => ["glsl", "frag", "GLSL 4.10, for desktop OpenGL"],
            Self::GlslEs => ["glsl-es", "frag", "GLSL ES 3.00, for WebGL 2 and mobile"],
            Self::Shadertoy => ["shadertoy", "glsl", "Code for Shadertoy's Image tab"],
            Self::Hlsl => ["hlsl", "hlsl", "HLSL, shader model 5.1"],
            Self::Msl => ["msl", "metal", "Metal functions"],
            Self::Spirv => ["spirv", "spv", "A SPIR-V fragment shader, for Vulkan"],
            Self::Bevy => ["bevy", "wgsl", "A material shader for Bevy 0.19"],
            Self::Html => ["html", "html", "A live web page that works offline"],
        }
    }

    /// What `--target` calls it.
    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// The usual extension of its files.
    pub fn extension(self) -> &'static str {
        self.words()[1]
    }

    /// What it is, in a few words.
    pub fn help(self) -> &'static str {
        self.words()[2]
    }

    /// The language with this [`Self::name`].
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.name() == name)
    }

    /// The language that a file's extension stands for, or else WGSL.
    pub fn of_file(path: &Path) -> Self {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let by_extension = || Self::ALL.into_iter().find(|language| language.extension() == extension);
        Self::named(&extension).or_else(by_extension).unwrap_or_default()
    }

    /// Whether it gives functions for another shader to call, rather than a finished shader.
    pub fn is_library(self) -> bool {
        matches!(self, Self::Wgsl | Self::Glsl | Self::GlslEs | Self::Hlsl | Self::Msl)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
