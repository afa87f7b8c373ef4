//! Ids, names and paths that some language or system would take for something else.

use std::process::Command;

use veinwork_codegen::Language;
use veinwork_graph::{Document, Input, Node};

use crate::{Scratch, repository};

const KEYWORDS: &str = "fn let loop self true f32 vec3f array mix texture sampler input in out float3 half uniform \
    main gl gl_Position GL_ES __LINE__ class kernel vertex metal matrix linear register cbuffer NULL iTime Material \
    Parameters material parameters position time current vw vw_time box dyn __proto__ COUNT SETTINGS";
const COLLIDING: &[&str] = &["a b", "a-b", "a_b", "a__b", "_a_b", "a_b_2", "é", "è", "纹理", "😀", "1", "_"];
const MARKS: &[&str] =
    &["*/ INJECTED", "\nINJECTED", "\rINJECTED", "\u{2028}INJECTED", "/*", "\\", "\"", "</script>", "${x}"];

/// Adds 1/128 for each name, through a node and a parameter that both have it.
fn sum() -> (Document, f32) {
    let names: Vec<_> = KEYWORDS.split(' ').chain(COLLIDING.iter().chain(MARKS).copied()).collect();
    let mut document = Document::default();
    let mut previous = None;
    for (index, &name) in names.iter().enumerate() {
        let input = Input { default: Some((1.0 / 128.0).into()), help: name.to_owned(), ..Input::default() };
        let mut node =
            Node::new("math").with("op", "add").with("a", 0).linked("b", &format!("p{index}.value"));
        node.links.extend(previous.replace(format!("{name}.result")).map(|link| ("a".to_owned(), link)));
        document.parameters.insert(name.to_owned(), input);
        document.nodes.insert(format!("p{index}"), Node::new("parameter").with("name", name));
        document.nodes.insert(name.to_owned(), node);
    }
    document.nodes.insert("total".into(), Node::new("reroute").linked("input", &previous.unwrap()));
    document.nodes.insert("end".into(), Node::new("output").linked("roughness", "total.result"));
    (document, names.len() as f32 / 128.0)
}

#[test]
fn any_id_compiles_and_stays_text_in_every_language() {
    let (scratch, (document, total)) = (Scratch::new(), sum());
    document.save(scratch.path("sum.ron")).unwrap();
    scratch.run(&["render", "sum.ron", "--output", "total.result", "--size", "1", "-o", "sum.exr"]).ok();
    assert_eq!(image::open(scratch.path("sum.exr")).unwrap().into_rgb32f()[(0, 0)][0], total);

    for language in Language::ALL {
        // Every language but WGSL itself is translated from WGSL that naga has validated.
        scratch.run(&["export", "sum.ron", "--target", language.name(), "-o", "shader"]).ok();
        let code = String::from_utf8_lossy(&std::fs::read(scratch.path("shader")).unwrap()).into_owned();
        assert!(!code.split(['\n', '\r', '\u{2028}']).any(|line| line.starts_with("INJECTED")), "{language}");
        let arguments = match language {
            Language::Glsl | Language::GlslEs => "-l -S frag shader",
            Language::Hlsl => "-D -V -e main -S frag -o out.spv shader",
            Language::Bevy => {
                assert!(code.contains(" in_2: f32,") && !code.contains(" in: f32,"));
                continue;
            }
            Language::Html => {
                assert_eq!(code.matches("</script>").count(), code.matches("<script").count());
                continue;
            }
            _ => continue,
        };
        let validator = Command::new("glslangValidator")
            .args(arguments.split(' '))
            .current_dir(scratch.path(""))
            .output();
        let said = validator.expect("glslang-tools is installed");
        assert!(said.status.success(), "{language}: {}", String::from_utf8_lossy(&said.stdout));
    }
}

#[test]
fn paths_may_hold_spaces_other_scripts_and_backslashes() {
    let scratch = Scratch::new();
    scratch.write(
        "mes matériaux/石 壁.RON",
        r#"(version: 1, nodes: {
            "фото": (kind: "image", values: {"path": "..\\my maps\\Roche é.PNG", "filtering": "Nearest"}),
            "out": (kind: "output", links: {"base_color": "фото.color"}),
        })"#,
    );
    scratch.run(&["check", "mes matériaux/石 壁.RON"]).fails(1, "Roche é.PNG: there is no such file");
    let source = repository("crates/render/tests/gpu/image_files/samples/color_plain.png");
    std::fs::create_dir(scratch.path("my maps")).unwrap();
    std::fs::copy(&source, scratch.path("my maps/Roche é.PNG")).unwrap();
    scratch.run(&["bake", "mes matériaux/石 壁.RON", "--size", "48x32", "-o", "out put"]).ok();
    let baked = image::open(scratch.path("out put/石 壁_base_color.png")).unwrap();
    assert_eq!(baked.into_rgb8(), image::open(source).unwrap().into_rgb8());
}
