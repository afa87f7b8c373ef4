//! The finished materials that come with Veinwork.

/// The name and the RON text of each, sorted by name.
pub const MATERIALS: &[(&str, &str)] = &include!(concat!(env!("OUT_DIR"), "/gallery.rs"));

/// The RON text of the material with this name.
pub fn get(name: &str) -> Option<&'static str> {
    MATERIALS.iter().find(|material| material.0 == name).map(|material| material.1)
}
