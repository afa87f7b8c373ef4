//! Lists the gallery, so that adding a material needs no Rust.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=materials");
    let mut paths = fs::read_dir("materials")?
        .map(|entry| entry?.path().canonicalize())
        .collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "ron"));
    paths.sort();
    let entries = paths
        .iter()
        .map(|path| format!("({:?}, include_str!({path:?})),", path.file_stem().unwrap_or_default()));
    let out = env::var("OUT_DIR").expect("set by cargo");
    fs::write(Path::new(&out).join("gallery.rs"), format!("[{}]", entries.collect::<String>()))
}
