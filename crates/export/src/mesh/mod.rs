//! Evaluates a `Solid` material at the point of a mesh that each texel of its UV layout covers.

mod raster;

use std::path::{Path, PathBuf};

use bevy_mikktspace::{Geometry, TangentSpace};
use glam::{Mat3, Vec3, Vec4};
use raster::{Hit, Layout};
use veinwork_codegen::Plan;
use veinwork_render::lit::{Corner, SOLID_AXES, load_unwrapped};
use veinwork_render::{Encoding, Lane, RenderError, Renderer, Sample, View, wgpu};

use crate::ExportError;
use crate::encode::store;
use crate::set::{Consume, gather_rows};

/// Texels that are evaluated at a time.
const BAND_TEXELS: u32 = 1 << 20;

/// A mesh to bake onto.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshLayout {
    /// How many texels the edge of each UV island is carried outwards, so that filtering finds no seam.
    pub padding: u32,
    /// How many tiles of the material span the mesh, as in the lit view.
    pub tiles: f32,
    pub(crate) file: PathBuf,
    pub(crate) triangles: Vec<[Corner; 3]>,
    /// MikkTSpace's, which is what engines decode a normal map with.
    pub(crate) tangents: Vec<[Vec4; 3]>,
    layout: Layout,
}

impl MeshLayout {
    /// The usual [`Self::padding`].
    pub const PADDING: u32 = 16;

    /// Reads the scene of a glTF file, all of whose parts must share one UV layout.
    pub fn load(path: &Path) -> Result<Self, ExportError> {
        let triangles = load_unwrapped(path)?;
        let mut mesh = Self {
            padding: Self::PADDING,
            tiles: 1.0,
            file: path.to_owned(),
            tangents: vec![[Vec4::ZERO; 3]; triangles.len()],
            layout: Layout::new(triangles.iter().map(|corners| corners.map(|corner| corner.uv)).collect()),
            triangles,
        };
        bevy_mikktspace::generate_tangents(&mut Tangents(&mut mesh))
            .map_err(|error| ExportError::Request(error.to_string()))?;
        Ok(mesh)
    }

    /// What is wrong with its layout.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let problems = [
            (
                self.layout.leaves_square(),
                "some of the mesh's UVs lie outside 0 to 1, and those parts are not baked",
            ),
            (self.layout.overlaps(), "the mesh's UVs overlap, and where they do only one part is baked"),
        ];
        problems.into_iter().filter(|problem| problem.0).map(|problem| problem.1.to_owned()).collect()
    }

    /// Like [`gather_rows`], at the mesh's points and with normals in its tangent space.
    pub(crate) fn gather_rows<E: From<RenderError>>(
        &self,
        renderer: &mut Renderer,
        plan: &Plan,
        view: &View,
        groups: &[Vec<Sample>],
        consume: Consume<'_, E>,
    ) -> Result<(), E> {
        renderer.gpu().check_size(view.size)?;
        let [width, height] = view.size;
        let material = groups.iter().flatten().find_map(|sample| match sample.lane {
            Lane::Normal(material, _) => Some(material),
            _ => None,
        });
        let gradient =
            material.map(|first| [0, 1, 2].map(|axis| Lane::Normal(first, axis).encoded(Encoding::F32)));
        let asked: Vec<_> = groups.iter().cloned().chain(gradient.map(Vec::from)).collect();
        let band = BAND_TEXELS / width;
        for first in (0..height).step_by(band as usize) {
            let rows = first..height.min(first + band);
            let hits = self.layout.hits(view.size, rows.clone(), self.padding);
            let position = |hit: &Hit| hit.blend(self.triangles[hit.triangle].map(|corner| corner.in_tile));
            let positions: Vec<_> = hits.iter().map(|hit| (position(hit) * self.tiles).extend(0.0)).collect();
            let format = wgpu::TextureFormat::Rgba32Float;
            let positions = renderer.gpu().upload(
                [width, rows.len() as u32],
                format,
                bytemuck::cast_slice(&positions),
            )?;
            let view = View { time: view.time, ..View::at(&positions) };
            let mut remaining = &hits[..];
            gather_rows(renderer, plan, &view, &asked, &mut |count, mut bytes| {
                let hits = remaining.split_off(..(count * width) as usize).expect("rows come once each");
                if let Some(gradients) = bytes.split_off(groups.len()).pop() {
                    let gradients = gradients.as_chunks::<12>().0.iter().map(|bytes| bytemuck::cast(*bytes));
                    let normals: Vec<_> =
                        hits.iter().zip(gradients).map(|(hit, at)| self.normal(hit, at)).collect();
                    groups
                        .iter()
                        .zip(&mut bytes)
                        .for_each(|(group, bytes)| store_normals(group, &normals, bytes));
                }
                consume(count, bytes)
            })?;
        }
        Ok(())
    }

    /// The tangent-space normal where the relief has this gradient.
    fn normal(&self, hit: &Hit, gradient: Vec3) -> Vec3 {
        if !hit.is_near() {
            return Vec3::Z;
        }
        let (corners, tangents) = (&self.triangles[hit.triangle], &self.tangents[hit.triangle]);
        // As MikkTSpace has it, the interpolated frame is not normalised.
        let normal = hit.blend(corners.map(|corner| corner.normal));
        let tangent = hit.blend(tangents.map(Vec4::truncate));
        let frame = Mat3::from_cols(tangent, tangents[0].w * normal.cross(tangent), normal);
        let tilted = normal.normalize() - (gradient * SOLID_AXES).reject_from(normal);
        (frame.inverse() * tilted).normalize_or(Vec3::Z)
    }
}

/// Overwrites the samples of a group that hold a normal.
fn store_normals(group: &[Sample], normals: &[Vec3], bytes: &mut [u8]) {
    for (index, sample) in group.iter().enumerate() {
        let Lane::Normal(_, axis) = sample.lane else { continue };
        let size = sample.encoding.bytes();
        for (pixel, normal) in bytes.chunks_mut(size * group.len()).zip(normals) {
            store(sample, normal[axis], &mut pixel[index * size..]);
        }
    }
}

struct Tangents<'a>(&'a mut MeshLayout);

impl Geometry for Tangents<'_> {
    fn num_faces(&self) -> usize {
        self.0.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0.triangles[face][corner].position.into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0.triangles[face][corner].normal.into()
    }

    /// glTF's v points down, and a normal map's Y up.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.0.triangles[face][corner].uv;
        [uv.x, 1.0 - uv.y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let tangent = Vec4::from(space.unwrap_or_default().tangent_encoded());
        self.0.tangents[face][corner] = tangent.truncate().normalize_or(Vec3::X).extend(tangent.w);
    }
}
