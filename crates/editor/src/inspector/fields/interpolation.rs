//! What the `ramp` and `curve` nodes give, for their editors to draw in the frame of a drag.
//!
//! This repeats their WGSL, and the test below holds the two together.

use veinwork_graph::{linear_from_srgb, srgb_from_linear};

use super::color::linear_color;
use super::knots::Knots;

/// The value at `x` among sorted, non-empty `points`, by the named choice of `interpolation`.
pub fn interpolate(points: &[[f32; 2]], x: f32, interpolation: &str) -> f32 {
    let next = points.partition_point(|point| point[0] <= x);
    let point = |index: usize| points[index.min(points.len() - 1)];
    let ([x1, y1], [x2, y2]) = (point(next.saturating_sub(1)), point(next));
    if x2 <= x1 {
        return y1;
    }
    let (t, rise) = ((x - x1) / (x2 - x1), y2 - y1);
    match interpolation {
        "constant" => y1,
        "smooth" => y1 + rise * t * t * (3.0 - 2.0 * t),
        "spline" => {
            // Fritsch and Butland's slopes: the harmonic mean of two segments', or level at a peak.
            let slope = |[ax, ay]: [f32; 2], [bx, by]: [f32; 2]| {
                let other = if bx - ax > 1e-6 { (by - ay) * (x2 - x1) / (bx - ax) } else { rise };
                if other * rise > 0.0 { 2.0 * other * rise / (other + rise) } else { 0.0 }
            };
            let (start, end) =
                (slope(point(next.saturating_sub(2)), [x1, y1]), slope([x2, y2], point(next + 1)));
            y1 + t * (start + t * (3.0 * rise - 2.0 * start - end + t * (start + end - 2.0 * rise)))
        }
        _ => y1 + rise * t,
    }
}

/// A picture of what the `ramp` node gives, for the bar and for the colour of a new stop.
pub struct Ramp<'a> {
    /// Each channel's points, premultiplied, in the space that colours are mixed in.
    channels: [Vec<[f32; 2]>; 4],
    interpolation: &'a str,
    space: &'a str,
}

/// Oklab is a linear map of the cube roots of cone responses.
const CONES_FROM_RGB: [[f32; 3]; 3] =
    [[0.41222, 0.53633, 0.05145], [0.2119, 0.6807, 0.1074], [0.0883, 0.28172, 0.62998]];
const RGB_FROM_CONES: [[f32; 3]; 3] =
    [[4.07674, -3.30771, 0.23097], [-1.26844, 2.60976, -0.34132], [-0.0042, -0.70341, 1.70761]];

const LAB_FROM_ROOTS: [[f32; 3]; 3] =
    [[0.21045, 0.79362, -0.00407], [1.978, -2.42859, 0.45059], [0.0259, 0.78277, -0.80867]];
const ROOTS_FROM_LAB: [[f32; 3]; 3] =
    [[1.0, 0.39634, 0.2158], [1.0, -0.10556, -0.06385], [1.0, -0.08948, -1.29149]];

fn mapped(matrix: [[f32; 3]; 3], [x, y, z]: [f32; 3]) -> [f32; 3] {
    matrix.map(|[a, b, c]| a * x + b * y + c * z)
}

impl<'a> Ramp<'a> {
    pub fn new(knots: &Knots, interpolation: &'a str, space: &'a str) -> Self {
        let mut channels: [Vec<_>; 4] = Default::default();
        for (at, color) in &knots.list {
            let [r, g, b, alpha] = linear_color(color).unwrap_or_default();
            let [x, y, z] = match space {
                "srgb" => [r, g, b].map(|channel| srgb_from_linear(channel.into()) as f32),
                "oklab" => mapped(LAB_FROM_ROOTS, mapped(CONES_FROM_RGB, [r, g, b]).map(f32::cbrt)),
                _ => [r, g, b],
            };
            for (points, value) in channels.iter_mut().zip([x * alpha, y * alpha, z * alpha, alpha]) {
                points.push([*at as f32, value]);
            }
        }
        Self { channels, interpolation, space }
    }

    pub fn color_at(&self, at: f32) -> [f32; 4] {
        let [x, y, z, alpha] =
            self.channels.each_ref().map(|points| interpolate(points, at, self.interpolation));
        let mixed = [x, y, z].map(|channel| channel / alpha.max(1e-6));
        let [r, g, b] = match self.space {
            "srgb" => mixed.map(|channel| linear_from_srgb(channel.into()) as f32),
            "oklab" => mapped(RGB_FROM_CONES, mapped(ROOTS_FROM_LAB, mixed).map(|root| root.powi(3)))
                .map(|channel| channel.max(0.0)),
            _ => mixed,
        };
        [r, g, b, alpha]
    }
}

#[cfg(test)]
mod tests {
    use veinwork_codegen::{Plan, Request, Target, Values};
    use veinwork_graph::{Document, Kind, Library, check};
    use veinwork_render::{Gpu, Lane, Renderer, View};

    use super::*;

    const WIDTH: u32 = 97;

    /// Compares one node, fed the position's x, with what its editor draws from the same knots.
    fn compare(
        renderer: &mut Renderer,
        (kind, output): (&str, &str),
        values: &str,
        drawn: impl Fn(&Document, f32) -> [f32; 4],
    ) {
        let document = Document::from_ron(&format!(
            r#"(version: 1, space: Plane, nodes: {{
                "x": (kind: "expression", values: {{"formula": "x"}}),
                "it": (kind: "{kind}", values: {{{values}}}, links: {{"input": "x.result"}}),
            }})"#
        ))
        .unwrap();
        let graph = check(&document, &Library::builtin()).into_graph().unwrap();
        let target = Target::Fields(vec![graph.field(&format!("it.{output}")).unwrap()]);
        let plan = Plan::new(&graph, &Request { target, values: Values::Live }).unwrap();
        let pixels = renderer.pixels(&plan, &View::new([WIDTH, 1]), &Lane::rgba(&plan.roots[0])).unwrap();
        assert_eq!(pixels.len(), 4 * WIDTH as usize);
        for (index, rendered) in pixels.as_chunks::<4>().0.iter().enumerate() {
            let drawn = drawn(&document, (index as f32 + 0.5) / WIDTH as f32);
            let agree = drawn.iter().zip(rendered).all(|(a, b)| (a - b).abs() < 1e-3);
            assert!(agree, "{values}, pixel {index}: drawn {drawn:?}, rendered {rendered:?}");
        }
    }

    #[test]
    fn the_gradient_and_curve_editors_draw_what_their_nodes_render() {
        let mut renderer = Renderer::new(Gpu::new().unwrap());
        let choices =
            |kind, input: &str| Kind::builtin(kind).unwrap().declaration.inputs[input].choices.clone();
        let knots =
            |document: &Document, input: &str| Knots::parse(&document.nodes["it"].values[input]).unwrap();
        // Uneven gaps, a peak, a hard edge, translucency, and room beyond both ends.
        let stops = r##"[[0.1, "#102040"], [0.2, "#c8643280"], [0.45, "#ffe040"], [0.6, "#20a060"],
            [0.6, "#8010c0"], [0.9, "#ffffff"]]"##;
        let points = "[[0.1, 0.2], [0.2, 0.3], [0.45, 1], [0.6, 0.7], [0.6, 0.1], [0.9, 0.4]]";
        for interpolation in choices("ramp", "interpolation") {
            for space in choices("ramp", "color_space") {
                let values = format!(
                    r#""stops": {stops}, "interpolation": "{interpolation}", "color_space": "{space}""#
                );
                compare(&mut renderer, ("ramp", "color"), &values, |document, x| {
                    Ramp::new(&knots(document, "stops"), &interpolation, &space).color_at(x)
                });
            }
        }
        for interpolation in choices("curve", "interpolation") {
            let values = format!(r#""points": {points}, "interpolation": "{interpolation}""#);
            compare(&mut renderer, ("curve", "result"), &values, |document, x| {
                let y = interpolate(&knots(document, "points").points(), x, &interpolation);
                [y, y, y, 1.0]
            });
        }
    }
}
