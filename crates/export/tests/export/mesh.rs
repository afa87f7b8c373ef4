//! Solid materials in a mesh's UVs.

use std::sync::Arc;

use serde_json::json;
use veinwork_export::{BakeOptions, MeshLayout};

use crate::{Oven, assert_near, formulas, options};

/// A square from -1 to 1 that faces +Z, with these UVs at its top left, top right, bottom right
/// and bottom left, and as many copies as asked.
fn square(oven: &Oven, uvs: [[f32; 2]; 4], copies: usize) -> MeshLayout {
    let positions = [[-1.0, 1.0, 0.0], [1.0, 1.0, 0.0], [1.0, -1.0, 0.0], [-1.0, -1.0, 0.0]];
    let corners = [0, 3, 2, 0, 2, 1];
    let numbers: Vec<f32> =
        [corners.map(|at| positions[at]).concat(), corners.map(|at| uvs[at]).concat()].concat();
    std::fs::write(oven.path("square.bin"), bytemuck::cast_slice(&numbers)).unwrap();
    let document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": vec![json!({"attributes": {"POSITION": 0, "TEXCOORD_0": 1}}); copies]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", "min": [-1, -1, 0], "max": [1, 1, 0]},
            {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 6, "type": "VEC2"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 120}],
        "buffers": [{"uri": "square.bin", "byteLength": 120}],
    });
    std::fs::write(oven.path("square.gltf"), document.to_string()).unwrap();
    MeshLayout::load(&oven.path("square.gltf")).unwrap()
}

const UPRIGHT: [[f32; 2]; 4] = [[0.25, 0.25], [0.75, 0.25], [0.75, 0.75], [0.25, 0.75]];

fn onto(mesh: MeshLayout) -> BakeOptions {
    let mut options = options("plain", [32, 32]);
    options.mesh = Some(Arc::new(mesh));
    options
}

#[test]
fn texels_hold_the_material_at_their_point_and_islands_are_padded() {
    let mut oven = Oven::new();
    let mut mesh = square(&oven, UPRIGHT, 1);
    mesh.padding = 3;
    let graph = formulas("space: Solid,", &[("roughness", "x"), ("metallic", "y")]);
    assert!(oven.bake(&graph, &onto(mesh)).unwrap().notes.is_empty());
    // The tile spans the sphere about the square, whose diagonal is therefore 1.
    let in_tile = |texel: f32| 0.5 + (texel - 16.0) / 16.0 * 0.5_f32.sqrt();
    let at = |x, y| [oven.pixel("m_roughness.png", x, y)[0], oven.pixel("m_metallic.png", x, y)[0]];
    assert_near(&at(20, 10), &[in_tile(20.5), in_tile(10.5)]);
    assert_near(&at(15, 15), &[in_tile(15.5), in_tile(15.5)]);
    assert_near(&at(26, 18), &[in_tile(24.0), in_tile(18.5)]);
    assert_near(&at(25, 25), &[in_tile(24.0), in_tile(24.0)]);
    assert_eq!(at(27, 18), at(0, 31), "beyond the padding");
}

#[test]
fn normals_follow_the_layout_when_it_is_turned_or_mirrored() {
    let mut oven = Oven::new();
    // With the default depth of 0.02, it rises by 0.25 to the right and 0.5 downwards.
    let graph = formulas("space: Solid,", &[("height", "12.5 * x + 25 * y")]);
    let [a, b, c, d] = UPRIGHT;
    let layouts = [(UPRIGHT, [-0.25, 0.5]), ([b, c, d, a], [0.5, 0.25]), ([b, a, d, c], [0.25, 0.5])];
    for (uvs, [x, y]) in layouts {
        oven.bake(&graph, &onto(square(&oven, uvs, 1))).unwrap();
        let expected = [x, y, 1.0].map(|axis| axis / 1.3125_f32.sqrt() * 0.5 + 0.5);
        assert_near(&oven.pixel("m_normal.png", 12, 17), &expected);
        assert_near(&oven.pixel("m_normal.png", 5, 17), &expected);
    }
}

#[test]
fn a_poor_layout_is_reported_and_a_flat_material_refused() {
    let mut oven = Oven::new();
    let options = onto(square(&oven, UPRIGHT.map(|[u, v]| [2.0 * u, v]), 2));
    let notes = oven.bake(&formulas("space: Solid,", &[("roughness", "x")]), &options).unwrap().notes;
    assert!(notes[0].contains("outside 0 to 1") && notes[1].contains("overlap"), "{notes:?}");
    let error = oven.bake(&formulas("", &[("roughness", "x")]), &options).unwrap_err();
    assert!(error.to_string().contains("only a Solid material"));
}
