//! The shaders of the web page.

use veinwork_graph::Diagnostic;

use super::{ShaderPackage, glsl};

/// The same function, `vw_pixel(pixel, values, view)`, in two languages.
///
/// `values` is an array of four-word vectors that hold floats by their bits. The first two are the
/// place of the picture's corner (x, y, z) and the size of a pixel, then the direction of the light
/// and the time. Each parameter has one more.
#[derive(Clone, Debug)]
pub struct PageShaders {
    /// For WebGPU, with textures in group 0 from binding 0.
    pub wgsl: String,
    /// For WebGL 2, with textures named `material_texture_0` and so on.
    pub glsl: String,
}

impl ShaderPackage {
    /// The shaders of a package whose language is [`Language::Html`](super::Language::Html).
    pub fn page_shaders(&self) -> Result<PageShaders, Diagnostic> {
        let wgsl = self.page_wgsl();
        let glsl = [glsl::ES_VERSION, glsl::ES_PRECISION, &glsl::functions(&wgsl, true)?].concat();
        Ok(PageShaders { wgsl, glsl })
    }

    pub(super) fn page_wgsl(&self) -> String {
        let parameters = &self.export.parameters;
        let settings = parameters.iter().zip(2..).map(|(exposed, slot)| {
            let floats = format!("bitcast<vec4f>(values[{slot}])");
            let value = match exposed.wgsl_type {
                "u32" => format!("values[{slot}].x"),
                "f32" => floats + ".x",
                "vec3f" => floats + ".xyz",
                _ => floats,
            };
            format!("    parameters.{} = {value};\n", exposed.member)
        });
        let entry = include_str!("page.wgsl").replace("COUNT", &(2 + parameters.len()).to_string());
        self.export.code.clone() + &entry.replace("    SETTINGS\n", &settings.collect::<String>())
    }
}
