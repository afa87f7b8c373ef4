//! The time from starting a process until the 2D view's first picture, its sharp one and all views are drawn.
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
use crate::{medians, milliseconds, print_row};

/// Holds the material for a process that is being timed.
pub const MATERIAL: &str = "VEINWORK_BENCH_START";

/// Prints a line for each picture that the 2D view draws, and one more when every view is finished.
pub fn be_timed(material: &str) {
    let document = Document::from_ron(material).unwrap();
    let device = open_device();
    let mut window = Window::new(document, &device);
    let mut shown = None;
    while shown.is_none() || window.app.is_busy() {
        window.run_until(|app| app.flat_picture() != shown || shown.is_some() && !app.is_busy());
        if std::mem::replace(&mut shown, window.app.flat_picture()) != shown {
            println!("picture");
        }
    }
    window.frame(Vec::new());
    window.wait_until_drawn();
    println!("finished");
}

fn time(material: &str, cache: &Path) -> [Duration; 3] {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(MATERIAL, material).stdout(Stdio::piped());
    command.env("MESA_SHADER_CACHE_DIR", cache).env_remove("MESA_SHADER_CACHE_DISABLE");
    command.env("__GL_SHADER_DISK_CACHE_PATH", cache).env_remove("__GL_SHADER_DISK_CACHE");
    let started = Instant::now();
    let mut process = command.spawn().unwrap();
    let lines = BufReader::new(process.stdout.take().unwrap()).lines();
    let times: Vec<_> = lines.map(|_| started.elapsed()).collect();
    assert!(process.wait().unwrap().success());
    [0, times.len() - 2, times.len() - 1].map(|line| times[line])
}

pub fn run(others: &[&(&str, &str)], gallery: &[&(&str, &str)]) {
    let titles = ["cold: 2D", "sharp", "all views", "warm: 2D", "sharp", "all views"];
    print_row("from the start", titles.map(str::to_owned));
    let row = |(name, material): &&(&str, &str)| {
        let cache = TempDir::new().unwrap();
        let [[a, b, c], [d, e, f]] = [(); 2].map(|()| time(material, cache.path()));
        print_row(&format!("  {name}"), [a, b, c, d, e, f].map(milliseconds));
        [a, b, c, d, e, f]
    };
    others.iter().for_each(|material| _ = row(material));
    let rows: Vec<_> = gallery.iter().map(row).collect();
    if !rows.is_empty() {
        print_row("  gallery median", medians(&rows).map(milliseconds));
    }
}
