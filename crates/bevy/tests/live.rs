//! Draws materials in a real Bevy app with no window. It needs an adapter; lavapipe is enough.

use std::path::Path;
use std::time::{Duration, Instant};

use bevy::asset::LoadState;
use bevy::camera::RenderTarget;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_veinwork::graph::{Document, Library, Node};
use bevy_veinwork::{Channel, VeinworkMaterial, VeinworkPlugin, VeinworkSettings};

/// Emits `tint * gain`. The parameters' order makes the uniform need padding, and then pack tightly.
const LAMP: &str = r##"(
    version: 1,
    parameters: {
        "spare": (type: Seed, default: 5),
        "tint": (type: Vector, default: [1, 0, 0]),
        "gain": (type: Float, default: 1, range: (0, 1)),
    },
    nodes: {
        "tint": (kind: "parameter", values: {"name": "tint"}),
        "gain": (kind: "parameter", values: {"name": "gain"}),
        "glow": (kind: "math", values: {"op": "multiply"}, links: {"a": "tint.value", "b": "gain.value"}),
        "out": (kind: "output", values: {"base_color": "#000"}, links: {"emission": "glow.result"}),
    },
)"##;

#[derive(Resource, Default)]
struct Centre([u8; 3]);

struct Stage {
    app: App,
    target: Handle<Image>,
}

impl Stage {
    fn new(folder: &Path) -> Self {
        let plugins = DefaultPlugins
            .set(AssetPlugin { file_path: folder.to_str().unwrap().to_owned(), ..default() })
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>();
        let mut app = App::new();
        app.add_plugins((plugins, VeinworkPlugin))
            .init_resource::<Centre>()
            .insert_resource(GlobalAmbientLight::NONE);
        app.finish();
        app.cleanup();
        let target =
            app.world_mut().add_asset(Image::new_target_texture(64, 64, TextureFormat::Rgba8UnormSrgb, None));
        app.world_mut().spawn((
            Camera3d::default(),
            RenderTarget::Image(target.clone().into()),
            (Tonemapping::None, DebandDither::Disabled, Msaa::Off),
            Transform::from_xyz(0.0, 0.0, 3.0),
        ));
        Self { app, target }
    }

    fn server(&self) -> &AssetServer {
        self.app.world().resource()
    }

    fn show(&mut self, material: &Handle<VeinworkMaterial>) -> Entity {
        let mesh = self.app.world_mut().add_asset::<Mesh>(Cuboid::default());
        self.app.world_mut().spawn((Mesh3d(mesh), MeshMaterial3d(material.clone()))).id()
    }

    /// Loading and watching happen on other threads, so the deadline only keeps a failure from hanging.
    #[track_caller]
    fn run_until(&mut self, holds: impl Fn(&World) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !holds(self.app.world()) {
            assert!(Instant::now() < deadline, "the centre is {:?}", self.app.world().resource::<Centre>().0);
            let shot = Screenshot::image(self.target.clone());
            self.app.world_mut().spawn(shot).observe(
                |shot: On<ScreenshotCaptured>, mut centre: ResMut<Centre>| {
                    centre.0 = shot.image.get_color_at(32, 32).unwrap().to_srgba().to_u8_array_no_alpha();
                },
            );
            self.app.update();
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    #[track_caller]
    fn sees(&mut self, srgb: [u8; 3]) {
        self.run_until(|world| {
            world.resource::<Centre>().0.iter().zip(srgb).all(|(a, b)| a.abs_diff(b) <= 1)
        });
    }
}

#[test]
fn a_material_follows_its_parameters_and_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let (mut lamp, library) = (Document::from_ron(LAMP).unwrap(), Library::builtin());
    lamp.save(folder.path().join("lamp.ron")).unwrap();
    let mut buffered = lamp.clone();
    buffered.nodes.insert("noise".into(), Node::new("fbm"));
    buffered.nodes.insert("soft".into(), Node::new("blur").linked("input", "noise.value"));
    buffered.nodes.get_mut("out").unwrap().links.insert("roughness".into(), "soft.result".into());
    for name in ["refused.ron", "trimmed.json"] {
        buffered.save(folder.path().join(name)).unwrap();
    }

    let mut stage = Stage::new(folder.path());
    let handle = stage.server().load("lamp.ron");
    let cube = stage.show(&handle);
    stage.sees([255, 0, 0]);

    {
        let mut materials = stage.app.world_mut().resource_mut::<Assets<VeinworkMaterial>>();
        let mut material = materials.get_mut(&handle).unwrap();
        material.set("tint", [0, 1, 1]).unwrap();
        material.set("gain", 0.5).unwrap();
        assert!(material.set("gain", 2).unwrap_err().to_string().contains("out of range"));
        assert!(material.set("gian", 1).unwrap_err().to_string().contains("did you mean `gain`?"));
    }
    stage.sees([0, 188, 188]);

    // The editor saves in this way, by renaming a new file over the old. The uniform's layout changes too.
    lamp.parameters.shift_remove("spare");
    lamp.set("tint", [0, 0, 1], &library).unwrap();
    lamp.save(folder.path().join("lamp.ron")).unwrap();
    stage.sees([0, 0, 255]);

    let refused: Handle<VeinworkMaterial> = stage.server().load("refused.ron");
    stage.run_until(|world| world.resource::<AssetServer>().load_state(&refused).is_failed());
    let LoadState::Failed(error) = stage.server().load_state(&refused) else { unreachable!() };
    for words in ["refused.ron:", "node `soft`", "[BaseColor, Emission]", "veinwork bake --target bevy"] {
        assert!(error.to_string().contains(words), "{error}");
    }

    let keep = |settings: &mut VeinworkSettings| {
        settings.channels = Some(vec![Channel::BaseColor, Channel::Emission])
    };
    let trimmed = stage.server().load_builder().with_settings(keep).load("trimmed.json");
    stage.app.world_mut().despawn(cube);
    stage.show(&trimmed);
    stage.sees([255, 0, 0]);
}
