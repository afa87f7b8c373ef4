//! A binary glTF file that holds the material and something to show it on.

use std::fs::File;
use std::io::{self, Write};

use glam::{Vec2, Vec3, Vec4};
use serde_json::{Value, json};

use super::{Finished, short};
use crate::files::Draft;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// A position, a normal, a tangent and a UV.
type Vertex = [f32; 12];

fn vertex(position: Vec3, normal: Vec3, tangent: Vec4, uv: Vec2) -> Vertex {
    let ([x, y, z], [i, j, k], [a, b, c, sign]) = (position.into(), normal.into(), tangent.into());
    [x, y, z, i, j, k, a, b, c, sign, uv.x, uv.y]
}

/// The corners of every triangle: the mesh's, or those of one tile that lies on the ground.
fn corners(set: &Finished) -> Vec<Vertex> {
    if let Some(mesh) = &set.mesh {
        let corners = mesh.triangles.iter().flatten().zip(mesh.tangents.iter().flatten());
        return corners
            .map(|(corner, &tangent)| vertex(corner.position, corner.normal, tangent, corner.uv))
            .collect();
    }
    let uvs = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::ZERO, Vec2::ONE, Vec2::X];
    let on_ground = |uv: Vec2| {
        let place = (uv - 0.5) * Vec2::from(set.tile_size);
        vertex(Vec3::new(place.x, 0.0, place.y), Vec3::Y, Vec3::X.extend(1.0), uv)
    };
    uvs.map(on_ground).to_vec()
}

/// The bytes of the vertices and then the indices, and the document that describes them.
fn geometry(set: &Finished) -> (Vec<u8>, Value) {
    let mut unique = indexmap::IndexSet::new();
    let index_of = |corner: Vertex| unique.insert_full(corner.map(f32::to_bits)).0 as u32;
    let indices: Vec<_> = corners(set).into_iter().map(index_of).collect();
    let positions = unique.iter().map(|bits| Vec3::from_slice(&bits.map(f32::from_bits)));
    let (min, max) = (positions.clone().fold(Vec3::MAX, Vec3::min), positions.fold(Vec3::MIN, Vec3::max));
    let (count, stride) = (unique.len(), size_of::<Vertex>());
    let attribute = |first: usize, ty: &str| json!({"bufferView": 0, "byteOffset": 4 * first, "componentType": FLOAT, "count": count, "type": ty});
    let mut position = attribute(0, "VEC3");
    (position["min"], position["max"]) = (json!(min.to_array()), json!(max.to_array()));
    let attributes = json!({"POSITION": 0, "NORMAL": 1, "TANGENT": 2, "TEXCOORD_0": 3});
    let document = json!({
        "asset": {"version": "2.0", "generator": "Veinwork"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": set.stem, "mesh": 0}],
        "meshes": [{"name": set.stem, "primitives": [{"attributes": attributes, "indices": 4, "material": 0}]}],
        "accessors": [
            position,
            attribute(3, "VEC3"),
            attribute(6, "VEC4"),
            attribute(10, "VEC2"),
            {"bufferView": 1, "componentType": UNSIGNED_INT, "count": indices.len(), "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": count * stride, "byteStride": stride, "target": ARRAY_BUFFER},
            {"buffer": 0, "byteOffset": count * stride, "byteLength": 4 * indices.len(), "target": ELEMENT_ARRAY_BUFFER},
        ],
    });
    (unique.into_iter().flatten().chain(indices).flat_map(u32::to_le_bytes).collect(), document)
}

/// The material, and the file of each texture that it uses.
fn material(set: &Finished) -> (Value, Vec<&Draft>) {
    let mut images = Vec::new();
    let mut texture = |parts: &str| {
        images.push(&set.map(parts)?.draft);
        Some(json!({"index": images.len() - 1}))
    };
    let mut material = json!({"name": set.stem, "pbrMetallicRoughness": {}});
    if let Some(color) = texture("base_color") {
        material["pbrMetallicRoughness"]["baseColorTexture"] = color;
    }
    if let Some(packed) = texture("occlusion, roughness, metallic") {
        material["pbrMetallicRoughness"]["metallicRoughnessTexture"] = packed.clone();
        material["occlusionTexture"] = packed;
    }
    if let Some(normal) = texture("normal") {
        material["normalTexture"] = normal;
    }
    if let Some(emission) = texture("emission") {
        (material["emissiveTexture"], material["emissiveFactor"]) = (emission, json!([1, 1, 1]));
        if set.emission_strength > 1.0 {
            material["extensions"][STRENGTH] = json!({"emissiveStrength": short(set.emission_strength)});
        }
    }
    if set.has_alpha() {
        material["alphaMode"] = json!("BLEND");
    }
    (material, images)
}

const STRENGTH: &str = "KHR_materials_emissive_strength";

pub fn write(out: &mut File, set: &Finished) -> io::Result<()> {
    let (geometry, mut document) = geometry(set);
    let (material, images) = material(set);
    if material.get("extensions").is_some() {
        document["extensionsUsed"] = json!([STRENGTH]);
    }
    document["materials"] = json!([material]);
    assemble(out, document, &geometry, &images)
}

/// Copies the images in from their files, which may be too large to hold.
fn assemble(out: &mut File, mut document: Value, geometry: &[u8], images: &[&Draft]) -> io::Result<()> {
    let mut length = geometry.len() as u64;
    for (index, image) in images.iter().enumerate() {
        let bytes = image.reader()?.metadata()?.len();
        let name = image.path.file_stem().unwrap_or_default().to_string_lossy();
        let entries = [
            ("bufferViews", json!({"buffer": 0, "byteOffset": length, "byteLength": bytes})),
            ("images", json!({"name": name, "mimeType": "image/png", "bufferView": 2 + index})),
            ("textures", json!({"source": index})),
        ];
        for (list, entry) in entries {
            match &mut document[list] {
                Value::Array(entries) => entries.push(entry),
                absent => *absent = json!([entry]),
            }
        }
        length += bytes;
    }
    document["buffers"] = json!([{"byteLength": length}]);
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let padded = length.next_multiple_of(4);
    let total = u32::try_from(28 + text.len() as u64 + padded)
        .map_err(|_| io::Error::other("a .glb cannot be larger than 4 GiB; try a smaller size"))?;

    let word = u32::to_le_bytes;
    out.write_all(&[*b"glTF", word(2), word(total), word(text.len() as u32), *b"JSON"].concat())?;
    out.write_all(&text)?;
    out.write_all(&[word(padded as u32), *b"BIN\0"].concat())?;
    out.write_all(geometry)?;
    for image in images {
        io::copy(&mut image.reader()?, out)?;
    }
    out.write_all(&[0; 3][..(padded - length) as usize])
}
