//! `veinwork preview`.

use std::fs;
use std::process::Command;

use image::RgbaImage;

/// Black, and glowing as brightly as the time is late.
const CLOCK: &str = r##"(version: 1, nodes: {
    "now": (kind: "time"),
    "out": (kind: "output", values: {"base_color": "#000000", "metallic": 1}, links: {"emission": "now.time"}),
})"##;

/// The picture, or the exit status and the message.
fn preview(options: &str) -> Result<RgbaImage, (i32, String)> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("clock.ron"), CLOCK).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_veinwork"))
        .current_dir(&folder)
        .args("preview clock.ron -o shots/clock.png --size 48x32".split(' ').chain(options.split(' ')))
        .output()
        .unwrap();
    let written = folder.path().join("shots/clock.png");
    assert_eq!(written.exists(), output.status.success());
    match output.status.code().unwrap() {
        0 => Ok(image::open(written).unwrap().into_rgba8()),
        status => Err((status, String::from_utf8(output.stderr).unwrap())),
    }
}

#[test]
fn time_exposure_and_background_reach_the_picture() {
    let picture =
        preview("--time 2 --exposure -2 --no-tone-map --environment night --background #204080").unwrap();
    assert_eq!(picture.dimensions(), (48, 32));
    assert_eq!(picture[(0, 0)].0, [0x20, 0x40, 0x80, 255]);
    // Linear 0.5 is 187.5 in sRGB.
    assert!((187..=188).contains(&picture[(24, 16)][0]), "{:?}", picture[(24, 16)]);
}

#[test]
fn the_mesh_the_camera_and_overrides_reach_the_picture() {
    let picture = preview("--mesh plane --zoom 0.5 --set out.opacity=0.2 --background transparent").unwrap();
    // The plane is then 13.4 pixels wide, and a ball would miss its corner.
    assert_eq!([(24, 16), (29, 21), (32, 16)].map(|at| picture[at][3]), [51, 51, 0]);
}

#[test]
fn mistakes_are_explained_and_write_nothing() {
    for (options, expected_status, words) in [
        ("--mesh ball", 2, "expected sphere, cube, plane, cylinder, or a .gltf or .glb file"),
        ("--pitch 120", 2, "pitch is 120, but must be from -90 to 90"),
        ("--background red", 2, "#rrggbb"),
        ("--mesh gone.glb", 1, "cannot use the mesh gone.glb"),
        (
            "--environment clock.ron",
            1,
            "cannot use the environment clock.ron: it is not a PNG, JPEG, EXR or HDR",
        ),
    ] {
        let (status, message) = preview(options).unwrap_err();
        assert!(status == expected_status && message.contains(words), "{options}: {status}, {message}");
    }
}
