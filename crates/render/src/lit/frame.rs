//! The uniform block that every pass of a picture shares.

use glam::{Mat4, Quat, Vec3};

use super::environment::KeyLight;
use super::mesh::GpuMesh;
use super::{Background, LitSettings};

/// Mirrors `Frame` in `shaders/frame.wgsl`, which describes the fields.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Frame {
    clip_from_world: Mat4,
    world_from_clip: Mat4,
    pub shadow_from_world: Mat4,
    eye: Vec3,
    pub tiles: f32,
    key_direction: Vec3,
    key_radius: f32,
    key_irradiance: Vec3,
    environment_turn: f32,
    background_color: [f32; 3],
    background: u32,
    pub displacement: f32,
    vertex_spacing: f32,
    exposure: f32,
    floor_level: f32,
    index_count: u32,
    supersampling: u32,
    tone_mapped: u32,
    bloom: f32,
    pub tile_aspect: f32,
    padding: [f32; 3],
}

impl Frame {
    pub fn new(
        settings: &LitSettings,
        size: [u32; 2],
        supersampling: u32,
        mesh: &GpuMesh,
        key: &KeyLight,
    ) -> Self {
        let clip_from_world = settings.camera.clip_from_world(size);
        let turn = settings.environment_degrees.rem_euclid(360.0);
        let key_direction = Quat::from_rotation_y(turn.to_radians()) * key.direction;
        // The margin holds the displaced surface.
        let reach = mesh.radius * 1.25;
        let shadow_from_world =
            Mat4::orthographic_rh(-reach, reach, -reach, reach, -2.0 * reach, 2.0 * reach)
                * Mat4::look_to_rh(Vec3::ZERO, -key_direction, key_direction.any_orthonormal_vector());
        let (background, background_color) = match settings.background {
            Background::Backdrop => (0, [0.0; 3]),
            Background::Environment => (1, [0.0; 3]),
            Background::Color(color) => (2, color),
            Background::Transparent => (3, [0.0; 3]),
        };
        Self {
            clip_from_world,
            world_from_clip: clip_from_world.as_dmat4().inverse().as_mat4(),
            shadow_from_world,
            eye: settings.camera.eye(),
            tiles: mesh.seamless_tiles(settings.tiles),
            key_direction,
            key_radius: key.radius,
            key_irradiance: key.irradiance,
            environment_turn: turn / 360.0,
            background_color,
            background,
            displacement: settings.displacement,
            vertex_spacing: mesh.spacing,
            exposure: settings.exposure.exp2(),
            floor_level: mesh.floor_level,
            index_count: mesh.index_count,
            supersampling,
            tone_mapped: settings.tone_mapped.into(),
            bloom: settings.bloom,
            tile_aspect: settings.tile_aspect,
            padding: [0.0; 3],
        }
    }
}
