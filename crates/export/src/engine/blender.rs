//! A script that builds the material in Blender.

use serde_json::{Map, Value, json};
use veinwork_codegen::Channel;

use super::{Finished, short};

pub fn script(set: &Finished) -> String {
    let files = Channel::ALL.iter().filter_map(|channel| Some((channel.name(), set.file(channel.name())?)));
    let files: Map<_, _> = files.map(|(channel, file)| (channel.to_owned(), Value::from(file))).collect();
    // JSON that holds only strings and numbers is also Python.
    let settings = json!({
        "name": set.stem,
        "maps": files,
        "has_alpha": u8::from(set.has_alpha()),
        "emission_strength": short(set.emission_strength),
        "displacement": short(set.depth * set.tile_size[0]),
    });
    include_str!("blender.py").replacen("= {}\n", &format!("= {settings:#}\n"), 1)
}
