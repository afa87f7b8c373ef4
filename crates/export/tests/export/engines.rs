//! Each engine's packing, and what its companion says.

use image::ColorType;
use veinwork_codegen::Values;
use veinwork_export::{Depth, Engine};
use veinwork_graph::{Document, Library, Node, srgb_from_linear};

use crate::{Oven, assert_near, fixture, formulas, graph_of, names, options};

#[test]
fn every_engine_packs_and_names_its_maps() {
    let (graph, mut oven) = (graph_of(&fixture("slope").document), Oven::new());
    // At pixel (1, 2) of 5×3.
    let (roughness, metallic, occlusion) = (1.5 / 5.0, 2.5 / 3.0, 0.8);
    let height = 0.25 * roughness + 0.5 * metallic;
    // It rises to the right and downwards, so it faces left and up.
    let [x, y, z] = [-0.25, 0.5, 1.0].map(|axis| axis / 1.3125_f32.sqrt() * 0.5 + 0.5);
    let orm = [occlusion, roughness, metallic, 1.0];
    let mask = |detail| [metallic, occlusion, detail, 1.0 - roughness];
    let engines = [
        ("gltf", "m_base_color m_orm m_normal m_height m_emission m.glb", orm, y, height),
        ("godot", "m_albedo m_orm m_normal m_height m_emission m.tres", orm, y, height),
        ("bevy", "m_base_color m_orm m_normal m_depth m_emissive m_values.json", orm, y, 1.0 - height),
        ("unreal", "T_m_BC T_m_ORM T_m_N T_m_H T_m_E m_values.json", orm, 1.0 - y, height),
        (
            "unity-urp",
            "m_BaseMap m_MetallicMap m_NormalMap m_HeightMap m_EmissionMap m_values.json",
            mask(0.0),
            y,
            height,
        ),
        (
            "unity-hdrp",
            "m_BaseMap m_MaskMap m_NormalMap m_HeightMap m_EmissiveMap m_values.json",
            mask(1.0),
            y,
            height,
        ),
    ];
    for (engine, files, packed, green, height) in engines {
        let written = oven.bake(&graph, &options(engine, [5, 3])).unwrap();
        let names = names(&written);
        assert_eq!(names.join(" ").replace(".png", ""), files);
        let pixel = |index: usize| oven.pixel(names[index], 1, 2);
        assert_near(&pixel(0), &[128.0 / 255.0, 64.0 / 255.0, 32.0 / 255.0, 1.0]);
        assert_near(&pixel(1), &packed);
        assert_near(&pixel(2), &[x, green, z]);
        assert!((pixel(3)[0] - height).abs() < 2e-5, "{engine}: height has 16 bits");
        assert_near(&pixel(4), &[3.0 / 4.0, 0.5 / 4.0, 0.0].map(|light| srgb_from_linear(light) as f32));
    }
    let resource = oven.text("m.tres");
    assert!(
        resource.contains("emission_energy_multiplier = 4.0") && resource.contains("heightmap_scale = 100.0")
    );
    let glb = std::fs::read(oven.path("m.glb")).unwrap();
    assert!(String::from_utf8_lossy(&glb).contains(r#""emissiveStrength":4.0"#));
}

#[test]
fn a_plain_bake_keeps_the_strength_of_its_emission_and_forgets_an_old_one() {
    let mut oven = Oven::new();
    let strength = |oven: &Oven| {
        let values: serde_json::Value = serde_json::from_str(&oven.text("m_values.json")).unwrap();
        values["emission_strength"].as_f64().unwrap()
    };
    let dim = formulas("", &[("emission", "x")]);
    assert_eq!(names(&oven.bake(&dim, &options("plain", [64, 2])).unwrap()), ["m_emission.png"]);

    // Only the last column is bright.
    let spark = formulas("", &[("emission", "0.5 + 6 * floor(x + 0.01)")]);
    let written = oven.bake(&spark, &options("plain", [64, 2])).unwrap();
    assert!(written.notes[0].contains("divided by 8"), "{:?}", written.notes);
    assert_eq!(strength(&oven), 8.0);
    assert_near(&oven.pixel("m_emission.png", 63, 0), &[srgb_from_linear(6.5 / 8.0) as f32]);

    oven.bake(&dim, &options("plain", [64, 2])).unwrap();
    assert_eq!(strength(&oven), 1.0);
    let mut floats = options("plain", [64, 2]);
    floats.depth = Depth::Exr;
    oven.bake(&spark, &floats).unwrap();
    assert_eq!((oven.pixel("m_emission.exr", 63, 0)[0], strength(&oven)), (6.5, 1.0));
}

#[test]
fn opacity_goes_into_the_base_colour_only_where_there_is_some() {
    let mut oven = Oven::new();
    for (opacity, color, is_blended) in [("1", ColorType::Rgb8, false), ("x", ColorType::Rgba8, true)] {
        oven.bake(&formulas("", &[("opacity", opacity)]), &options("godot", [2, 2])).unwrap();
        assert_eq!(image::open(oven.path("m_albedo.png")).unwrap().color(), color);
        assert_eq!(oven.text("m.tres").contains("transparency"), is_blended);
    }
    assert_near(&oven.pixel("m_albedo.png", 0, 0)[3..], &[0.25]);
}

#[test]
fn a_users_target_is_found_by_name_and_its_mistakes_are_named() {
    let mut oven = Oven::new();
    let find = |channels: &str, name: &str| {
        let text = format!(r#"(maps: [(name: "{name}", channels: "{channels}")])"#);
        std::fs::write(oven.path("mine.ron"), text).unwrap();
        Engine::find("mine", Some(oven.folder.path())).map_err(|error| error.to_string())
    };
    assert!(find("rougness", "a").unwrap_err().contains("did you mean `roughness`?"));
    assert!(find("normal.w", "a").unwrap_err().contains("no component `w`"));
    assert!(find("normal, height, 1", "a").unwrap_err().contains("5 channels"));
    assert!(find("height", "../a").unwrap_err().contains("file names"));
    let engine = find("normal.x, 1 - roughness, 0.2, height", "all").unwrap();
    assert!(Engine::names(Some(oven.folder.path())).contains(&"mine".to_owned()));

    let graph = formulas("", &[("roughness", "0.25"), ("height", "0.6")]);
    let mut options = options("plain", [2, 2]);
    options.engine = engine;
    oven.bake(&graph, &options).unwrap();
    assert_near(&oven.pixel("m_all.png", 0, 0), &[0.5, 0.75, 0.2, 0.6]);
    assert_eq!(image::open(oven.path("m_all.png")).unwrap().color(), ColorType::Rgba16);
}

#[test]
fn a_users_target_is_read_as_materials_are() {
    let folder = tempfile::tempdir().unwrap();
    let find = |file: &str, bytes: &[u8], name: &str| {
        std::fs::write(folder.path().join(file), bytes).unwrap();
        Engine::find(name, Some(folder.path())).map_err(|error| error.to_string())
    };
    let strict = br#"(maps: [(name: "a", channels: "normal.x, height, 1")], companion: Some(Godot))"#;
    let ron = "\u{feff}// Ours.\r\n(maps: [(name: \"a\", channels: \"Normal.X,\tHEIGHT, 1.0,\",),], companion: godot)";
    let json = br#"{"maps": [{"name": "a", "channels": "normal.x,height,1"},], /**/ "companion": "GODOT"}"#;
    let notepad: Vec<u8> = ron.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let expected = Ok(find("a.ron", strict, "a").unwrap());
    assert_eq!(find("Ours.RON", &notepad, "ours"), expected);
    assert_eq!(find("c.json", json, folder.path().join("c.json").to_str().unwrap()), expected);
    assert!(find("d.ron", b"", "d").unwrap_err().contains("the file is empty"));
    assert!(find("d.ron", &strict[..20], "d").unwrap_err().contains("cut short"));
    let many = format!("(maps: [{}])", r#"(name: "a", channels: "1"),"#.repeat(49));
    assert!(find("d.ron", many.as_bytes(), "d").unwrap_err().contains("more than 48 maps"));
    assert_eq!(Engine::find("Unity-URP", None), Engine::find("unity-urp", None));
}

#[test]
fn an_extra_output_cannot_take_the_name_of_a_map() {
    let graph = formulas(r#"outputs: {"ORM": (type: Float)},"#, &[("ORM", "x")]);
    let mut oven = Oven::new();
    assert!(oven.bake(&graph, &options("gltf", [2, 2])).unwrap_err().to_string().contains("two maps"));
    assert_eq!(oven.folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn variants_compile_nothing_after_the_first() {
    let (mut graph, mut oven) = (graph_of(&fixture("awkward").document), Oven::new());
    let mut options = options("gltf", [8, 8]);
    options.values = Values::Live;
    let mut bake = |seed| {
        graph.seed = seed;
        oven.bake(&graph, &options).unwrap();
        (oven.renderer.stats().compiles, oven.pixel("m_height.png", 3, 3))
    };
    let (first, second) = (bake(0), bake(1));
    assert!(first.0 == second.0 && first.1 != second.1, "{first:?} {second:?}");
}

#[test]
fn a_glowing_material_is_evaluated_once_and_compiles_nothing_for_another_strength() {
    let mut document = Document::default();
    let light = Node::new("expression").with("formula", "a * x * y");
    document.nodes.insert("light".into(), light);
    document.nodes.insert("out".into(), Node::new("output").linked("emission", "light.result"));
    let (mut oven, mut options) = (Oven::new(), options("plain", [16, 16]));
    options.values = Values::Live;
    for (brightness, strength, depth) in
        [(1.0, 1.0, Depth::Png8), (40.0, 64.0, Depth::Png8), (3.0, 4.0, Depth::Png16)]
    {
        document.set("light.a", brightness, &Library::builtin()).unwrap();
        options.depth = depth;
        oven.bake(&graph_of(&document), &options).unwrap();
        // The maps' shader and the depth's.
        assert_eq!(oven.renderer.stats().compiles, 2);
        let levels = if depth == Depth::Png8 { 255.0 } else { 65535.0 };
        for (x, y, pixel) in
            image::open(oven.path("m_emission.png")).unwrap().into_rgb32f().enumerate_pixels()
        {
            let light = brightness * (f64::from(x) + 0.5) * (f64::from(y) + 0.5) / 256.0;
            assert!((f64::from(pixel[1]) - srgb_from_linear(light / strength)).abs() * levels < 0.51);
        }
    }
}

#[test]
fn an_alpha_that_shows_only_in_the_last_rows_is_kept_without_a_compile() {
    let graph = formulas("", &[("opacity", "1 - 0.5 * floor(y + 0.001)"), ("emission", "3 * y")]);
    let mut oven = Oven::new();
    // Wide enough to be rendered in several strips.
    oven.bake(&graph, &options("godot", [512, 1200])).unwrap();
    assert_near(&[0, 1199].map(|row| oven.pixel("m_albedo.png", 9, row)[3]), &[1.0, 0.5]);
    assert_near(&oven.pixel("m_emission.png", 9, 599), &[srgb_from_linear(1.5 / 4.0) as f32]);
    assert_eq!(oven.renderer.stats().compiles, 2);
}
