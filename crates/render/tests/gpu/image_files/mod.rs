//! Images as other programs write them. `make.py` wrote the samples.

use std::fs;
use std::path::{Path, PathBuf};

use veinwork_graph::{Node, Space};
use veinwork_render::{check_images, read_image};

use crate::support::{Probe, assert_close, document, graph};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/gpu/image_files/samples").join(name)
}

/// The RGBA of each quadrant of a picture, from 0 to 255.
fn picture(name: &str) -> [[f32; 4]; 4] {
    let colors = [[200.0, 40.0, 30.0], [20.0, 180.0, 60.0], [30.0, 60.0, 220.0], [128.0; 3]];
    let (greys, fading) = ([0.0, 85.0, 170.0, 255.0].map(|grey| [grey; 3]), [255.0, 170.0, 85.0, 0.0]);
    let (rgb, alpha) = match name {
        "color" => (colors, [255.0; 4]),
        "alpha" => (colors, fading),
        "keyed" => (colors, [255.0, 255.0, 255.0, 0.0]),
        "grey" => (greys, [255.0; 4]),
        "greyalpha" => (greys, fading),
        "mask" => ([0.0, 255.0, 255.0, 0.0].map(|grey| [grey; 3]), [255.0; 4]),
        "fine" => ([1.0, 12345.0, 40000.0, 65534.0].map(|grey| [grey / 257.0; 3]), [255.0; 4]),
        _ => panic!("no picture is called {name}"),
    };
    std::array::from_fn(|at| [rgb[at][0], rgb[at][1], rgb[at][2], alpha[at]])
}

fn image_node(path: &Path, content: &str) -> veinwork_graph::Document {
    let node = Node::new("image").with("path", path.to_str().unwrap()).with("content", content);
    document(Space::Tile, [("i", node)])
}

fn problems(path: &Path, content: &str) -> String {
    check_images(&graph(&image_node(path, content))).iter().map(ToString::to_string).collect()
}

#[test]
fn every_form_of_a_picture_reads_the_same() {
    let paths: Vec<_> = fs::read_dir(sample("")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() > 30);
    for path in paths {
        let name = path.file_name().unwrap().to_str().unwrap();
        let image = read_image(&path).unwrap().into_rgba32f();
        assert_eq!(image.dimensions(), (48, 32), "{name}");
        let tolerance = match fs::read(&path).unwrap()[0] {
            0x89 => 1e-4,
            // Half floats.
            0x76 => 0.1,
            _ => 3.0,
        };
        let found =
            [(8, 8), (40, 8), (8, 24), (40, 24)].map(|(x, y)| image[(x, y)].0.map(|unit| 255.0 * unit));
        let expected = picture(name.split('_').next().unwrap());
        let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
        assert!(pairs.all(|(found, expected)| (found - expected).abs() <= tolerance), "{name}: {found:?}");
    }
}

#[test]
fn float_files_are_not_decoded_from_srgb() {
    let mut probe = Probe::new();
    for name in ["color_radiance.hdr", "color_half_piz.EXR"] {
        let [found] = probe.at(&image_node(&sample(name), "color"), ["i.color"], &[[0.75, 0.75, 0.0]], 0.0);
        assert_close(&found[0], &[0.5, 0.5, 0.5, 1.0], 0.01);
    }
}

#[test]
fn a_profile_that_would_change_a_colour_image_gets_a_warning() {
    assert!(
        problems(&sample("color_wide_profile.jpg"), "color")
            .contains("warning: node `i`: the image's colour profile")
    );
    assert_eq!(problems(&sample("color_wide_profile.jpg"), "data"), "");
    assert_eq!(problems(&sample("color_srgb_profile.png"), "color"), "");
}

#[test]
fn an_image_that_is_cut_short_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "color_plain.png",
        "color_full_chroma.jpeg",
        "color_progressive.jpg",
        "color_radiance.hdr",
        "alpha_half_zip.exr",
    ] {
        let (path, bytes) = (folder.path().join(name), fs::read(sample(name)).unwrap());
        // The last bytes of a PNG or a JPEG hold no pixels.
        for end in 12..bytes.len() - 24 {
            fs::write(&path, &bytes[..end]).unwrap();
            let found = read_image(&path).map(drop).map_err(|error| error.to_string());
            assert!(
                found.as_ref().is_err_and(|error| error.contains("cut short")),
                "{name} cut at {end}: {found:?}"
            );
        }
    }
}

#[test]
fn what_is_not_a_usable_image_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name)
    };
    let read = |name| fs::read(sample(name)).unwrap();
    let jpeg_claiming = |side: u16| {
        let mut bytes = read("color_full_chroma.jpeg");
        let frame = bytes.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
        bytes[frame + 5..frame + 9].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
        bytes
    };
    write("Rock é.PNG", &read("color_plain.png"));
    let mut cases = vec![
        (folder.path().join("rock é.png"), "there is no such file; did you mean `Rock é.PNG`?"),
        (folder.path().join("maps/rock.png"), "there is no such file; a path is relative to the material"),
        (folder.path().to_owned(), "it is a folder"),
        (write("empty.png", b""), "the file is empty"),
        (write("page.png", b"<!doctype html>"), "it is not a PNG, JPEG, EXR or HDR image"),
        (write("web.png", b"RIFF\x24\0\0\0WEBPVP8 "), "it is in the WebP format; save it as PNG"),
        (write("floats.png", &read("alpha_half_zip.exr")), "its name must end in .exr or .hdr"),
        (write("bytes.exr", &read("color_plain.png")), "it is really a PNG or a JPEG"),
        (
            write("vast.jpg", &jpeg_claiming(16_385)),
            "it is 16385×16385 pixels, and each side must be from 1 to 16384",
        ),
        (write("lying.hdr", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16384 +X 16384\n"), "cut short"),
        (write("vast.hdr", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 99999\n"), "it is 99999×1 pixels"),
    ];
    cases.extend(cfg!(unix).then(|| ("/dev/zero".into(), "a device or a pipe")));
    for (path, expected) in cases {
        let found = problems(&path, "color");
        assert!(found.contains(expected), "{} gave {found:?}", path.display());
    }
}
