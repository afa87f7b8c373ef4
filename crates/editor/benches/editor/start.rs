//! The time from starting a process until frames with the 2D view's first and sharp pictures have been drawn.
//!
//! The process does all that the editor does but open a window: the devices, the library, the fonts,
//! the material, and every view of the default layout. "Cold" gives the driver an empty shader cache,
//! and "warm" what the cold run left in it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use veinwork_graph::Document;

use crate::window::{Window, open_device};
use crate::{median, milliseconds};

/// Holds the material for a process that is being timed.
pub const MATERIAL: &str = "VEINWORK_BENCH_START";

/// Prints a line at each of the two moments.
pub fn be_timed(material: &str) {
    let document = Document::from_ron(material).unwrap();
    let device = open_device();
    let mut window = Window::new(document, &device);
    window.run_until(|app| app.flat_picture().is_some());
    println!("first");
    let draft = window.app.flat_picture();
    window.run_until(|app| app.flat_picture() != draft);
    println!("sharp");
}

fn time(material: &str, cache: &Path) -> [Duration; 2] {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(MATERIAL, material).stdout(Stdio::piped());
    command.env("MESA_SHADER_CACHE_DIR", cache).env_remove("MESA_SHADER_CACHE_DISABLE");
    command.env("__GL_SHADER_DISK_CACHE_PATH", cache).env_remove("__GL_SHADER_DISK_CACHE");
    let started = Instant::now();
    let mut process = command.spawn().unwrap();
    let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
    let times = [(); 2].map(|()| lines.next().map(|_| started.elapsed()).expect("a picture arrives"));
    process.wait().unwrap();
    times
}

pub fn run(others: &[&(&str, &str)], gallery: &[&(&str, &str)]) {
    let print = |name: &str, [a, b, c, d]: [String; 4]| println!("{name:<24}{a:>14}{b:>14}{c:>14}{d:>14}");
    print(
        "start to 2D picture",
        ["cold, first", "cold, sharp", "warm, first", "warm, sharp"].map(str::to_owned),
    );
    let row = |(name, material): &&(&str, &str)| {
        let cache = TempDir::new().unwrap();
        let [[a, b], [c, d]] = [(); 2].map(|()| time(material, cache.path()));
        print(&format!("  {name}"), [a, b, c, d].map(milliseconds));
        [a, b, c, d]
    };
    others.iter().for_each(|material| _ = row(material));
    let rows: Vec<_> = gallery.iter().map(row).collect();
    if !rows.is_empty() {
        print(
            "  gallery median",
            [0, 1, 2, 3].map(|at| milliseconds(median(rows.iter().map(|row| row[at])))),
        );
    }
}
