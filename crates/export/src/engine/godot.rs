//! A Godot 4 material resource.

use super::Finished;

/// `BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS`, which still casts shadows.
const TRANSPARENCY: u32 = 4;

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

pub fn resource(set: &Finished) -> String {
    let mut textures = String::new();
    let mut properties = format!("resource_name = {}\n", quoted(&set.stem));
    if set.has_alpha() {
        properties += &format!("transparency = {TRANSPARENCY}\n");
    }
    let emission =
        format!("emission_enabled = true\nemission_energy_multiplier = {:?}\n", set.emission_strength);
    // Godot's parallax scale is in hundredths of a tile.
    let height = format!(
        "heightmap_enabled = {}\nheightmap_scale = {:?}\nheightmap_deep_parallax = true\n",
        // Parallax would slide across the seams of a mesh's own layout.
        set.mesh.is_none(),
        100.0 * set.depth
    );
    let slots = [
        ("albedo", "base_color", ""),
        ("orm", "occlusion, roughness, metallic", "ao_enabled = true\n"),
        ("normal", "normal", "normal_enabled = true\n"),
        ("emission", "emission", &emission),
        ("heightmap", "height", &height),
    ];
    for (slot, parts, settings) in slots {
        let Some(file) = set.file(parts) else { continue };
        // A relative path lets the folder go anywhere in a project.
        let path = quoted(&format!("./{file}"));
        textures += &format!("[ext_resource type=\"Texture2D\" path={path} id=\"{slot}\"]\n");
        properties += &format!("{settings}{slot}_texture = ExtResource(\"{slot}\")\n");
    }
    format!("[gd_resource type=\"ORMMaterial3D\" format=3]\n\n{textures}\n[resource]\n{properties}")
}
