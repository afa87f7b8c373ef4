//! Lists the files under `nodes/`, so that adding a kind needs no Rust.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=nodes");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR").expect("set by cargo")).join("nodes");
    let mut files = Vec::new();
    for folder in fs::read_dir(root)? {
        let folder = folder?.path();
        if !folder.is_dir() {
            continue;
        }
        for file in fs::read_dir(folder)? {
            files.push(file?.path());
        }
    }
    files.sort_by_key(|path| path.file_stem().map(ToOwned::to_owned));

    let (mut kinds, mut helpers) = (String::new(), String::new());
    for path in files {
        let name = path.file_stem().unwrap_or_default();
        let code = path.with_extension("wgsl");
        let written = if path.parent().is_some_and(|folder| folder.ends_with("lib")) {
            writeln!(helpers, "({name:?}, include_str!({path:?})),")
        } else if path.extension().is_some_and(|extension| extension == "ron") {
            let code = if code.exists() { format!("include_str!({code:?})") } else { "\"\"".to_owned() };
            writeln!(kinds, "({name:?}, include_str!({path:?}), {code}),")
        } else {
            Ok(())
        };
        written.map_err(io::Error::other)?;
    }
    let out = PathBuf::from(env::var("OUT_DIR").expect("set by cargo"));
    fs::write(out.join("kinds.rs"), format!("[{kinds}]"))?;
    fs::write(out.join("helpers.rs"), format!("[{helpers}]"))
}
