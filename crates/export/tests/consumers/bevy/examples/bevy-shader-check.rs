//! Composes exported shaders with Bevy's own, as Bevy does, and has Bevy's naga validate them.
//!
//! Usage: `bevy-shader-check SHADER FOLDER…`, where the folders hold Bevy's sources.

use std::collections::HashMap;
use std::path::PathBuf;

use naga_oil::compose::{
    ComposableModuleDescriptor, Composer, NagaModuleDescriptor, ShaderDefValue, get_preprocessor_data,
};

/// What Bevy defines for every mesh pipeline.
const NUMBERS: [(&str, u32); 8] = [
    ("MATERIAL_BIND_GROUP", 3),
    ("MAX_DIRECTIONAL_LIGHTS", 10),
    ("MAX_CASCADES_PER_LIGHT", 4),
    ("MAX_RECT_LIGHTS", 8),
    ("AVAILABLE_STORAGE_BUFFER_BINDINGS", 8),
    ("SCREEN_SPACE_SPECULAR_TRANSMISSION_BLUR_TAPS", 8),
    ("TONEMAPPING_LUT_TEXTURE_BINDING_INDEX", 26),
    ("TONEMAPPING_LUT_SAMPLER_BINDING_INDEX", 27),
];
const FLAGS: [&str; 8] = [
    "MESH_PIPELINE",
    "VERTEX_OUTPUT_INSTANCE_INDEX",
    "VERTEX_POSITIONS",
    "VERTEX_NORMALS",
    "VERTEX_UVS",
    "VERTEX_UVS_A",
    "SHADOW_FILTER_METHOD_GAUSSIAN",
    "DISTANCE_FOG",
];

/// The text of each importable module, by its path.
fn modules(mut pending: Vec<PathBuf>) -> HashMap<String, String> {
    let mut modules = HashMap::new();
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "wgsl") {
            let source = std::fs::read_to_string(path).unwrap();
            modules.extend(get_preprocessor_data(&source).0.map(|name| (name, source.clone())));
        }
    }
    modules
}

/// Adds what a source imports. A module that is absent matters only if the shader reaches it.
fn add_imports(composer: &mut Composer, modules: &HashMap<String, String>, source: &str) {
    for import in get_preprocessor_data(source).1 {
        let Some(source) = modules.get(&import.import) else { continue };
        if !composer.contains_module(&import.import) {
            add_imports(composer, modules, source);
            let module =
                ComposableModuleDescriptor { source, file_path: &import.import, ..Default::default() };
            if let Err(error) = composer.add_composable_module(module).map(drop) {
                panic!("{}", error.emit_to_string(composer));
            }
        }
    }
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let file_path = &arguments.next().expect("a shader");
    let source = &std::fs::read_to_string(file_path).unwrap();
    let mut composer = Composer::default();
    add_imports(&mut composer, &modules(arguments.map(PathBuf::from).collect()), source);
    for extra in [&[][..], &["VERTEX_TANGENTS", "VERTEX_COLORS"]] {
        let numbers = NUMBERS.map(|(name, number)| (name.to_owned(), ShaderDefValue::UInt(number)));
        let flags = FLAGS.iter().chain(extra).map(|&name| (name.to_owned(), ShaderDefValue::Bool(true)));
        let shader_defs = flags.chain(numbers).collect();
        match composer.make_naga_module(NagaModuleDescriptor {
            source,
            file_path,
            shader_defs,
            ..Default::default()
        }) {
            Ok(module) => println!("{}", module.entry_points[0].name),
            Err(error) => panic!("{}", error.emit_to_string(&composer)),
        }
    }
}
