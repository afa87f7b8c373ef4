//! Displacement, the placing of the material, and what the view reuses.

use veinwork_render::lit::Camera;

use super::shading::mound;
use super::*;

#[test]
fn displacement_moves_the_silhouette_by_height_times_depth() {
    let mut stage = Stage::new();
    let mut width = |height, tiles, displacement| {
        let settings = LitSettings { tiles, displacement, ..plain(Shape::Cylinder, Scenery::White) };
        let picture = stage.draw(&settings, |_, _| Point { height, depth: 0.1, ..GREY });
        (0..SIZE).map(|x| f32::from(picture[(x, MIDDLE)][3]) / 255.0).sum::<f32>()
    };
    let at_rest = width(0.5, 1.0, 1.0);
    // A tile is a third of the way round, so half of the depth is this share of the radius.
    let rise = 0.05 * std::f32::consts::TAU / 3.0;
    assert_near(width(1.0, 1.0, 1.0) / at_rest, 1.0 + rise, 0.02);
    assert_near(width(0.0, 1.0, 1.0) / at_rest, 1.0 - rise, 0.02);
    assert_near(width(1.0, 2.0, 1.0) / at_rest, 1.0 + rise / 2.0, 0.02);
    assert_eq!(width(1.0, 1.0, 0.0), at_rest);
}

/// A pixel in the middle third of the picture that is not fully covered.
pub fn hole(picture: &RgbaImage) -> Option<(u32, u32)> {
    let full = |x, y| picture[(x, y)][3] == 255;
    let mut inner = (MIDDLE - 16..MIDDLE + 16).flat_map(|y| (MIDDLE - 16..MIDDLE + 16).map(move |x| (x, y)));
    inner.find(|&(x, y)| !full(x, y))
}

#[test]
fn shapes_stay_shut_even_where_height_does_not_tile() {
    let mut stage = Stage::new();
    let slope = stage.tile(|x, y| Point { height: (x + y) / 2.0, depth: 0.1, ..GREY });
    for shape in [Shape::Sphere, Shape::Cube, Shape::Cylinder] {
        // The seam at the back, both poles and a rim.
        for (yaw, pitch) in [(180.0, 0.0), (0.0, 90.0), (0.0, -90.0), (135.0, 40.0)] {
            let settings = LitSettings {
                camera: Camera::looking_from(yaw, pitch),
                tiles: 1.4,
                ..plain(shape, Scenery::White)
            };
            assert_eq!(
                hole(&stage.try_draw(&slope, &settings).unwrap()),
                None,
                "{shape:?} from {yaw}, {pitch}"
            );
        }
    }
}

#[test]
fn the_plane_shows_the_tile_upright_and_repeats_it() {
    let mut stage = Stage::new();
    for tiles in [1.0, 2.0] {
        let picture = stage
            .draw(&LitSettings { tiles, ..plain(Shape::Plane, Scenery::Night) }, |x, y| glowing([x, y, 0.0]));
        for (u, v) in [(0.1, 0.3), (0.85, 0.2), (0.35, 0.7)] {
            let [x, y, _] = light_on_plane(&picture, u, v);
            assert_near(x, (u * tiles).fract(), 0.025);
            assert_near(y, (v * tiles).fract(), 0.025);
        }
    }
}

#[test]
fn a_reused_view_draws_what_a_fresh_one_does() {
    let changes: [fn(&mut LitSettings); 8] = [
        |settings| settings.camera.orbit([0.1, 0.1]),
        |settings| settings.environment_degrees = 70.0,
        |settings| settings.tiles = 2.0,
        |settings| settings.displacement = 3.0,
        |settings| settings.mesh = MeshSource::Shape(Shape::Cube),
        |settings| settings.detail = 48,
        |settings| settings.environment = Environment::Scenery(Scenery::Sunset),
        |settings| settings.supersampling = 1,
    ];
    let mut stage = Stage::new();
    let mut settings = plain(Shape::Sphere, Scenery::Studio);
    let mut previous = stage.draw(&settings, |_, _| Point { opacity: 0.5, ..GREY });
    let maps = stage.tile(mound);
    stage.try_draw(&maps, &settings).unwrap();
    for (step, change) in changes.into_iter().enumerate() {
        change(&mut settings);
        let reused = stage.try_draw(&maps, &settings).unwrap();
        let kept = std::mem::replace(&mut stage.view, LitView::new(&stage.device, &stage.queue));
        assert!(reused == stage.try_draw(&maps, &settings).unwrap(), "step {step} reused something stale");
        assert!(reused != previous, "step {step} changed nothing");
        (stage.view, previous) = (kept, reused);
    }
}

#[test]
fn dragging_moves_the_object_with_the_pointer() {
    let mut stage = Stage::new();
    let dot = stage.tile(|x, y| glowing([f32::from((x - 0.5).hypot(y - 0.5) < 0.04); 3]));
    let mut dot_after = |drag: fn(&mut Camera, [f32; 2])| {
        let mut settings = plain(Shape::Cube, Scenery::Night);
        drag(&mut settings.camera, [0.125, -0.0625]);
        let picture = stage.try_draw(&dot, &settings).unwrap();
        let lit: Vec<_> =
            picture.enumerate_pixels().filter(|(x, _, pixel)| *x > 36 && pixel[0] > 200).collect();
        let count = lit.len() as f32;
        let offset = |pixel: u32| (pixel as f32 + 0.5) / SIZE as f32 - 0.5;
        lit.iter().fold([0.0; 2], |[sx, sy], (x, y, _)| [sx + offset(*x) / count, sy + offset(*y) / count])
    };
    for drag in [Camera::pan, Camera::orbit] {
        let [x, y] = dot_after(drag);
        assert_near(x, 0.125, 0.025);
        assert_near(y, -0.0625, 0.015);
    }
}

#[test]
fn bad_settings_and_sizes_are_named() {
    let mut stage = Stage::new();
    let maps = stage.tile(|_, _| GREY);
    let settings = LitSettings { tiles: f32::NAN, ..Default::default() };
    let error = stage.try_draw(&maps, &settings).unwrap_err();
    assert_eq!(error.to_string(), "tiles is NaN, but must be from 0.01 to 1000");

    let settings = LitSettings { detail: 16, ..Default::default() };
    for size in [[0, 8], [8, 5000]] {
        let error = stage.view.render(Surface::Tiled(&maps), &settings, size).unwrap_err();
        assert!(error.to_string().ends_with("each side must be from 1 to 4096"), "{error}");
    }
    for size in [[1, 1], [67, 3]] {
        let picture = stage.view.render(Surface::Tiled(&maps), &settings, size).unwrap();
        assert_eq!(stage.view.read(&picture).unwrap().dimensions(), size.into());
    }
}
