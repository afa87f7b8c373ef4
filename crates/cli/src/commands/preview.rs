use std::path::PathBuf;

use veinwork_export::PreviewOptions;
use veinwork_graph::{Library, Space, hex_color};
use veinwork_render::lit::{Background, Environment, LitSettings, LitView, MeshSource};
use veinwork_render::{Gpu, Renderer};

use crate::material::Material;
use crate::options::{Overrides, finite, size};
use crate::report;

/// Draws a material on a lit, displaced object.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Preview {
    /// A RON or JSON material.
    file: PathBuf,
    /// The .png file to write.
    #[arg(short = 'o', long = "out", value_name = "IMAGE")]
    image: PathBuf,
    /// Pixels along each side, or WxH.
    #[arg(long, value_name = "N|WxH", default_value = "512", value_parser = picture_size)]
    size: [u32; 2],
    /// The moment to render.
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = finite)]
    time: f32,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten, next_help_heading = "Scene")]
    scene: Scene,
    #[command(flatten, next_help_heading = "Camera")]
    lens: Lens,
    #[command(flatten, next_help_heading = "Quality")]
    quality: Quality,
}

#[derive(clap::Args)]
struct Scene {
    /// sphere, cube, plane, cylinder, or a .gltf or .glb file [default: sphere; plane for a Plane material]
    #[arg(long, value_name = "SHAPE|FILE")]
    mesh: Option<MeshSource>,
    /// How many times the material repeats across the object.
    #[arg(long, value_name = "N", default_value_t = LitSettings::default().tiles)]
    tiles: f32,
    /// Scales how far height moves the surface.
    #[arg(long, value_name = "FACTOR", default_value_t = LitSettings::default().displacement)]
    displacement: f32,
    /// studio, daylight, sunset, overcast, night, white, or an .hdr or .exr panorama.
    #[arg(long, value_name = "NAME|FILE", default_value = "studio")]
    environment: Environment,
    /// Turns the lights; positive moves the key light from the left towards the right.
    #[arg(long, value_name = "DEGREES", default_value = "0")]
    rotate_environment: f32,
    /// backdrop, environment, transparent, or a colour as #rrggbb.
    #[arg(long, value_name = "NAME|COLOUR", default_value = "backdrop", value_parser = background)]
    background: Background,
}

#[derive(clap::Args)]
struct Lens {
    /// Moves the camera round to the right [default: suits the mesh]
    #[arg(long, value_name = "DEGREES")]
    yaw: Option<f32>,
    /// Raises the camera, from -90 to 90 [default: suits the mesh]
    #[arg(long, value_name = "DEGREES")]
    pitch: Option<f32>,
    /// Magnifies the middle of the picture.
    #[arg(long, value_name = "FACTOR", default_value = "1")]
    zoom: f32,
    /// Each stop doubles the light.
    #[arg(long, value_name = "STOPS", default_value = "0")]
    exposure: f32,
    /// Shows light as it is, clipped at 1.
    #[arg(long)]
    no_tone_map: bool,
    /// The strength of the glow around very bright light.
    #[arg(long, value_name = "AMOUNT", default_value_t = LitSettings::default().bloom)]
    bloom: f32,
}

#[derive(clap::Args)]
struct Quality {
    /// Averages N×N samples in each pixel, for N from 1 to 4.
    #[arg(long, value_name = "N", default_value_t = LitSettings::default().supersampling)]
    supersample: u32,
    /// Mesh edges around the object, from 16 to 1536 [default: follows the size and the zoom]
    #[arg(long, value_name = "N")]
    detail: Option<u32>,
    /// The size of the baked tile [default: follows the size and the zoom, up to 2048]
    #[arg(long, value_name = "N|WxH", value_parser = size)]
    map_size: Option<[u32; 2]>,
}

impl Preview {
    pub fn run(self, library: &Library) -> anyhow::Result<()> {
        if !self.image.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
            report::usage("the image's name must end in .png");
        }
        let material = Material::open(&self.file, &self.overrides, library)?;
        let settings = self.settings(material.graph.space);
        settings.check().unwrap_or_else(|error| report::usage(error));
        let mut options = PreviewOptions::new(settings, self.size);
        (options.time, options.map_size) = (self.time, self.quality.map_size);
        veinwork_export::preview(&mut Renderer::new(Gpu::new()?), &material.graph, &self.image, &options)
            .map_err(|error| material.explain(error))
    }

    fn settings(&self, space: Space) -> LitSettings {
        let Self { scene, lens, quality, size, .. } = self;
        let mut usual = LitSettings::for_space(space);
        if let Some(mesh) = &scene.mesh {
            (usual.camera, usual.mesh) = (mesh.camera(), mesh.clone());
        }
        let mut camera = usual.camera;
        camera.yaw_degrees = lens.yaw.unwrap_or(camera.yaw_degrees);
        camera.pitch_degrees = lens.pitch.unwrap_or(camera.pitch_degrees);
        camera.zoom = lens.zoom;
        // An edge of the mesh then spans under three pixels.
        let detail = ((size[0].min(size[1]) as f32 * lens.zoom) as u32).clamp(128, 1536);
        LitSettings {
            camera,
            tiles: scene.tiles,
            displacement: scene.displacement,
            environment: scene.environment.clone(),
            environment_degrees: scene.rotate_environment,
            background: scene.background,
            exposure: lens.exposure,
            tone_mapped: !lens.no_tone_map,
            bloom: lens.bloom,
            supersampling: quality.supersample,
            detail: quality.detail.unwrap_or(detail),
            ..usual
        }
    }
}

fn picture_size(text: &str) -> Result<[u32; 2], String> {
    let fits = |sides: &[u32; 2]| sides.iter().all(|&side| side <= LitView::MAX_SIZE);
    size(text)
        .ok()
        .filter(fits)
        .ok_or_else(|| format!("expected N or WxH, each from 1 to {}", LitView::MAX_SIZE))
}

fn background(text: &str) -> Result<Background, String> {
    match (text.to_lowercase().as_str(), hex_color(text)) {
        ("backdrop", _) => Ok(Background::Backdrop),
        ("environment", _) => Ok(Background::Environment),
        ("transparent", _) => Ok(Background::Transparent),
        (_, Some([red, green, blue, 1.0])) => Ok(Background::Color([red, green, blue])),
        _ => Err("expected backdrop, environment, transparent, or an opaque colour as #rrggbb".to_owned()),
    }
}
