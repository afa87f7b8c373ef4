//! Options that several commands share.

use veinwork_export::Depth;
use veinwork_graph::limits::IMAGE_SIDE;
use veinwork_render::View;

/// Changes to a material's values, for this run only.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Overrides {
    /// Uses one of the material's presets.
    #[arg(long, value_name = "NAME")]
    pub preset: Option<String>,
    /// Sets NODE.INPUT, a PARAMETER or the material's `seed`: --set cells.scale=12. May be repeated.
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<String>,
}

/// The pixels to render.
#[derive(Clone, Debug, clap::Args)]
pub struct Pixels {
    /// Pixels along each side, or WxH.
    #[arg(long, value_name = "N|WxH", default_value = "2048", value_parser = size)]
    pub size: [u32; 2],
    /// The moment to render.
    #[arg(long, value_name = "SECONDS", default_value = "0", allow_negative_numbers = true, value_parser = finite)]
    pub time: f32,
    /// Averages N×N samples in each pixel.
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=8))]
    pub supersample: u32,
    /// Bits in each PNG sample. Height always has at least 16; 32 writes EXR.
    #[arg(long, value_name = "8|16|32", default_value = "8", value_parser = depth)]
    pub bits: Depth,
}

impl Pixels {
    pub fn view(&self) -> View {
        View { time: self.time, supersample: self.supersample, ..View::new(self.size) }
    }
}

pub fn size(text: &str) -> Result<[u32; 2], String> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match [width, height].map(|side| side.trim().parse().ok().filter(|side| (1..=IMAGE_SIDE).contains(side)))
    {
        [Some(width), Some(height)] => Ok([width, height]),
        _ => Err(format!("expected N or WxH, each from 1 to {IMAGE_SIDE}")),
    }
}

pub fn finite(text: &str) -> Result<f32, String> {
    text.parse()
        .ok()
        .filter(|number: &f32| number.is_finite())
        .ok_or_else(|| "expected a finite number".to_owned())
}

fn depth(text: &str) -> Result<Depth, String> {
    text.parse().ok().and_then(Depth::of_bits).ok_or_else(|| "expected 8, 16 or 32".to_owned())
}

fn assignment(text: &str) -> Result<String, String> {
    if text.contains('=') {
        Ok(text.to_owned())
    } else {
        Err("expected NAME=VALUE, such as cells.scale=12".to_owned())
    }
}
