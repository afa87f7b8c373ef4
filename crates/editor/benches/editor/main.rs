//! How quickly the whole editor responds, with no display: `cargo bench -p veinwork-editor [-- NAME…]`.
//!
//! A name is a table (`canvas`, `edits`, `start`, or `huge`, which only runs if named) or a material to
//! limit the tables to. With none, everything runs.

mod canvas;
mod edits;
mod start;
mod window;

use std::time::Duration;

use veinwork_export::gallery::MATERIALS;

const TABLES: [&str; 4] = ["canvas", "huge", "edits", "start"];
/// What File › New gives, and a small material.
const SMALL: [(&str, &str); 2] = [
    ("new", r#"(version: 1, nodes: {"output": (kind: "output")})"#),
    ("mud", include_str!("../../../../benches/graphs/mud.ron")),
];

fn median(times: impl IntoIterator<Item = Duration>) -> Duration {
    let mut times: Vec<_> = times.into_iter().collect();
    times.sort();
    times[times.len() / 2]
}

fn medians<const N: usize>(rows: &[[Duration; N]]) -> [Duration; N] {
    std::array::from_fn(|column| median(rows.iter().map(|row| row[column])))
}

fn print_row<const N: usize>(name: &str, cells: [String; N]) {
    println!("{name:<24}{}", cells.map(|cell| format!("{cell:>16}")).concat());
}

fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1e3)
}

fn main() {
    if let Ok(material) = std::env::var(start::MATERIAL) {
        return start::be_timed(&material);
    }
    let names = std::env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let (tables, materials): (Vec<_>, Vec<_>) = names.partition(|name| TABLES.contains(&name.as_str()));
    let wanted = |table: &str| tables.iter().any(|own| own == table) || tables.is_empty() && table != "huge";
    let chosen = |all: &'static [(&str, &str)]| -> Vec<_> {
        all.iter()
            .filter(|(name, _)| materials.is_empty() || materials.iter().any(|own| own == name))
            .collect()
    };
    let (device, gallery) = (window::open_device(), chosen(MATERIALS));
    println!("{}", device.adapter.get_info().name);
    if wanted("canvas") {
        canvas::run(20, 25, &device);
    }
    if wanted("huge") {
        canvas::run(50, 100, &device);
    }
    if wanted("edits") && !gallery.is_empty() {
        edits::run(&gallery, &device);
    }
    if wanted("start") {
        start::run(&chosen(&SMALL), &gallery);
    }
}
