//! Exported shaders, in Khronos' validators.

use std::path::Path;
use std::process::Command;

use veinwork_codegen::{Channel, Language, PackageOptions};
use veinwork_export::{ExportError, ShaderOptions, Written, export_shader};
use veinwork_graph::{Document, Graph, Library, Node, Space, check};
use veinwork_render::{Gpu, Renderer};

use crate::{assert_near, fixture, graph_of, names};

fn export(
    graph: &Graph,
    path: &Path,
    package: PackageOptions,
) -> Result<(Written, serde_json::Value), ExportError> {
    let about = fixture("awkward").document.about;
    let mut options = ShaderOptions::new(package);
    (options.buffer_size, options.time, options.about) = ([4, 4], 2.0, about);
    export_shader(graph, path, &options, || Gpu::new().map(Renderer::new))
}

fn package(language: Language) -> PackageOptions {
    PackageOptions { language, ..PackageOptions::default() }
}

/// Fails unless the language's validator takes the file.
#[track_caller]
fn validate(language: Language, path: &Path, what: &str) {
    let (program, arguments) = match language {
        Language::Spirv => ("spirv-val", "--target-env vulkan1.0"),
        Language::Hlsl => ("glslangValidator", "-D -V -e main -S frag -o out.spv"),
        _ => ("glslangValidator", "-l -S frag"),
    };
    let output = Command::new(program)
        .args(arguments.split(' '))
        .arg(path)
        .current_dir(path.parent().unwrap())
        .output();
    let output = output.expect("glslang-tools and spirv-tools are installed");
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{what} as {language}: {said}");
}

const VALIDATED: [Language; 4] = [Language::Glsl, Language::GlslEs, Language::Hlsl, Language::Spirv];

#[test]
fn awkward_text_and_textures_are_valid_in_every_language() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shader");
    for name in ["awkward", "buffered"] {
        let graph = graph_of(&fixture(name).document);
        for language in VALIDATED {
            export(&graph, &path, PackageOptions { freeze: true, ..package(language) }).unwrap();
            validate(language, &path, name);
        }
    }
}

/// GLSL ES 3.00 is the poorest of the languages. Each kind is its own module, so a failure names it.
#[test]
fn every_output_of_every_kind_is_valid_glsl_es() {
    let (library, folder) = (Library::builtin(), tempfile::tempdir().unwrap());
    let path = folder.path().join("shader");
    let mut checked = 0;
    for (kind, space) in library.kinds().flat_map(|kind| [(kind.clone(), Space::Tile), (kind, Space::Solid)])
    {
        let mut document = Document { space, ..Document::default() };
        let mut out = Node::new("output");
        for (port, output) in &kind.declaration.outputs {
            let name = if output.ty == veinwork_graph::PortType::Material {
                "material".into()
            } else {
                format!("x_{port}")
            };
            if name != "material" {
                let color =
                    veinwork_graph::Output { ty: veinwork_graph::PortType::Color, ..Default::default() };
                document.outputs.insert(name.clone(), color);
            }
            out = out.linked(&name, &format!("node.{port}"));
        }
        document.nodes.extend([("node".into(), Node::new(&kind.name)), ("out".into(), out)]);
        // Some kinds cannot stand alone, or in Solid space.
        let Ok(graph) = check(&document, &library).into_graph() else { continue };
        let options = PackageOptions { freeze: true, ..package(Language::GlslEs) };
        let Ok(package) = veinwork_codegen::ShaderPackage::new(&graph, &options) else { continue };
        std::fs::write(&path, package.write(&kind.name, &[]).unwrap().bytes).unwrap();
        validate(Language::GlslEs, &path, &kind.name);
        checked += 1;
    }
    assert!(checked > 80, "only {checked} were checked");
}

#[test]
fn two_prefixed_materials_share_a_shader() {
    let folder = tempfile::tempdir().unwrap();
    let (path, graph) = (folder.path().join("shader"), graph_of(&fixture("awkward").document));
    let both = |language| {
        let texts = ["first", "second_"].map(|prefix| {
            let options = PackageOptions { prefix: Some(prefix.to_owned()), ..package(language) };
            let member = export(&graph, &path, options).unwrap().1["parameters"][0]["member"].clone();
            (std::fs::read_to_string(&path).unwrap(), member.as_str().unwrap().to_owned())
        });
        (texts[0].0.clone() + &texts[1].0, texts[0].1.clone())
    };
    let body = |vector: &str, member: &str| {
        format!(
            "first_Parameters chosen = first_default_parameters(); chosen.{member} = 2.0; {vector} at = {vector}(0.0, 0.0, 0.0);
            float height = first_material_with(at, 0.0, 0.01, chosen).height + second_material_at(at, 0.0).height;"
        )
    };
    let (code, member) = both(Language::GlslEs);
    std::fs::write(&path, format!("#version 300 es\n{code}void main() {{ {} }}", body("vec3", &member)))
        .unwrap();
    validate(Language::GlslEs, &path, "two materials");
    let (code, member) = both(Language::Hlsl);
    std::fs::write(
        &path,
        format!("{code}float main() : SV_Target0 {{ {} return height; }}", body("float3", &member)),
    )
    .unwrap();
    validate(Language::Hlsl, &path, "two materials");

    let uses = "fn both() -> f32 { return first_material_at(vec3f(), 0.0).height + second_default_parameters().input; }";
    let source = veinwork_render::wgpu::ShaderSource::Wgsl((both(Language::Wgsl).0 + uses).into());
    let device = Gpu::new().unwrap().device;
    let module = veinwork_render::wgpu::ShaderModuleDescriptor { label: None, source };
    // wgpu panics at a module that is not valid.
    drop(device.create_shader_module(module));

    let refused =
        export(&graph, &path, PackageOptions { prefix: Some("a; b".into()), ..package(Language::Glsl) });
    assert!(refused.unwrap_err().to_string().contains("cannot start a name"));
}

#[test]
fn a_buffer_that_would_change_is_refused_until_it_is_left_out_or_frozen() {
    let folder = tempfile::tempdir().unwrap();
    let (path, graph) = (folder.path().join("m.wgsl"), graph_of(&fixture("buffered").document));
    let refusal = export(&graph, &path, package(Language::Wgsl)).unwrap_err().to_string();
    for part in ["moving", "time, `level`", "--channels base_color,opacity,metallic", "--freeze"] {
        assert!(refusal.contains(part) && !refusal.contains("steady"), "{refusal}");
    }
    let refusal = export(&graph, &path, package(Language::Shadertoy)).unwrap_err().to_string();
    assert!(refusal.contains("steady") && refusal.contains("--channels opacity,metallic"), "{refusal}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);

    let channels = Some([Channel::BaseColor].into_iter().collect());
    let (written, _) = export(&graph, &path, PackageOptions { channels, ..package(Language::Wgsl) }).unwrap();
    assert_eq!(names(&written), ["m.wgsl", "m_texture_0.exr"]);

    let (written, interface) =
        export(&graph, &path, PackageOptions { freeze: true, ..package(Language::Wgsl) }).unwrap();
    assert!(written.notes[0].contains("`level`") && written.notes[1].contains("2 s"), "{:?}", written.notes);
    assert_eq!(interface["parameters"].as_array().unwrap().len(), 1);
    let code = std::fs::read_to_string(&path).unwrap();
    assert!(code.contains("current_parameters.shine") && !code.contains("current_parameters.level"));
    let moving =
        interface["textures"].as_array().unwrap().iter().find(|texture| texture["holds"] == "moving.input");
    let texels =
        image::open(folder.path().join(moving.unwrap()["file"].as_str().unwrap())).unwrap().into_rgba32f();
    assert_near(&texels[(0, 3)].0, &[0.25 + 0.875 * 2.0]);
}

#[test]
fn spirv_says_where_its_parameters_lie() {
    let folder = tempfile::tempdir().unwrap();
    export(&graph_of(&fixture("awkward").document), &folder.path().join("m.spv"), package(Language::Spirv))
        .unwrap();
    let interface: serde_json::Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("m.spv.json")).unwrap()).unwrap();
    let offsets: Vec<_> =
        (0..4).map(|index| interface["parameters"][index]["offset"].as_u64().unwrap()).collect();
    // std140 after 16 bytes of time and step: a float, a vec3, a vec4 and a uint.
    assert_eq!(offsets, [16, 32, 48, 64]);
}
