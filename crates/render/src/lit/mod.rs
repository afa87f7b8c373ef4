//! The lit 3D view: a material on a displaced mesh, under image-based light.
//!
//! A picture takes these steps. [`LitView`] keeps the results of the first three for as long as
//! their inputs stay the same, so moving the camera repeats only the rest.
//!
//! 1. Build the mesh, and blur the environment for each roughness.
//! 2. Displace the vertices by the material's height.
//! 3. Draw the key light's shadow map.
//! 4. Record which point of the mesh each sample sees.
//! 5. Shade each sample. A `Solid` material is first evaluated at those points.
//! 6. Tone map, average the samples, and add the background and bloom.

mod camera;
mod environment;
mod error;
mod frame;
mod gltf_file;
mod gltf_mesh;
mod gpu;
mod mesh;
mod panorama;
mod passes;
mod raster;
mod settings;
mod shapes;
mod targets;
mod tessellate;
mod tile;
mod unwrapped;
mod view;

pub use camera::Camera;
pub use error::LitError;
pub use settings::{Background, Environment, LitSettings, MeshSource, Scenery, Shape};
pub use unwrapped::{Corner, SOLID_AXES, load_unwrapped};
pub use view::{LitView, SolidEvaluator, Surface};
