//! sRGB, as files and people write colours.

/// Decodes one sRGB component in 0 to 1.
pub fn linear_from_srgb(encoded: f64) -> f64 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

/// Encodes one linear component in 0 to 1.
pub fn srgb_from_linear(linear: f64) -> f64 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}

/// Reads sRGB `#rgb[a]` or `#rrggbb[aa]` as linear RGBA.
pub fn hex_color(text: &str) -> Option<[f32; 4]> {
    let digits = text.trim().strip_prefix('#')?.chars().map(|digit| digit.to_digit(16));
    let digits: Vec<u32> = digits.collect::<Option<_>>()?;
    let bytes: Vec<u32> = match digits.len() {
        3 | 4 => digits.iter().map(|digit| digit * 17).collect(),
        6 | 8 => digits.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect(),
        _ => return None,
    };
    let unit = |index: usize| bytes.get(index).map_or(1.0, |&byte| f64::from(byte) / 255.0);
    let [r, g, b] = [0, 1, 2].map(|index| linear_from_srgb(unit(index)) as f32);
    Some([r, g, b, unit(3) as f32])
}
