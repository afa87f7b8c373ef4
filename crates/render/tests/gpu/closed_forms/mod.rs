//! The value, colour, pattern, space and surface kinds against closed forms and brute force in f64.

mod bricks;
mod colors;
mod scatter;
mod shapes;
mod spaces;
mod surfaces;
mod values;
mod weaves;

use glam::DVec2;
use veinwork_graph::{Document, Kind, Node, Space};

use crate::support::{Probe, document};

/// A material with one node, `node`, whose inputs can link to `here.position`, `xyz.x`, `xyz.y` and `xyz.z`.
fn fed(space: Space, node: Node) -> Document {
    let split = Node::new("split").linked("input", "here.position");
    document(space, [("node", node), ("here", Node::new("position")), ("xyz", split)])
}

fn with<'a>(mut document: Document, nodes: impl IntoIterator<Item = (&'a str, Node)>) -> Document {
    document.nodes.extend(nodes.into_iter().map(|(id, node)| (id.to_owned(), node)));
    document
}

/// The same points on every run, with each component from `low` to `high`.
fn random_points(count: usize, low: f32, high: f32) -> Vec<[f32; 3]> {
    let mut random = fastrand::Rng::with_seed(count as u64);
    (0..count).map(|_| [(); 3].map(|()| low + (high - low) * random.f32())).collect()
}

fn flat(numbers: &[f32]) -> DVec2 {
    DVec2::new(numbers[0].into(), numbers[1].into())
}

fn point(at: DVec2) -> [f32; 3] {
    [at.x as f32, at.y as f32, 0.0]
}

/// The tolerance is relative for numbers beyond 1.
#[track_caller]
fn assert_near(found: &[f32], expected: &[f64], tolerance: f64, what: impl std::fmt::Debug) {
    let is_near = |(&found, expected): (&f32, &f64)| {
        (f64::from(found) - expected).abs() <= tolerance * expected.abs().max(1.0)
    };
    assert!(found.iter().zip(expected).all(is_near), "{what:?}: {found:?} is not {expected:?}");
}

/// Checks the leading components of a field at each point against a function of the point.
#[track_caller]
fn assert_field<const N: usize>(
    document: &Document,
    field: &str,
    points: &[[f32; 3]],
    tolerance: f64,
    expected: impl Fn([f64; 3]) -> [f64; N],
) {
    let [found] = Probe::new().at(document, [field], points, 0.0);
    for (found, at) in found.iter().zip(points) {
        assert_near(found, &expected(at.map(f64::from)), tolerance, (&document.nodes["node"].values, at));
    }
}

fn smoothstep(low: f64, high: f64, x: f64) -> f64 {
    let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
    3.0 * t.powi(2) - 2.0 * t.powi(3)
}

/// The signed distance to a closed polygon, by trying every side: negative inside.
fn to_polygon(corners: &[DVec2], at: DVec2) -> f64 {
    let (mut nearest, mut is_inside) = (f64::MAX, false);
    for (&start, &end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let side = end - start;
        let foot =
            start + side * ((at - start).dot(side) / side.length_squared().max(1e-300)).clamp(0.0, 1.0);
        nearest = nearest.min(at.distance(foot));
        is_inside ^=
            (start.y > at.y) != (end.y > at.y) && at.x < start.x + side.x * (at.y - start.y) / side.y;
    }
    if is_inside { -nearest } else { nearest }
}

fn rectangle(center: DVec2, reach: DVec2) -> Vec<DVec2> {
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
        .map(|signs| center + reach * DVec2::from(signs))
        .to_vec()
}

/// Corners on a circle, the first at a heading in degrees, with each radius in turn.
fn ring(center: DVec2, corners: usize, heading: f64, radii: &[f64]) -> Vec<DVec2> {
    let angle = |index: usize| (heading + 360.0 * index as f64 / corners as f64).to_radians();
    (0..corners).map(|index| center + DVec2::from_angle(angle(index)) * radii[index % radii.len()]).collect()
}

fn choices(kind: &str, input: &str) -> Vec<String> {
    Kind::builtin(kind).unwrap().declaration.inputs[input].choices.clone()
}
