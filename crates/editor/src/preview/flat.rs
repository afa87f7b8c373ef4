//! The 2D view's pixels, and the values behind them.

use std::sync::Arc;

use eframe::egui::{Pos2, Rect};
use veinwork_codegen::{Channel, Plan, Root, Target};
use veinwork_graph::{Diagnostic, Graph, Type};
use veinwork_render::{Gpu, Lane as Number, View};

use super::display::Shading;
use super::live_plan;
use super::schedule::Job;
use super::screen::Picture;
use super::studio::{Failure, Studio};
use super::workers::Lane;
use crate::tab::Subject;

/// Buffers stay this small however far the view zooms in.
const LARGEST_BUFFER: u32 = 2048;
const BINS: usize = 64;

/// Something that the 2D view can show.
#[derive(Clone, PartialEq)]
pub enum Signal {
    /// A `"node.port"`.
    Field(String),
    /// A channel of a `"node.port"` that is a material, or else of the finished material.
    Channel(Option<String>, Channel),
    /// One of the material's extra outputs.
    Extra(String),
}

impl Signal {
    /// A plan, the numbers in it that are the signal, and how they are shown.
    fn plan(&self, graph: &Graph) -> Result<(Plan, Vec<Number>, Shading), Failure> {
        let target = match self {
            Self::Field(name) | Self::Channel(Some(name), _) => Target::Fields(vec![graph.field(name)?]),
            Self::Channel(None, Channel::Normal) => {
                Target::Channels([Channel::Normal, Channel::Height, Channel::Depth].into_iter().collect())
            }
            Self::Channel(None, channel) => Target::Channels([*channel].into_iter().collect()),
            Self::Extra(_) => Target::Material,
        };
        let plan = live_plan(graph, target)?;
        let whole = |root: &Root| {
            let count = match root.ty {
                Type::Float => 1,
                Type::Vector => 3,
                Type::Color | Type::Material => 4,
            };
            (Number::rgba(root)[..count].to_vec(), Shading::of(root.ty))
        };
        let (numbers, shading) = match self {
            Self::Field(name) => (whole(&plan.roots[0]).0, Shading::of_field(graph, &graph.field(name)?)),
            Self::Channel(_, channel) => {
                let shading = match channel {
                    Channel::BaseColor | Channel::Emission => Shading::Color,
                    Channel::Normal => Shading::Normal,
                    _ => Shading::Data,
                };
                (Number::channel(&plan.roots[0], *channel), shading)
            }
            Self::Extra(name) => {
                let root = plan.roots.iter().find(|root| root.name == *name);
                whole(root.ok_or_else(|| Diagnostic::error(format!("nothing is linked to `{name}`")))?)
            }
        };
        Ok((plan, numbers, shading))
    }
}

/// An area of positions, and its size on the screen.
#[derive(Clone, PartialEq)]
pub struct Piece {
    pub region: Rect,
    pub size: [u32; 2],
}

#[derive(Clone, PartialEq)]
pub struct FlatJob {
    pub subject: Arc<Subject>,
    pub signal: Signal,
    pub pieces: Vec<Piece>,
    /// Pixels of the screen across one tile.
    pub tile_pixels: u32,
    pub time: f32,
    pub histogram: bool,
}

pub struct FlatPicture {
    pub pieces: Vec<RenderedPiece>,
    pub histogram: Option<Histogram>,
    /// Whether it changes with time.
    pub animated: bool,
    /// How many numbers a value has.
    width: usize,
    pub gpu: Gpu,
}

pub struct RenderedPiece {
    pub region: Rect,
    pub texture: Picture,
    values: wgpu::Texture,
}

/// How the picture's values are spread.
pub struct Histogram {
    /// Pixels by their red, green and blue as shown.
    pub counts: [[u32; BINS]; 3],
    /// The least value, which may be out of the range shown.
    pub least: f32,
    pub greatest: f32,
}

impl Histogram {
    fn add(&mut self, shown: &[[u8; 4]], values: &[[f32; 4]]) {
        for (pixel, value) in shown.iter().zip(values) {
            for channel in 0..3 {
                self.counts[channel][usize::from(pixel[channel]) * BINS / 256] += 1;
                (self.least, self.greatest) =
                    (self.least.min(value[channel]), self.greatest.max(value[channel]));
            }
        }
    }
}

impl Job for FlatJob {
    type Output = FlatPicture;
    const LANE: Lane = Lane::Flat;
    const REFINES: bool = true;

    fn run(&self, studio: &mut Studio, coarseness: u32) -> Result<FlatPicture, Failure> {
        let (plan, numbers, shading) = self.signal.plan(self.subject.graph())?;
        let at = |index: usize| numbers.get(index).copied();
        let rgba = [
            numbers[0],
            at(1).unwrap_or(numbers[0]),
            at(2).unwrap_or(numbers[0]),
            at(3).unwrap_or(Number::Constant(1.0)),
        ];
        let buffer_side = self.tile_pixels.min(LARGEST_BUFFER).div_ceil(coarseness);
        let empty = Histogram { counts: [[0; BINS]; 3], least: f32::INFINITY, greatest: f32::NEG_INFINITY };
        let mut histogram = self.histogram.then_some(empty);
        let gpu = studio.tools()?.renderer.gpu().clone();
        let mut pieces = Vec::new();
        for &Piece { region, size } in &self.pieces {
            let view = View {
                region: [region.min.x, region.min.y, region.width(), region.height()],
                time: self.time,
                buffer_size: Some([buffer_side; 2]),
                ..View::new(size.map(|side| side.div_ceil(coarseness)))
            };
            let tools = studio.tools()?;
            let values = tools.renderer.texture(&plan, &view, rgba)?;
            let shown = tools.display.picture(&values, view.size, &[shading]);
            if let Some(histogram) = &mut histogram {
                histogram.add(
                    &gpu.download(&shown, [0, 0], view.size)?,
                    &gpu.download(&values, [0, 0], view.size)?,
                );
            }
            pieces.push(RenderedPiece { region, texture: studio.publish(&shown)?, values });
        }
        Ok(FlatPicture { pieces, histogram, animated: plan.is_animated(), width: numbers.len(), gpu })
    }
}

impl FlatPicture {
    /// The job that reads the value at a position, if the picture covers it.
    pub fn probe(&self, position: Pos2) -> Option<ProbeJob> {
        let RenderedPiece { region, values, .. } =
            self.pieces.iter().find(|piece| piece.region.contains(position))?;
        let share = (position - region.min) / region.size();
        let texel = [(share.x, values.width()), (share.y, values.height())]
            .map(|(share, side)| ((share * side as f32) as u32).min(side - 1));
        Some(ProbeJob { gpu: self.gpu.clone(), values: values.clone(), texel, width: self.width })
    }
}

/// Reads one value of a picture.
pub struct ProbeJob {
    gpu: Gpu,
    values: wgpu::Texture,
    texel: [u32; 2],
    width: usize,
}

impl PartialEq for ProbeJob {
    fn eq(&self, other: &Self) -> bool {
        (&self.values, self.texel) == (&other.values, other.texel)
    }
}

impl Job for ProbeJob {
    type Output = Vec<f32>;
    const LANE: Lane = Lane::Flat;

    fn run(&self, _studio: &mut Studio, _coarseness: u32) -> Result<Vec<f32>, Failure> {
        let texels: Vec<[f32; 4]> = self.gpu.download(&self.values, self.texel, [1, 1])?;
        Ok(texels[0][..self.width].to_vec())
    }
}
