//! Says what a file is, once it has failed to load as a material.

use std::path::Path;

use super::Outline;
use crate::Diagnostic;

const REBUILD: &str = "Veinwork cannot open other tools' graphs; rebuild it from nodes, or read its baked maps with `image` nodes";
const AS_IMAGE: &str = "to use it in a material, give its path to an `image` node";

/// What it is, how its name may end, top-level keys that give it away, and what to do.
const KNOWN: &[(&str, &[&str], &[&str], &str)] = &[
    ("a Material Maker file", &[".ptex", ".mmg", ".mmpp"], &["connections"], REBUILD),
    ("a MaterialX file", &[".mtlx"], &[], REBUILD),
    ("a Blender file", &[".blend", ".blend1"], &[], REBUILD),
    ("a Substance file", &[".sbs", ".sbsar", ".spp"], &[], REBUILD),
    ("a Godot resource", &[".tres", ".tscn", ".gdshader"], &[], REBUILD),
    ("a Unity asset", &[".mat", ".shadergraph"], &[], REBUILD),
    ("an Unreal asset", &[".uasset"], &[], REBUILD),
    (
        "a Bevy scene",
        &[".scn", ".scn.ron"],
        &["entities"],
        "give a material, which has `version` and `nodes`",
    ),
    ("a glTF scene", &[".gltf", ".glb"], &["asset"], "to see a material on it, give it as --mesh"),
    ("an image", &[".png", ".jpg", ".jpeg", ".exr", ".hdr", ".tga", ".tif", ".tiff", ".webp"], &[], AS_IMAGE),
    ("a node's declaration", &[], &["inputs", "wgsl"], "give its folder as --library"),
    ("an engine's preset", &[], &["maps"], "give it as the --target of a bake"),
];

/// A better error than `error`, if the file is evidently something else.
pub fn explain(path: &Path, outline: Option<&Outline<'_>>, error: Diagnostic) -> Diagnostic {
    let has = |key: &&str| outline.is_some_and(|outline| outline.top(key).is_some());
    if has(&"version") && has(&"nodes") {
        return error;
    }
    let name = path.to_string_lossy().to_lowercase();
    let known = KNOWN
        .iter()
        .find(|(_, ends, keys, _)| ends.iter().any(|end| name.ends_with(end)) || keys.iter().any(has));
    if let Some((what, .., help)) = known {
        return Diagnostic::error(format!("this is {what}, not a Veinwork material"))
            .help(*help)
            .in_file(path, None);
    }
    let Some(outline) = outline else { return error };
    let is_cut_short = outline.unclosed().is_some() && matches!(outline.first_token(), Some("(" | "{"));
    if has(&"version") || is_cut_short || outline.first_token().is_none() {
        return error;
    }
    Diagnostic::error("this is not a Veinwork material: it has no `version`")
        .help("a material is UTF-8 text such as (version: 1, nodes: {})")
        .in_file(path, None)
}
