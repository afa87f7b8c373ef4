//! What the user chooses about the lit view.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Camera, LitError};

/// Everything that decides the picture, apart from the material and the picture's size.
#[derive(Clone, Debug, PartialEq)]
pub struct LitSettings {
    /// The object that wears the material.
    pub mesh: MeshSource,
    /// How many times the material repeats across the object.
    pub tiles: f32,
    /// A tile's width over its height.
    pub tile_aspect: f32,
    /// Scales how far height moves the surface: 1 is the material's own depth, 0 leaves it smooth.
    pub displacement: f32,
    /// Mesh edges around the sphere; other meshes get a like density. From 16 to 1536.
    pub detail: u32,
    /// Where the light comes from.
    pub environment: Environment,
    /// Turns the environment about the vertical, moving lights in front of the object to the right.
    pub environment_degrees: f32,
    /// What shows behind the object.
    pub background: Background,
    /// Where the object is seen from.
    pub camera: Camera,
    /// In stops: each one doubles the light.
    pub exposure: f32,
    /// Whether highlights roll off by Khronos PBR Neutral. Otherwise light is shown as it is, and clips.
    pub tone_mapped: bool,
    /// The strength of the glow around very bright light; 0 is none.
    pub bloom: f32,
    /// Samples along each side of a pixel, from 1 to 4. Very large pictures use fewer.
    pub supersampling: u32,
}

impl Default for LitSettings {
    fn default() -> Self {
        Self {
            mesh: MeshSource::Shape(Shape::Sphere),
            tiles: 1.0,
            tile_aspect: 1.0,
            displacement: 1.0,
            detail: 512,
            environment: Environment::Scenery(Scenery::Studio),
            environment_degrees: 0.0,
            background: Background::Backdrop,
            camera: Shape::Sphere.camera(),
            exposure: 0.0,
            tone_mapped: true,
            bloom: 0.25,
            supersampling: 2,
        }
    }
}

impl LitSettings {
    pub(super) const MAX_DISPLACEMENT: f32 = 100.0;

    /// Names the first number that is out of range. Rendering makes the same check.
    pub fn check(&self) -> Result<(), LitError> {
        const ANY_ANGLE: f32 = 1e6;
        let camera = &self.camera;
        let limits = [
            ("tiles", self.tiles, 0.01, 1000.0),
            ("displacement", self.displacement, 0.0, Self::MAX_DISPLACEMENT),
            ("the tile's aspect", self.tile_aspect, 0.001, 1000.0),
            ("detail", self.detail as f32, 16.0, 1536.0),
            ("environment rotation", self.environment_degrees, -ANY_ANGLE, ANY_ANGLE),
            ("exposure", self.exposure, -20.0, 20.0),
            ("bloom", self.bloom, 0.0, 10.0),
            ("supersampling", self.supersampling as f32, 1.0, 4.0),
            ("yaw", camera.yaw_degrees, -ANY_ANGLE, ANY_ANGLE),
            ("pitch", camera.pitch_degrees, -90.0, 90.0),
            ("zoom", camera.zoom, Camera::MIN_ZOOM, Camera::MAX_ZOOM),
        ];
        for (name, value, low, high) in limits {
            if !(low..=high).contains(&value) {
                return Err(LitError::Setting { name, value, low, high });
            }
        }
        Ok(())
    }
}

/// Where the object comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MeshSource {
    /// A built-in shape.
    Shape(Shape),
    /// The scene of a `.gltf` or `.glb` file, centred and scaled to fit.
    File(PathBuf),
}

impl MeshSource {
    /// A flattering first view.
    pub fn camera(&self) -> Camera {
        match self {
            Self::Shape(shape) => shape.camera(),
            Self::File(_) => Shape::Cube.camera(),
        }
    }
}

/// A shape's name, or a file's path.
impl FromStr for MeshSource {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match Shape::ALL.into_iter().find(|shape| shape.name().eq_ignore_ascii_case(text)) {
            Some(shape) => Ok(Self::Shape(shape)),
            None => file_or(text, &Shape::ALL.map(Shape::name), "a .gltf or .glb file").map(Self::File),
        }
    }
}

/// For text that is none of `names`. Without an extension it is a misspelt name, not a file.
fn file_or(text: &str, names: &[&str], files: &str) -> Result<PathBuf, String> {
    match Path::new(text).extension() {
        Some(_) => Ok(text.into()),
        None => Err(format!("expected {}, or {files}", names.join(", "))),
    }
}

/// A built-in object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// Three tiles around, shrinking towards the poles without stretching, and a flat patch over each pole.
    Sphere,
    /// One tile a face, with rounded edges.
    Cube,
    /// One upright tile.
    Plane,
    /// Three tiles around, with rounded rims.
    Cylinder,
}

impl Shape {
    /// Every shape, in menu order.
    pub const ALL: [Self; 4] = [Self::Sphere, Self::Cube, Self::Plane, Self::Cylinder];

    /// The lower-case name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sphere => "sphere",
            Self::Cube => "cube",
            Self::Plane => "plane",
            Self::Cylinder => "cylinder",
        }
    }

    /// A flattering first view.
    pub fn camera(self) -> Camera {
        match self {
            Self::Sphere => Camera::looking_from(0.0, 10.0),
            Self::Cube => Camera::looking_from(28.0, 22.0),
            Self::Plane => Camera::looking_from(0.0, 0.0),
            Self::Cylinder => Camera::looking_from(0.0, 22.0),
        }
    }
}

/// Where the light comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Environment {
    /// A generated scene.
    Scenery(Scenery),
    /// An equirectangular `.hdr` or `.exr` panorama.
    File(PathBuf),
}

/// A scenery's name, or a file's path.
impl FromStr for Environment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match Scenery::ALL.into_iter().find(|scenery| scenery.name().eq_ignore_ascii_case(text)) {
            Some(scenery) => Ok(Self::Scenery(scenery)),
            None => file_or(text, &Scenery::ALL.map(Scenery::name), "an .hdr or .exr file").map(Self::File),
        }
    }
}

/// A generated environment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scenery {
    /// Neutral softboxes, with a raking key light from the upper left.
    Studio,
    /// Hard sun, blue sky and scattered cloud.
    Daylight,
    /// A low orange sun and violet shadows.
    Sunset,
    /// Soft light from a cloudy sky.
    Overcast,
    /// Dim, with coloured rim lights: for materials that glow.
    Night,
    /// Radiance 1 from every side, which shows albedo and nothing else.
    White,
}

impl Scenery {
    /// Every scenery, in menu order.
    pub const ALL: [Self; 6] =
        [Self::Studio, Self::Daylight, Self::Sunset, Self::Overcast, Self::Night, Self::White];

    /// The lower-case name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Studio => "studio",
            Self::Daylight => "daylight",
            Self::Sunset => "sunset",
            Self::Overcast => "overcast",
            Self::Night => "night",
            Self::White => "white",
        }
    }
}

/// What shows behind the object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Background {
    /// A dark grey sweep with a soft shadow under the object.
    Backdrop,
    /// The environment, out of focus.
    Environment,
    /// One linear colour, which neither exposure nor tone mapping changes.
    Color([f32; 3]),
    /// Nothing: the picture's alpha is the object's coverage.
    Transparent,
}
