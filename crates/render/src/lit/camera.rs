//! The orbit camera.

use glam::{Mat4, Quat, Vec3};

/// Half the field of view across the picture's shorter side: about an 85 mm lens.
const HALF_VIEW_DEGREES: f32 = 12.0;
/// At zoom 1 this frames the unit sphere with room for its relief.
const DISTANCE: f32 = 5.6;
/// How far from the origin anything displaced is still drawn.
const SCENE_RADIUS: f32 = 3.0;

/// A camera that circles a point. The object is at the origin, about 2 across, with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// 0 is in front of the object, and 90 is to its right.
    pub yaw_degrees: f32,
    /// From -90 (below) to 90 (above).
    pub pitch_degrees: f32,
    /// Magnification: 1 fits the object.
    pub zoom: f32,
    /// The point in the middle of the picture.
    pub target: [f32; 3],
}

impl Camera {
    /// The least `zoom`.
    pub const MIN_ZOOM: f32 = 0.1;
    /// The greatest `zoom`.
    pub const MAX_ZOOM: f32 = 50.0;

    /// Fits the whole object, seen from this direction.
    pub fn looking_from(yaw_degrees: f32, pitch_degrees: f32) -> Self {
        Self { yaw_degrees, pitch_degrees, zoom: 1.0, target: [0.0; 3] }
    }

    /// Turns the object with a drag, given in picture heights with y down.
    pub fn orbit(&mut self, [x, y]: [f32; 2]) {
        self.yaw_degrees = (self.yaw_degrees - 180.0 * x + 180.0).rem_euclid(360.0) - 180.0;
        self.pitch_degrees = (self.pitch_degrees + 180.0 * y).clamp(-90.0, 90.0);
    }

    /// Slides the object with a drag, given in picture heights with y down.
    pub fn pan(&mut self, [x, y]: [f32; 2]) {
        let step = self.rotation() * Vec3::new(-x, y, 0.0) * 2.0 * DISTANCE * self.half_view_slope();
        self.target = (Vec3::from(self.target) + step).clamp_length_max(1.5).into();
    }

    /// Multiplies the zoom, within its limits.
    pub fn magnify(&mut self, factor: f32) {
        self.zoom = (self.zoom * factor).clamp(Self::MIN_ZOOM, Self::MAX_ZOOM);
    }

    pub(super) fn eye(&self) -> Vec3 {
        Vec3::from(self.target) + self.rotation() * Vec3::Z * DISTANCE
    }

    /// Zooming narrows the lens and leaves the eye in place, so it never enters the object.
    pub(super) fn clip_from_world(&self, [width, height]: [u32; 2]) -> Mat4 {
        let aspect = width as f32 / height as f32;
        let vertical_view = 2.0 * (self.half_view_slope() / aspect.min(1.0)).atan();
        let reach = SCENE_RADIUS + Vec3::from(self.target).length();
        let near = (DISTANCE - reach).max(0.1);
        Mat4::perspective_rh(vertical_view, aspect, near, DISTANCE + reach)
            * Mat4::from_rotation_translation(self.rotation(), self.eye()).inverse()
    }

    fn half_view_slope(&self) -> f32 {
        HALF_VIEW_DEGREES.to_radians().tan() / self.zoom
    }

    fn rotation(&self) -> Quat {
        facing_from(self.yaw_degrees, self.pitch_degrees)
    }
}

/// Turns +z to point at this azimuth and elevation.
pub(super) fn facing_from(azimuth_degrees: f32, elevation_degrees: f32) -> Quat {
    Quat::from_rotation_y(azimuth_degrees.to_radians())
        * Quat::from_rotation_x(-elevation_degrees.to_radians())
}
