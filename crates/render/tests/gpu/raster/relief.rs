//! Occlusion and curvature.

use veinwork_graph::Node;

use super::blurs::gaussian;
use super::{Image, PLANE, Sheet, TILE, hills, one_in};
use crate::support::Probe;

/// The share of the sky above the horizon, marching every pixel in many directions. Ground counts
/// for less with the square of its distance, and for nothing at the radius.
fn sky_in_view(height: &Image, pixel: [i32; 2], depth: f64, radius: f64) -> f64 {
    const DIRECTIONS: u32 = 48;
    let step = height.sheet.pitch()[0];
    let hidden = (0..DIRECTIONS).map(|direction| {
        let (down, across) = (std::f64::consts::TAU * f64::from(direction) / f64::from(DIRECTIONS)).sin_cos();
        let slopes = (1..=(radius / step) as u32).map(|tap| {
            let reach = f64::from(tap) * step;
            let rise = depth * (height.near(pixel, [reach * across, reach * down]) - height.at(pixel));
            rise / reach * (1.0 - (reach / radius).powi(2))
        });
        slopes.fold(0.0, f64::max).atan().sin()
    });
    1.0 - hidden.sum::<f64>() / f64::from(DIRECTIONS)
}

#[test]
fn occlusion_is_the_share_of_the_sky_in_view() {
    let mut probe = Probe::new();
    for sheet in [Sheet { size: [600, 540], ..TILE }, Sheet { size: [600, 360], ..PLANE }] {
        for (source, field, depth) in [
            (hills(), "in.value", 0.2),
            (Node::new("bricks").with("rows", 6).with("columns", 3), "in.height", 0.02),
        ] {
            let shade =
                Node::new("occlusion").with("depth", depth).with("radius", 0.08).linked("height", field);
            let document = sheet.document([("in", source), ("shade", shade)]);
            let [height, occlusion] = sheet.render(&mut probe, &document, [field, "shade.occlusion"]);
            assert!(occlusion.values.iter().any(|&seen| seen < 0.7));
            occlusion.assert_matches(field, [0.02, 0.07], |pixel| {
                one_in(401, pixel).map(|()| sky_in_view(&height, pixel, depth, 0.08))
            });
        }
    }
}

#[test]
fn level_ground_is_in_no_shadow_and_has_no_curvature() {
    let mut probe = Probe::new();
    let document = TILE.document([("shade", Node::new("occlusion")), ("bend", Node::new("curvature"))]);
    let [occlusion, curvature] = TILE.render(&mut probe, &document, ["shade.occlusion", "bend.curvature"]);
    occlusion.assert_matches("occlusion", [1e-5; 2], |_| Some(1.0));
    curvature.assert_matches("curvature", [1e-5; 2], |_| Some(0.5));
}

#[test]
fn curvature_follows_the_height_above_its_own_blur() {
    let mut probe = Probe::new();
    for sheet in [TILE, PLANE] {
        let bend = Node::new("curvature").with("depth", 0.1).with("radius", 0.03).with("strength", 1);
        let document = sheet.document([("in", hills()), ("bend", bend.linked("height", "in.value"))]);
        let [height, curvature, convex, concave] = sheet.render(
            &mut probe,
            &document,
            ["in.value", "bend.curvature", "bend.convex", "bend.concave"],
        );
        let blurred = gaussian(&height, 0.03);
        let bend = |pixel| (1.5 * 0.1 * (height.at(pixel) - blurred.at(pixel)) / 0.03).atan().sin();
        curvature.assert_matches("curvature", [0.001, 0.005], |pixel| Some(0.5 + 0.5 * bend(pixel)));
        convex.assert_matches("convex", [0.001, 0.005], |pixel| Some(bend(pixel).max(0.0)));
        concave.assert_matches("concave", [0.001, 0.005], |pixel| Some((-bend(pixel)).max(0.0)));
    }
}
