//! Frames, flipbooks and loops.

use image::AnimationDecoder;
use image::codecs::png::PngDecoder;
use veinwork_export::{Animation, BakeOptions, Sequence};

use crate::{Oven, assert_near, formulas, names, options};

fn animated(frames: u32, sequence: Sequence) -> BakeOptions {
    let mut options = options("plain", [4, 2]);
    options.animation = Some(Animation::new(frames, sequence));
    options
}

#[test]
fn every_sequence_holds_the_same_frames() {
    let graph = formulas("period: 2.5,", &[("roughness", "0.2 * t + 0.3 * x + 0.1 * y")]);
    // At pixel (3, 1).
    let expected = |frame: u32| [0.1 * frame as f32 + 0.3 * 0.875 + 0.1 * 0.75];
    let mut oven = Oven::new();
    assert_eq!(oven.bake(&graph, &animated(5, Sequence::Files)).unwrap().files.len(), 5);
    let sheet = oven.bake(&graph, &animated(5, Sequence::Flipbook { columns: Some(3) })).unwrap();
    assert_eq!((names(&sheet), sheet.notes.len()), (vec!["m_roughness_3x2.png"], 0));
    oven.bake(&graph, &animated(5, Sequence::Loop)).unwrap();
    assert_eq!(oven.renderer.stats().compiles, 1);

    let file = std::io::BufReader::new(std::fs::File::open(oven.path("m_roughness_loop.png")).unwrap());
    let looped = PngDecoder::new(file).unwrap().apng().unwrap().into_frames().collect_frames().unwrap();
    assert_eq!(looped.len(), 5);
    for (frame, shown) in (0..).zip(looped) {
        assert_near(&oven.pixel(&format!("m_roughness_{:04}.png", frame + 1), 3, 1), &expected(frame));
        assert_near(
            &oven.pixel("m_roughness_3x2.png", frame % 3 * 4 + 3, frame / 3 * 2 + 1),
            &expected(frame),
        );
        assert_near(&[f32::from(shown.buffer()[(3, 1)][0]) / 255.0], &expected(frame));
        assert_eq!(std::time::Duration::from(shown.delay()).as_millis(), 500);
    }
}

#[test]
fn all_frames_share_the_strength_of_the_brightest() {
    let mut oven = Oven::new();
    oven.bake(&formulas("period: 2,", &[("emission", "1 + 3 * t")]), &animated(2, Sequence::Files)).unwrap();
    assert!(oven.text("m_values.json").contains("\"emission_strength\": 4.0"));
    assert_near(&oven.pixel("m_emission_0001.png", 0, 0), &[veinwork_graph::srgb_from_linear(0.25) as f32]);
    assert_near(&oven.pixel("m_emission_0002.png", 0, 0), &[1.0]);
}

#[test]
fn an_animation_needs_a_length_and_a_sheet_that_fits() {
    let mut oven = Oven::new();
    let mut error =
        |period, options| oven.bake(&formulas(period, &[("height", "t")]), &options).unwrap_err().to_string();
    assert!(error("", animated(4, Sequence::Files)).contains("--duration"));
    assert!(
        error("period: 1,", animated(5000, Sequence::Flipbook { columns: Some(5000) })).contains("20000×2")
    );
}
