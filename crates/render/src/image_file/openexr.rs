//! Reads OpenEXR. `image` reads only RGB, and height maps usually come with one channel.

use std::io::{Read, Seek};

use exr::prelude::{ReadChannels, ReadLayers, Vec2};
use image::{DynamicImage, Rgb, Rgb32FImage, Rgba, Rgba32FImage};

use super::decode::{Outcome, check_size, damaged};

/// The display window of the first part, with zeros where it has no data.
pub fn read(file: impl Read + Seek) -> Outcome<DynamicImage> {
    let chunks = exr::block::read(file, false).map_err(explain)?;
    let header = chunks.headers().iter().find(|header| !header.deep).ok_or("it holds only deep data")?;
    let names: Vec<_> = header.channels.list.iter().map(|channel| channel.name.to_string()).collect();
    let named = |wanted| names.iter().position(|name| name == wanted);
    let alpha = named("A");
    let rgb = match (["R", "G", "B"].map(named), names.len()) {
        ([Some(red), Some(green), Some(blue)], _) => [red, green, blue],
        (_, 1) => [0; 3],
        (_, 2) if alpha.is_some() => [usize::from(alpha == Some(0)); 3],
        _ => Err(format!("it has the channels {}; it needs R, G and B, or just one", names.join(", ")))?,
    };
    let (window, stored) = (header.shared_attributes.display_window, header.data_window());
    check_size([stored.size.0, stored.size.1], 4 * names.len() + 16)?;
    check_size([window.size.0, window.size.1], 16)?;

    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let layer = reader.first_valid_layer().all_attributes().from_chunks(chunks).map_err(explain)?.layer_data;
    let sample = |channel: usize, x: u32, y: u32| {
        let place = (Vec2(x as i32, y as i32) + window.position - stored.position).to_usize("").ok();
        let place = place.filter(|place| place.0 < stored.size.0 && place.1 < stored.size.1);
        let samples = &layer.channel_data.list[channel].sample_data;
        place
            .map_or(0.0, |place| samples.value_by_flat_index(place.flat_index_for_size(stored.size)).to_f32())
    };
    let ([red, green, blue], [width, height]) = (rgb, [window.size.0 as u32, window.size.1 as u32]);
    Ok(match alpha {
        Some(alpha) => {
            let texel = |x, y| Rgba([red, green, blue, alpha].map(|channel| sample(channel, x, y)));
            Rgba32FImage::from_fn(width, height, texel).into()
        }
        None => {
            Rgb32FImage::from_fn(width, height, |x, y| Rgb(rgb.map(|channel| sample(channel, x, y)))).into()
        }
    })
}

fn explain(error: exr::error::Error) -> Box<dyn std::error::Error> {
    match error {
        exr::error::Error::NotSupported(what) => format!("this kind of EXR is not supported ({what})").into(),
        other => damaged(other),
    }
}
