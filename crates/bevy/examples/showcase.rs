//! Shows a material on a sphere and a cube. Save the file in the editor and the picture follows.
//! The up and down arrows change its first float parameter.
//!
//! `cargo run --example showcase -- ../../examples/pores.ron`

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_veinwork::graph::{Pair, Value};
use bevy_veinwork::{VeinworkMaterial, VeinworkPlugin};

#[derive(Resource)]
struct Shown(Handle<VeinworkMaterial>);

fn main() -> Result {
    let path = std::fs::canonicalize(std::env::args_os().nth(1).ok_or("give the path of a material")?)?;
    let (folder, name) = path.parent().zip(path.file_name()).ok_or("that is not a file")?;
    let assets = AssetPlugin { file_path: folder.to_string_lossy().into_owned(), ..default() };

    let mut app = App::new();
    app.add_plugins((DefaultPlugins.set(assets), VeinworkPlugin));
    let material = app.world().resource::<AssetServer>().load(std::path::PathBuf::from(name));
    app.insert_resource(Shown(material)).add_systems(Startup, spawn).add_systems(Update, adjust).run();
    Ok(())
}

fn spawn(mut commands: Commands, shown: Res<Shown>, mut meshes: ResMut<Assets<Mesh>>) {
    // Bevy's sphere has its poles on z, and one tile around.
    let mut sphere =
        Sphere::new(1.0).mesh().uv(96, 48).rotated_by(Quat::from_rotation_x(-90_f32.to_radians()));
    if let Some(bevy::mesh::VertexAttributeValues::Float32x2(uvs)) =
        sphere.attribute_mut(Mesh::ATTRIBUTE_UV_0)
    {
        uvs.iter_mut().for_each(|uv| *uv = [3.0 * uv[0], 1.5 * uv[1]]);
    }
    let cube =
        Transform::from_xyz(1.3, 0.0, 0.0).with_rotation(Quat::from_euler(EulerRot::XYZ, 0.3, -0.7, 0.0));
    for (mesh, place) in
        [(sphere, Transform::from_xyz(-1.3, 0.0, 0.0)), (Cuboid::from_length(1.4).into(), cube)]
    {
        commands.spawn((Mesh3d(meshes.add(mesh)), MeshMaterial3d(shown.0.clone()), place));
    }
    commands.spawn((
        DirectionalLight { illuminance: 3000.0, shadow_maps_enabled: true, ..default() },
        Transform::from_xyz(-3.0, 3.0, 4.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.spawn((
        Camera3d::default(),
        Tonemapping::KhronosPbrNeutral,
        AmbientLight { brightness: 400.0, ..default() },
        Transform::from_xyz(0.0, 0.0, 4.6),
    ));
}

fn adjust(
    keys: Res<ButtonInput<KeyCode>>,
    shown: Res<Shown>,
    mut materials: ResMut<Assets<VeinworkMaterial>>,
) -> Result {
    let steps =
        f64::from(keys.just_pressed(KeyCode::ArrowUp)) - f64::from(keys.just_pressed(KeyCode::ArrowDown));
    let Some(mut material) = materials.get_mut(&shown.0).filter(|_| steps != 0.0) else { return Ok(()) };
    let first =
        material.parameters().iter().find(|parameter| matches!(parameter.value, Value::Float(_))).cloned();
    if let Some(parameter) = first {
        let Pair(low, high) =
            parameter.declaration.soft.or(parameter.declaration.range).unwrap_or(Pair(0.0, 1.0));
        let value =
            (f64::from(parameter.value.components()[0]) + steps * (high - low) / 10.0).clamp(low, high);
        material.set(&parameter.name, value)?;
        info!("{} = {value:.3}", parameter.name);
    }
    Ok(())
}
