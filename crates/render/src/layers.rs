//! A material's channels, extra outputs and fields, asked for by name.

use veinwork_codegen::{Channel, Channels, Plan, Request, Root, Target, Values};
use veinwork_graph::{Diagnostic, Diagnostics, Graph, Type, suggest};

use crate::{Encoding, Lane, RenderError, Renderer, Sample, View};

/// Named parts of a material, compiled to be rendered together.
///
/// A name is a channel such as `"height"`, an extra output, or any field as `"node.port"`. Numbers
/// stay out of the shader's text, so after a value changes a [`Renderer`] compiles nothing.
///
/// ```
/// use veinwork_graph::{Document, Library, Node, check};
/// use veinwork_render::{Gpu, Layers, Renderer, View};
///
/// let mut document = Document::default();
/// document.nodes.insert("noise".into(), Node::new("fbm"));
/// document.nodes.insert("out".into(), Node::new("output").linked("height", "noise.value"));
/// let graph = check(&document, &Library::builtin()).into_graph()?;
///
/// let mut renderer = Renderer::new(Gpu::new()?);
/// let height = Layers::new(&graph, &["height"])?;
/// let image = height.render(&mut renderer, &View::new([4, 4]))?.remove(0);
/// let point = height.sample(&mut renderer, &[[0.375, 0.125, 0.0]], 0.0)?.remove(0);
/// assert!((image.values[1] - point.values[0]).abs() < 1e-6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Layers {
    plan: Plan,
    layers: Vec<(String, Vec<Sample>)>,
}

/// The numbers of one of some [`Layers`]. Colours are linear, with straight alpha.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// What it was asked for as.
    pub name: String,
    /// Numbers for each pixel or point: 1, 3 or 4.
    pub components: usize,
    /// Pixel by pixel from the top left, or point by point.
    pub values: Vec<f32>,
}

impl Layers {
    /// Compiles fields, or else channels and extra outputs. With no names, all that the material sets.
    pub fn new(graph: &Graph, names: &[&str]) -> Result<Self, Diagnostics> {
        Self::from_plan(graph, Plan::new(graph, &request(graph, names)?)?, names)
    }

    /// [`Self::new`] for views like this one only, which is quicker for graphs with raster nodes.
    pub fn for_view(graph: &Graph, names: &[&str], view: &View) -> Result<Self, Diagnostics> {
        Self::from_plan(graph, view.plan(graph, &request(graph, names)?)?, names)
    }

    /// Moves the `normal` channel from -1 to 1 into 0 to 1, as a normal map holds it.
    #[must_use]
    pub fn with_normal_map(mut self) -> Self {
        let samples = self.layers.iter_mut().flat_map(|(_, samples)| samples);
        for sample in samples.filter(|sample| matches!(sample.lane, Lane::Normal(..))) {
            (sample.scale, sample.offset) = (0.5, 0.5);
        }
        self
    }

    /// Renders each layer into memory.
    pub fn render(&self, renderer: &mut Renderer, view: &View) -> Result<Vec<Layer>, RenderError> {
        renderer.gpu().check_size(view.size)?;
        let mut layers = self.empty(view.size[0] as usize * view.size[1] as usize)?;
        renderer.strips(&self.plan, view, &self.samples(), |strip| {
            let mut first = 0;
            for layer in &mut layers {
                let bytes = strip.gather(first..first + layer.components);
                layer.values.extend(bytes.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)));
                first += layer.components;
            }
            Ok::<_, RenderError>(())
        })?;
        Ok(layers)
    }

    /// Renders the only layer into a texture of yours, as [`Renderer::render_into`] describes.
    /// A float becomes opaque grey, and a normal stays a unit vector.
    pub fn render_into(
        &self,
        renderer: &mut Renderer,
        view: &View,
        target: &wgpu::Texture,
    ) -> Result<(), RenderError> {
        let [(_, samples)] = &self.layers[..] else {
            return Err(RenderError::Request(format!(
                "a texture holds one layer, not {}",
                self.layers.len()
            )));
        };
        let lane = |index: usize| samples.get(index).map(|sample| sample.lane);
        let [red, green, blue] = [0, 1, 2].map(|index| lane(index).unwrap_or(samples[0].lane));
        renderer.render_into(
            &self.plan,
            view,
            [red, green, blue, lane(3).unwrap_or(Lane::Constant(1.0))],
            target,
        )
    }

    /// Evaluates each layer at any positions, where the tile is 0 to 1 with y down. A normal stays a
    /// unit vector, or in `Solid` space the relief's gradient.
    pub fn sample(
        &self,
        renderer: &mut Renderer,
        points: &[[f32; 3]],
        time: f32,
    ) -> Result<Vec<Layer>, RenderError> {
        let lanes: Vec<_> = self.samples().iter().map(|sample| sample.lane).collect();
        let mut layers = self.empty(points.len())?;
        let mut numbers = renderer.sample(&self.plan, points, time, &lanes)?.into_iter();
        for _ in points {
            for layer in &mut layers {
                layer.values.extend(numbers.by_ref().take(layer.components));
            }
        }
        Ok(layers)
    }

    fn samples(&self) -> Vec<Sample> {
        self.layers.iter().flat_map(|(_, samples)| samples).copied().collect()
    }

    fn empty(&self, count: usize) -> Result<Vec<Layer>, RenderError> {
        let layers = self.layers.iter().map(|(name, samples)| {
            let mut values = Vec::new();
            values.try_reserve_exact(count * samples.len()).map_err(|_| {
                RenderError::Request(format!("there is not enough memory for {count} values of `{name}`"))
            })?;
            Ok(Layer { name: name.clone(), components: samples.len(), values })
        });
        layers.collect()
    }

    fn from_plan(graph: &Graph, plan: Plan, names: &[&str]) -> Result<Self, Diagnostics> {
        let material = &plan.roots[0];
        let extras = || plan.roots[1..].iter().map(|root| root.name.as_str());
        let in_use = || material.channels.maps().map(|channel| channel.name()).chain(extras()).collect();
        let names: Vec<&str> = if names.is_empty() { in_use() } else { names.to_vec() };
        if names.is_empty() {
            return Err(Diagnostic::error("nothing is linked to the output").at(["nodes"]).into());
        }
        let layers = names.iter().enumerate().map(|(index, &name)| {
            let lanes = match Channel::named(name) {
                Some(channel) => Lane::channel(material, channel),
                None if is_field(name) => lanes_of(&plan.roots[index]),
                None => lanes_of(plan.roots[1..].iter().find(|root| root.name == name).ok_or_else(|| {
                    let channels = Channel::ALL.iter().map(|channel| channel.name());
                    let help = match graph.placements.contains_key(name) {
                        true => format!("name one of the node's outputs, as `{name}.PORT`"),
                        false => suggest(name, channels.chain(extras())),
                    };
                    Diagnostic::error(format!("`{name}` is neither a channel nor an extra output in use"))
                        .help(help)
                })?),
            };
            Ok((name.to_owned(), lanes.iter().map(|lane| lane.encoded(Encoding::F32)).collect()))
        });
        let layers = layers.collect::<Result<_, Diagnostic>>()?;
        Ok(Self { plan, layers })
    }
}

fn is_field(name: &str) -> bool {
    name.contains('.')
}

/// A field that is a material gives its base colour.
fn lanes_of(root: &Root) -> Vec<Lane> {
    let components = match root.ty {
        Type::Float => 1,
        Type::Vector => 3,
        Type::Color | Type::Material => 4,
    };
    Lane::rgba(root)[..components].to_vec()
}

/// Asks for no more than the names need.
fn request(graph: &Graph, names: &[&str]) -> Result<Request, Diagnostic> {
    let channels: Option<Channels> = names.iter().map(|name| Channel::named(name)).collect();
    let target = match channels {
        _ if names.is_empty() => Target::Material,
        Some(channels) if channels.contains(Channel::Normal) => {
            Target::Channels(channels.iter().chain([Channel::Height, Channel::Depth]).collect())
        }
        Some(channels) => Target::Channels(channels),
        None if !names.iter().copied().any(is_field) => Target::Material,
        None if names.iter().copied().all(is_field) => {
            Target::Fields(names.iter().map(|name| graph.field(name)).collect::<Result<_, _>>()?)
        }
        None => return Err(Diagnostic::error("fields and channels cannot be rendered together")),
    };
    Ok(Request { target, values: Values::Live })
}
