//! How to bake.

use std::sync::Arc;

use veinwork_codegen::{Plan, Request, Target, Values};
use veinwork_graph::{Diagnostics, Graph, Space};
use veinwork_render::View;

use crate::engine::Companion;
use crate::{Animation, Depth, Engine, MeshLayout};

/// How to bake.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakeOptions {
    /// The size, the time and any supersampling.
    pub view: View,
    /// The depth of every map. Height has at least 16 bits.
    pub depth: Depth,
    /// [`Values::Live`] lets later bakes with other values reuse the compiled shader. On a GPU, where it
    /// is quicker, every bake is [`Values::Staged`].
    pub values: Values,
    /// How the maps are packed and named.
    pub engine: Engine,
    /// The mesh into whose UVs a `Solid` material is baked.
    pub mesh: Option<Arc<MeshLayout>>,
    /// Frames to bake, from the view's time on.
    pub animation: Option<Animation>,
}

impl Default for BakeOptions {
    /// The whole tile at 2048².
    fn default() -> Self {
        Self::new(View::new([2048; 2]))
    }
}

impl BakeOptions {
    /// Plain 8-bit maps of this view.
    pub fn new(view: View) -> Self {
        Self {
            view,
            depth: Depth::Png8,
            values: Values::Constant,
            engine: Engine::default(),
            mesh: None,
            animation: None,
        }
    }

    pub(crate) fn plan(&self, graph: &Graph, target: Target, values: Values) -> Result<Plan, Diagnostics> {
        let request = Request { target, values };
        if self.mesh.is_some() { Plan::new(graph, &request) } else { self.view.plan(graph, &request) }
    }

    /// Why they do not suit the material or one another, if they do not.
    pub(super) fn check(&self, graph: &Graph) -> Result<(), String> {
        self.engine.check()?;
        if self.engine.companion == Some(Companion::Gltf) && self.depth == Depth::Exr {
            return Err("glTF cannot hold EXR images; use 8 or 16 bits".to_owned());
        }
        match self.mesh {
            Some(_) if graph.space != Space::Solid => Err(format!(
                "only a Solid material is baked onto a mesh; this one is in {:?} space, and its plain maps fit any UVs",
                graph.space
            )),
            Some(_) if self.view.supersample > 1 => {
                Err("a bake onto a mesh cannot be supersampled; bake it larger and scale it down".to_owned())
            }
            _ => Ok(()),
        }
    }
}
