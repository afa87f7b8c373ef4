//! How much light comes back, and from where.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::Vec3;

use super::*;

/// A round mound in the middle of the tile, whose normals agree with its height.
pub fn mound(x: f32, y: f32) -> Point {
    const DEPTH: f32 = 0.12;
    let (dx, dy) = (x - 0.5, y - 0.5);
    let rise = 0.5 * (-(dx * dx + dy * dy) / 0.02).exp();
    let fall = DEPTH * rise * 2.0 / 0.02;
    // Green is up, and y is down.
    let normal = Vec3::new(fall * dx, -fall * dy, 1.0).normalize().into();
    Point { height: 0.5 + rise, depth: DEPTH, normal, ..GREY }
}

#[test]
fn a_white_object_vanishes_in_a_white_furnace() {
    let mut stage = Stage::new();
    // One stop down, so that a gain would show instead of clipping.
    let settings = LitSettings { exposure: -1.0, ..plain(Shape::Sphere, Scenery::White) };
    for metallic in [0.0, 0.5, 1.0] {
        for roughness in [0.0, 0.3, 0.7, 1.0] {
            let picture =
                stage.draw(&settings, |x, y| Point { color: [1.0; 3], roughness, metallic, ..mound(x, y) });
            assert!(coverage(&picture) > 4000.0);
            for pixel in picture.pixels().filter(|pixel| pixel[3] > 0) {
                pixel.0[..3].iter().for_each(|&byte| assert_near(linear(byte), 0.5, 0.008));
            }
        }
    }
}

/// The integral of glTF's specular BRDF times the cosine, seen head-on, by the midpoint rule.
fn head_on_reflectance(f0: f64, roughness: f64) -> f64 {
    const STEPS: u32 = 20_000;
    let a2 = roughness.powi(4);
    let rings = (0..STEPS).map(|step| {
        let angle = (f64::from(step) + 0.5) / f64::from(STEPS) * FRAC_PI_2;
        let (l, h) = (angle.cos(), (angle / 2.0).cos());
        let distribution = a2 / (PI * (h * h * (a2 - 1.0) + 1.0).powi(2));
        let visibility = 0.5 / (l + (a2 + (1.0 - a2) * l * l).sqrt());
        let fresnel = f0 + (1.0 - f0) * (1.0 - h).powi(5);
        distribution * visibility * fresnel * l * 2.0 * PI * angle.sin()
    });
    rings.sum::<f64>() * FRAC_PI_2 / f64::from(STEPS)
}

/// The furnace cannot see a wrong lobe, since whatever one bounce misses is given back.
#[test]
fn a_black_dielectric_reflects_what_the_brdf_integrates_to() {
    let mut stage = Stage::new();
    let settings = LitSettings { exposure: 4.0, ..plain(Shape::Plane, Scenery::White) };
    for roughness in [0.2, 0.5, 0.75, 1.0] {
        let picture = stage.draw(&settings, |_, _| Point { color: [0.0; 3], roughness, ..GREY });
        let one_bounce = head_on_reflectance(0.04, roughness.into()) as f32;
        let ratio = light(&picture, MIDDLE, MIDDLE)[1] / 16.0 / one_bounce;
        // Further bounces keep 8.6% each, which adds at most 6%.
        assert!((0.985..1.075).contains(&ratio), "roughness {roughness}: {ratio}");
    }
}

#[test]
fn tone_mapping_shows_base_colours_as_they_are_under_white_light() {
    let mut stage = Stage::new();
    let settings = LitSettings { tone_mapped: true, ..plain(Shape::Plane, Scenery::White) };
    for color in [[0.45, 0.12, 0.06], [0.1, 0.3, 0.6], [0.18; 3]] {
        let picture = stage.draw(&settings, |_, _| Point { color, roughness: 0.2, ..GREY });
        for (shown, albedo) in light(&picture, MIDDLE, MIDDLE).into_iter().zip(color) {
            // The coat reflects 4% before the base sees it.
            assert_near(shown, 0.96 * albedo, 0.008);
        }
    }
}

#[test]
fn a_bump_is_lit_on_the_side_that_faces_the_light() {
    let mut stage = Stage::new();
    for displacement in [0.0, 1.0] {
        // The sun is up and to the left, and a quarter turn takes it to the right.
        for (environment_degrees, sunny_u) in [(0.0, 0.4), (96.0, 0.6)] {
            let settings =
                LitSettings { displacement, environment_degrees, ..plain(Shape::Plane, Scenery::Daylight) };
            let picture = stage.draw(&settings, mound);
            let at = |u, v| light_on_plane(&picture, u, v)[0];
            assert!(at(sunny_u, 0.5) > 1.5 * at(1.0 - sunny_u, 0.5), "across");
            assert!(at(0.5, 0.4) > 1.5 * at(0.5, 0.6), "up and down");
        }
    }
}

#[test]
fn normals_lean_the_same_way_on_every_shape_and_on_the_caps() {
    let mut stage = Stage::new();
    let views =
        Shape::ALL.map(|shape| (shape, 0.0)).into_iter().chain([(Shape::Sphere, 89.0), (Shape::Cube, 89.0)]);
    for (shape, pitch_degrees) in views {
        let mut settings = plain(shape, Scenery::Daylight);
        settings.camera.pitch_degrees = pitch_degrees;
        let mut lit =
            |normal| light(&stage.draw(&settings, |_, _| Point { normal, ..GREY }), MIDDLE, MIDDLE)[0];
        assert!(lit([-0.6, 0.0, 0.8]) > 1.5 * lit([0.6, 0.0, 0.8]), "{shape:?} across");
        // Seen from above, the sun is towards the bottom of the picture.
        let sunward = if pitch_degrees == 0.0 { 0.6 } else { -0.6 };
        assert!(lit([0.0, sunward, 0.8]) > 1.5 * lit([0.0, -sunward, 0.8]), "{shape:?} up and down");
    }
}

#[test]
fn relief_casts_a_shadow_away_from_the_light() {
    let mut stage = Stage::new();
    let mut settings = plain(Shape::Plane, Scenery::Sunset);
    // The wide wall needs the shadow map. The thin one is too fine for the coarse mesh.
    for (detail, half_width, depth, beside, zoom) in
        [(96, 0.05, 0.2, 0.16, 1.0), (16, 0.008, 0.03, 0.02, 8.0)]
    {
        (settings.detail, settings.camera.zoom) = (detail, zoom);
        let height = |x: f32| if (x - 0.5).abs() < half_width { 1.0 } else { 0.5 };
        let picture = stage.draw(&settings, |x, _| Point { height: height(x), depth, ..GREY });
        let offset = (beside * zoom * 0.84 * SIZE as f32) as u32;
        let (before, after) =
            (light(&picture, MIDDLE - offset, MIDDLE), light(&picture, MIDDLE + offset, MIDDLE));
        assert!(before[0] > 2.0 * after[0], "{before:?} and {after:?} at detail {detail}");
    }
}

#[test]
fn emission_keeps_its_range_and_blooms() {
    let mut stage = Stage::new();
    let dim = LitSettings { exposure: -8.0, ..plain(Shape::Sphere, Scenery::Night) };
    let picture = stage.draw(&dim, |_, _| glowing([128.0, 32.0, 0.0]));
    let [red, green, _] = light(&picture, MIDDLE, MIDDLE);
    assert_near(red, 0.5, 0.008);
    assert_near(green, 0.125, 0.004);

    let mut beside = |bloom, level| {
        let settings = LitSettings {
            bloom,
            background: Background::Color([0.0; 3]),
            ..plain(Shape::Sphere, Scenery::Night)
        };
        light(&stage.draw(&settings, |_, _| glowing([level; 3])), 4, MIDDLE)[0]
    };
    assert!(beside(0.25, 8.0) > 0.01);
    assert_eq!(beside(0.0, 8.0), 0.0);
    assert_eq!(beside(0.25, 1.0), 0.0);
}

#[test]
fn opacity_shows_the_far_wall_and_then_the_background() {
    let mut stage = Stage::new();
    for (shape, covered) in [(Shape::Plane, 0.5), (Shape::Sphere, 0.75)] {
        let mut settings = plain(shape, Scenery::Night);
        let veil = stage.tile(|_, _| Point { opacity: 0.5, ..glowing([1.0, 0.0, 0.0]) });
        let picture = stage.try_draw(&veil, &settings).unwrap();
        assert_near(f32::from(picture[(MIDDLE, MIDDLE)][3]) / 255.0, covered, 0.005);

        settings.background = Background::Color([0.0, 1.0, 0.0]);
        let [red, green, _] = light(&stage.try_draw(&veil, &settings).unwrap(), MIDDLE, MIDDLE);
        assert_near(red, covered, 0.01);
        assert_near(green, 1.0 - covered, 0.01);
    }
}

#[test]
fn detail_finer_than_a_pixel_averages_out() {
    let settings = LitSettings { tiles: 7.3, supersampling: 1, ..plain(Shape::Plane, Scenery::Night) };
    let picture = Stage::new().draw(&settings, |x, _| glowing([(x * 64.0).floor() % 2.0; 3]));
    for x in 20..SIZE - 20 {
        assert_near(light(&picture, x, MIDDLE)[0], 0.5, 0.02);
    }
}

#[test]
fn every_scenery_lights_a_grey_ball_within_range() {
    let mut stage = Stage::new();
    let grey = stage.tile(|_, _| GREY);
    for scenery in Scenery::ALL {
        let picture = stage.try_draw(&grey, &plain(Shape::Sphere, scenery)).unwrap();
        let middle = light(&picture, MIDDLE, MIDDLE)[1];
        assert!((0.08..0.6).contains(&middle), "{scenery:?} gives {middle}");
        let mut covered = picture.pixels().filter(|pixel| pixel[3] == 255);
        assert!(covered.all(|pixel| (10..255).contains(&pixel[1])), "{scenery:?} is black or burnt out");
    }
}
