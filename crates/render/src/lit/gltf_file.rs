//! Opens a glTF file, and checks what the `gltf` crate trusts: it panics where those numbers are wrong.

use std::path::Path;

use gltf::Semantic;
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::{Data, Source};
use veinwork_graph::{limits, read_file};

const DAMAGED: &str = "it is damaged: an index or a length in it is out of range";

/// The file's geometry and its buffers. The error is the reason, in words.
pub fn open(path: &Path) -> Result<(gltf::Document, Vec<Data>), String> {
    let bytes = read_file(path, limits::MESH_BYTES).map_err(|error| error.to_string())?;
    // A binary file's length includes its header of 12 bytes.
    if let [b'g', b'l', b'T', b'F', _, _, _, _, ..12, 0, 0, 0, ..] = bytes[..] {
        return Err(DAMAGED.into());
    }
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let file = gltf::Gltf::from_slice_without_validation(json).map_err(not_gltf)?;
    let document = geometry_of(file.document)?;
    let (mut blob, mut room, mut buffers) = (file.blob, limits::MESH_BYTES, Vec::new());
    for buffer in document.buffers() {
        let data = match buffer.source() {
            Source::Uri(uri) if !uri.starts_with("data:") => {
                let name =
                    String::from_utf8_lossy(&urlencoding::decode_binary(uri.as_bytes())).replace('\\', "/");
                let beside = path.parent().unwrap_or(path).join(name.trim_start_matches("file://"));
                read_file(&beside, room).map(Data).map_err(|error| format!("{name}: {error}"))
            }
            source => Data::from_source_and_blob(source, None, &mut blob).map_err(|error| error.to_string()),
        };
        let data = data.map_err(|reason| format!("cannot read its buffers ({reason})"))?;
        if data.len() < buffer.length() {
            return Err(format!("its buffer {} is cut short", buffer.index()));
        }
        room = room.saturating_sub(data.len() as u64);
        buffers.push(data);
    }
    Ok((document, buffers))
}

/// Validates only what shapes the mesh, so that a material extension cannot get a file refused.
fn geometry_of(document: gltf::Document) -> Result<gltf::Document, String> {
    let mut root = document.into_json();
    let shapes_mesh = |name: &String| name.contains("mesh");
    if let Some(name) = std::mem::take(&mut root.extensions_required).into_iter().find(shapes_mesh) {
        return Err(format!("it needs the extension {name}; export it without compression or instancing"));
    }
    root.textures.clear();
    root.materials.clear();
    root.animations.clear();
    for primitive in root.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        primitive.material = None;
        if primitive.attributes.values().any(|accessor| accessor.value() >= root.accessors.len()) {
            return Err(DAMAGED.into());
        }
    }
    gltf::Document::from_json(root).map_err(not_gltf)
}

fn not_gltf(error: gltf::Error) -> String {
    format!("it is not glTF 2.0 ({error})")
}

/// Checks that a primitive's accessors can be read, and returns the length of the longest.
pub fn check_accessors(primitive: &gltf::Primitive) -> Result<usize, String> {
    use DataType::{F32, U8, U16, U32};
    let expected: [(_, _, _, &[DataType]); 4] = [
        ("positions", primitive.get(&Semantic::Positions), Dimensions::Vec3, &[F32]),
        ("normals", primitive.get(&Semantic::Normals), Dimensions::Vec3, &[F32]),
        ("texture coordinates", primitive.get(&Semantic::TexCoords(0)), Dimensions::Vec2, &[F32, U8, U16]),
        ("indices", primitive.indices(), Dimensions::Scalar, &[U8, U16, U32]),
    ];
    let mut longest = 0;
    for (name, accessor, dimensions, types) in expected {
        let Some(accessor) = accessor else { continue };
        if accessor.dimensions() != dimensions
            || !types.contains(&accessor.data_type())
            || accessor.count() == 0
        {
            return Err(format!("its {name} are empty or not stored as glTF requires"));
        }
        let dense = accessor
            .view()
            .is_none_or(|view| holds(&view, accessor.offset(), accessor.count(), accessor.size()));
        let sparse = accessor.sparse().is_none_or(|sparse| {
            let (indices, values) = (sparse.indices(), sparse.values());
            holds(&indices.view(), indices.offset(), sparse.count(), indices.index_type().size())
                && holds(&values.view(), values.offset(), sparse.count(), accessor.size())
        });
        if !dense || !sparse {
            return Err(format!("its {name} lie outside their buffer"));
        }
        longest = longest.max(accessor.count());
    }
    Ok(longest)
}

/// Whether a view lies in its buffer and has room, from `offset`, for `count` items of `size` bytes.
fn holds(view: &gltf::buffer::View, offset: usize, count: usize, size: usize) -> bool {
    let stride = view.stride().unwrap_or(size);
    let end = count
        .checked_sub(1)
        .map(|last| last.saturating_mul(stride).saturating_add(offset).saturating_add(size));
    stride >= size
        && end.is_some_and(|end| end <= view.length())
        && view.offset().saturating_add(view.length()) <= view.buffer().length()
}
