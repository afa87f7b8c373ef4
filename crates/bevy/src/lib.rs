//! Veinwork material files as live PBR materials in Bevy.
//!
//! A file is compiled to a fragment shader, so it has no resolution and animates with Bevy's clock.
//! With Bevy's `file_watcher` feature, saving the file updates the running game.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_veinwork::{VeinworkMaterial, VeinworkPlugin};
//!
//! fn spawn(mut commands: Commands, server: Res<AssetServer>, mut meshes: ResMut<Assets<Mesh>>) {
//!     let mud: Handle<VeinworkMaterial> = server.load("mud.ron");
//!     commands.spawn((Mesh3d(meshes.add(Sphere::default())), MeshMaterial3d(mud)));
//! }
//!
//! App::new().add_plugins((DefaultPlugins, VeinworkPlugin)).add_systems(Startup, spawn).run();
//! ```

mod loader;
mod material;

use bevy::prelude::*;
pub use loader::{VeinworkLoader, VeinworkSettings};
pub use material::VeinworkMaterial;
pub use veinwork_codegen::Channel;
pub use veinwork_graph as graph;

/// Lets the asset server load a [`VeinworkMaterial`]. Add it after `DefaultPlugins`.
#[derive(Clone, Copy, Debug, Default)]
pub struct VeinworkPlugin;

impl Plugin for VeinworkPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(MaterialPlugin::<VeinworkMaterial>::default()).register_asset_loader(VeinworkLoader);
    }
}
