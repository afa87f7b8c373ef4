//! One offline web page that shows the material live.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use serde_json::{Value, json};
use veinwork_codegen::{Channel, ShaderPackage, VIEWS};
use veinwork_graph::{Diagnostic, Graph};

use super::textures::Texture;
use super::{ShaderOptions, describe};

/// Everything that comes from the material goes in as JSON, which the script reads as data.
pub fn html(
    graph: &Graph,
    package: &ShaderPackage,
    textures: &[Texture],
    title: &str,
    options: &ShaderOptions,
) -> Result<String, Diagnostic> {
    let (shaders, plan) = (package.page_shaders()?, &package.export.plan);
    let channels = plan.roots[0].channels;
    let has_relief = channels.contains(Channel::Height) || channels.contains(Channel::Normal);
    let is_offered = |view: &&str| match Channel::named(view) {
        Some(Channel::Normal) => has_relief,
        channel => channel.is_none_or(|channel| channels.contains(channel)),
    };
    let views = VIEWS.iter().zip(0..).filter(|view| is_offered(view.0));
    let data = json!({
        "title": title,
        "description": options.about.description,
        "views": views.map(|(name, number)| json!({"name": name, "number": number})).collect::<Vec<_>>(),
        "view": if has_relief { "lit" } else { "color" },
        "space": graph.space,
        "animated": plan.shader.animated,
        "period": graph.period,
        "time": options.time,
        "parameters": package.export.parameters.iter().map(describe).collect::<Vec<_>>(),
        "fixed": package.fixed_parameters,
        "wgsl": shaders.wgsl,
        "glsl": shaders.glsl,
        "textures": textures.iter().map(packed).collect::<Vec<_>>(),
    });
    // With no `<`, nothing in it can end the element or open a comment. Some tools end a line at the others.
    let data = data
        .to_string()
        .replace('<', "\\u003c")
        .replace('\u{2028}', "\\u2028")
        .replace('\u{2029}', "\\u2029");
    let page = include_str!("page/page.html")
        .replace("/* STYLE */", include_str!("page/page.css"))
        .replace("/* SCRIPT */", concat!(include_str!("page/backends.js"), include_str!("page/controls.js")));
    Ok(page.replace("\"DATA\"", &data))
}

/// A texture's floats, a byte of each texel at a time, which deflates far better than whole texels.
fn packed(texture: &Texture) -> Value {
    let texels = texture.image.to_rgba32f();
    let bytes: &[u8] = bytemuck::cast_slice(texels.as_raw());
    let channels = if texture.is_float { 1 } else { 4 };
    let mut deflated = ZlibEncoder::new(Vec::new(), Compression::default());
    for first in 0..4 * channels {
        let plane: Vec<u8> = bytes[first..].iter().step_by(16).copied().collect();
        deflated.write_all(&plane).expect("memory takes any bytes");
    }
    let data = BASE64_STANDARD.encode(deflated.finish().expect("memory takes any bytes"));
    json!({"width": texels.width(), "height": texels.height(), "channels": channels, "data": data})
}
