//! The user's own meshes and panoramas.

use std::f32::consts::PI;
use std::fs;
use std::path::{Path, PathBuf};

use glam::Vec3;
use image::{Rgb, Rgb32FImage};
use serde_json::{Value, json};
use veinwork_render::lit::{Camera, load_unwrapped};

use super::geometry::hole;
use super::shading::mound;
use super::*;

/// Writes quads, each as its corners from the top left going anticlockwise, with a whole tile on each.
fn write_gltf(folder: &Path, quads: &[[Vec3; 4]], edit: impl Fn(&mut Value)) -> PathBuf {
    let count = 4 * quads.len();
    let uvs = [[0.0f32, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]].repeat(quads.len());
    let indices: Vec<u32> =
        (0..quads.len() as u32).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|at| 4 * quad + at)).collect();
    let bytes =
        [bytemuck::cast_slice::<_, u8>(quads), bytemuck::cast_slice(&uvs), bytemuck::cast_slice(&indices)]
            .concat();
    let mut file = json!({
        "asset": {"version": "2.0"},
        "extensionsRequired": ["KHR_texture_basisu"],
        "scenes": [{"nodes": [0]}],
        "nodes": [{"children": [1], "translation": [40, 0, 7]}, {"mesh": 0, "scale": [25, 25, 25]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2}]}],
        "buffers": [{"uri": "mesh.bin", "byteLength": bytes.len()}],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": count, "min": [-1, -1, -1], "max": [1, 1, 1]},
            {"bufferView": 0, "byteOffset": 12 * count, "componentType": 5126, "type": "VEC2", "count": count},
            {"bufferView": 0, "byteOffset": 20 * count, "componentType": 5125, "type": "SCALAR", "count": indices.len()},
        ],
    });
    edit(&mut file);
    fs::write(folder.join("mesh.bin"), bytes).unwrap();
    let path = folder.join("mesh.gltf");
    fs::write(&path, file.to_string()).unwrap();
    path
}

/// A face of the cube from -1 to 1.
fn face(right: Vec3, up: Vec3) -> [Vec3; 4] {
    [up - right, -up - right, right - up, right + up].map(|corner| corner + right.cross(up))
}

fn with_mesh(path: PathBuf, scenery: Scenery) -> LitSettings {
    LitSettings { mesh: MeshSource::File(path), ..plain(Shape::Plane, scenery) }
}

#[test]
fn a_gltf_mesh_is_fitted_and_wears_the_material_by_its_uvs() {
    let folder = tempfile::tempdir().unwrap();
    let settings = with_mesh(write_gltf(folder.path(), &[face(Vec3::X, Vec3::Y)], |_| ()), Scenery::Night);
    let mut stage = Stage::new();
    let picture = stage.draw(&settings, |x, y| glowing([x, y, 0.0]));
    let [x, y, _] = light_on_plane(&picture, 0.8, 0.3);
    assert_near(x, 0.8, 0.025);
    assert_near(y, 0.3, 0.025);
    // A square in the unit circle has half the area of the built-in plane.
    let plane = stage.draw(&plain(Shape::Plane, Scenery::Night), |_, _| GREY);
    assert_near(coverage(&picture) / coverage(&plane), 0.5, 0.02);
}

#[test]
fn a_bump_on_a_mirrored_gltf_mesh_still_faces_the_light() {
    let folder = tempfile::tempdir().unwrap();
    for scale in [[1, 1, 1], [-1, 1, 1], [1, -1, 1]] {
        let path = write_gltf(folder.path(), &[face(Vec3::X, Vec3::Y)], |file| {
            file["nodes"][1]["scale"] = json!(scale)
        });
        let picture = Stage::new().draw(&with_mesh(path, Scenery::Daylight), mound);
        let at = |u, v| light_on_plane(&picture, u, v)[0];
        assert!(at(0.4, 0.5) > 1.5 * at(0.6, 0.5) && at(0.5, 0.4) > 1.5 * at(0.5, 0.6), "{scale:?}");
    }
}

#[test]
fn a_coarse_gltf_mesh_is_divided_and_displaced_without_cracks() {
    let folder = tempfile::tempdir().unwrap();
    let mut stage = Stage::new();
    // Two faces with a hard edge between them, and nothing behind to hide a crack.
    let path = write_gltf(folder.path(), &[face(Vec3::X, Vec3::Y), face(Vec3::NEG_Z, Vec3::Y)], |_| ());
    let mut settings =
        LitSettings { camera: Camera::looking_from(45.0, 0.0), ..with_mesh(path, Scenery::White) };
    let raised = stage.draw(&settings, |x, _| Point { height: 0.7 + 0.3 * x, depth: 0.2, ..GREY });
    assert_eq!(hole(&raised), None);

    // The mound leaves every corner in place, so it shows only if there are new vertices.
    settings.camera.yaw_degrees = 90.0;
    let flat = coverage(&stage.draw(&settings, |_, _| GREY));
    assert!(coverage(&stage.draw(&settings, |x, y| Point { depth: 0.6, ..mound(x, y) })) > flat + 40.0);
}

#[test]
fn a_bad_mesh_is_refused_with_the_reason() {
    type Edit = fn(&mut Value);
    let cases: [(Edit, &str); 16] = [
        (|file| *file = json!("a string"), "it is not glTF 2.0"),
        (|file| file["buffers"][0]["uri"] = json!("gone.bin"), "cannot read its buffers"),
        (|file| file["buffers"][0]["uri"] = json!("%ff.bin"), "cannot read its buffers"),
        (|file| file["buffers"][0]["uri"] = json!("."), "it is a folder"),
        (|file| file["buffers"][0]["byteLength"] = json!(4000), "its buffer 0 is cut short"),
        (|file| file["accessors"][1]["byteOffset"] = json!(u64::MAX), "lie outside their buffer"),
        (|file| file["bufferViews"][0]["byteOffset"] = json!(u64::MAX), "lie outside their buffer"),
        (
            |file| {
                file["accessors"][0]["sparse"] = json!({
                    "count": 0, "indices": {"bufferView": 0, "componentType": 5125}, "values": {"bufferView": 0},
                });
            },
            "lie outside their buffer",
        ),
        (|file| file["scenes"][0]["nodes"] = json!([]), "its scene has no triangles"),
        (|file| file["nodes"][1]["children"] = json!([0]), "node 0 appears twice"),
        (|file| file["accessors"][0]["count"] = json!(3), "uses vertex 3, but there are only 3"),
        (|file| file["accessors"][0]["count"] = json!(400), "its positions lie outside their buffer"),
        (|file| file["accessors"][2]["componentType"] = json!(5126), "its indices are empty or not stored"),
        (
            |file| file["meshes"][0]["primitives"][0]["attributes"] = json!({"POSITION": 0}),
            "no texture coordinates",
        ),
        (|file| file["meshes"][0]["primitives"][0]["attributes"] = json!({"POSITION": 9}), "it is damaged"),
        (
            |file| file["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]),
            "needs the extension KHR_draco",
        ),
    ];
    let mut stage = Stage::new();
    let maps = stage.tile(|_, _| GREY);
    for (edit, reason) in cases {
        let folder = tempfile::tempdir().unwrap();
        let settings = with_mesh(write_gltf(folder.path(), &[face(Vec3::X, Vec3::Y)], edit), Scenery::White);
        let error = stage.try_draw(&maps, &settings).unwrap_err().to_string();
        assert!(error.contains("mesh.gltf") && error.contains(reason), "{error}");
    }
    assert!(coverage(&stage.try_draw(&maps, &plain(Shape::Sphere, Scenery::White)).unwrap()) > 4000.0);
}

#[test]
fn no_wrong_number_in_a_mesh_causes_a_panic() {
    fn numbers(value: &mut Value) -> Vec<&mut Value> {
        match value {
            Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
            Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
            Value::Number(_) => vec![value],
            _ => Vec::new(),
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let path = write_gltf(folder.path(), &[face(Vec3::X, Vec3::Y)], |file| {
        file["meshes"][0]["primitives"][0]["mode"] = json!(4);
        file["bufferViews"]
            .as_array_mut()
            .unwrap()
            .push(json!({"buffer": 0, "byteLength": 48, "byteStride": 12}));
        file["accessors"][0]["sparse"] = json!({
            "count": 2,
            "indices": {"bufferView": 0, "byteOffset": 80, "componentType": 5125},
            "values": {"bufferView": 1, "byteOffset": 0},
        });
    });
    load_unwrapped(&path).unwrap();
    let mut whole: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let mut refused = 0;
    for index in 0..numbers(&mut whole).len() {
        for wrong in [0, 1, 4, 9, 5121, u32::MAX.into(), u64::MAX] {
            let mut damaged = whole.clone();
            *numbers(&mut damaged)[index] = json!(wrong);
            fs::write(&path, damaged.to_string()).unwrap();
            refused += usize::from(load_unwrapped(&path).is_err());
        }
    }
    assert!(refused > 100);
    fs::write(&path, b"glTF\x02\0\0\0\x03\0\0\0").unwrap();
    assert!(load_unwrapped(&path).is_err());
}

/// Writes a panorama whose centre is along -z, from radiance as a function of direction.
fn write_panorama(path: PathBuf, radiance: impl Fn(Vec3) -> [f32; 3]) -> Environment {
    let image = Rgb32FImage::from_fn(256, 128, |x, y| {
        let (around, down) = (((x as f32 + 0.5) / 128.0 - 1.0) * PI, (y as f32 + 0.5) / 128.0 * PI);
        Rgb(radiance(Vec3::new(down.sin() * around.sin(), down.cos(), -down.sin() * around.cos())))
    });
    image.save(&path).unwrap();
    Environment::File(path)
}

#[test]
fn a_mirror_ball_shows_the_panorama_the_right_way_round() {
    let folder = tempfile::tempdir().unwrap();
    let mut stage = Stage::new();
    for name in ["sky.hdr", "sky.exr"] {
        // Red to the right, green above and blue behind the camera, all brighter than 1.
        let environment = write_panorama(folder.path().join(name), |d| {
            d.to_array().map(|v| if v > 0.0 { 4.0 } else { 0.0 })
        });
        let settings = LitSettings { environment, exposure: -3.0, ..plain(Shape::Sphere, Scenery::White) };
        let picture =
            stage.draw(&settings, |_, _| Point { color: [1.0; 3], metallic: 1.0, roughness: 0.0, ..GREY });
        for (x, y, expected) in [(58, 58, [0.5, 0.0, 0.5]), (38, 38, [0.0, 0.5, 0.5]), (12, 54, [0.0; 3])] {
            light(&picture, x, y)
                .into_iter()
                .zip(expected)
                .for_each(|(shown, sky)| assert_near(shown, sky, 0.01));
        }
    }
}

#[test]
fn a_panorama_lights_by_the_cosine_law_whether_or_not_it_has_a_sun() {
    let folder = tempfile::tempdir().unwrap();
    let mut stage = Stage::new();
    let towards = Vec3::new(-0.5, 0.5, 0.5f32.sqrt());
    // The small source is beyond half floats and becomes the key light. The wide one stays in the image.
    for (radius, level) in [(0.1f32, 1e5), (0.7, 2e3)] {
        let source = |d: Vec3| [if d.dot(towards) > radius.cos() { level } else { 0.0 }; 3];
        let environment = write_panorama(folder.path().join(format!("{radius}.exr")), source);
        let settings = LitSettings { environment, exposure: -11.0, ..plain(Shape::Plane, Scenery::White) };
        let picture = stage.draw(&settings, |_, _| Point { color: [1.0; 3], ..GREY });
        let expected = level * radius.sin().powi(2) * towards.z / 2048.0;
        assert_near(light(&picture, MIDDLE, MIDDLE)[1] / expected, 1.0, 0.05);
    }
}

#[test]
fn stray_values_in_a_panorama_do_not_spread() {
    let folder = tempfile::tempdir().unwrap();
    let stray = |d: Vec3| if d.y < -0.9995 { [f32::NAN, -5.0, f32::NEG_INFINITY] } else { [0.5; 3] };
    let environment = write_panorama(folder.path().join("stray.exr"), stray);
    let settings = LitSettings { environment, ..plain(Shape::Sphere, Scenery::White) };
    let picture = Stage::new().draw(&settings, |_, _| Point { color: [1.0; 3], ..GREY });
    for pixel in picture.pixels().filter(|pixel| pixel[3] == 255) {
        assert_near(linear(pixel[0]), 0.5, 0.03);
    }
}

#[test]
fn a_bad_panorama_is_refused_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    Rgb32FImage::new(16, 16).save(at("square.hdr")).unwrap();
    RgbaImage::new(16, 8).save(at("photo.png")).unwrap();
    write_panorama(at("cut.exr"), |d| d.abs().into());
    fs::write(at("cut.exr"), &fs::read(at("cut.exr")).unwrap()[..2000]).unwrap();

    let mut stage = Stage::new();
    let maps = stage.tile(|_, _| GREY);
    for (name, reason) in [
        ("square.hdr", "it is 16x16, but an equirectangular panorama is twice as wide"),
        ("photo.png", "not a Radiance (.hdr) or OpenEXR (.exr) image"),
        ("cut.exr", "damaged or cut short"),
        ("missing.hdr", "os error 2"),
    ] {
        let settings =
            LitSettings { environment: Environment::File(at(name)), ..plain(Shape::Plane, Scenery::White) };
        let error = stage.try_draw(&maps, &settings).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains(reason), "{error}");
    }
}
