//! Custom code whose loops never end.

use veinwork_codegen::{Plan, Request, Values};
use veinwork_graph::{Library, MaterialFile};
use veinwork_render::{Lane, RenderError, Renderer, View};

use crate::support::gpu;

fn render(renderer: &mut Renderer, statements: &str, values: Values) -> Result<Vec<f32>, RenderError> {
    let text = format!(
        r##"(version: 1, kinds: {{"own": (cost: 500, outputs: {{"value": (type: Float)}}, wgsl: r#"
            fn value(here: vec3f) -> f32 {{
                var sum = 0.0;
                {statements}
                return sum;
            }}"#)}},
            nodes: {{"n": (kind: "own"), "out": (kind: "output", links: {{"height": "n.value"}})}})"##
    );
    let graph = MaterialFile::parse("m.ron", &text).unwrap().graph(&Library::builtin()).unwrap();
    let plan = Plan::new(&graph, &Request { values, ..Request::default() }).unwrap();
    renderer.pixels(&plan, &View::new([16, 4]), &[Lane::Value(7)])
}

#[test]
fn an_endless_loop_is_an_error_that_names_its_kind_and_spoils_nothing() {
    let mut renderer = Renderer::new(gpu());
    for (statements, values) in [
        ("loop { sum += 1.0; if sum < 0.0 { break; } }", Values::Constant),
        ("while here.x > 0.9 { continue; }", Values::Live),
        ("for (;;) { for (var i = 0; i < i32(here.z); i++) {} while here.z > 1.0 {} }", Values::Staged),
        ("// unroll\nfor (var i = 0; i < 2000000000; i++) { sum += here.x; }", Values::Live),
        ("// A line ends here too.\u{2028}while here.x > 0.0 { sum += 1.0; }", Values::Constant),
    ] {
        let error = render(&mut renderer, statements, values).unwrap_err();
        assert_eq!(
            error.to_string(),
            "a loop in the kind `own` never ends, or takes over 50000 turns for one pixel",
            "{statements}"
        );
    }
    let long = "for (var i = 0; i < 50000; i++) { sum += 1.0 + here.z; }";
    assert_eq!(render(&mut renderer, long, Values::Live).unwrap(), [50_000.0; 64]);
}
