//! Colours, fonts and spacing. Greys are near neutral, so that they do not tint a material.

use std::sync::Arc;

use eframe::egui::style::{HandleShape, WidgetVisuals};
use eframe::egui::{
    self, Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke,
    TextStyle, vec2,
};
/// Icons, as strings to put in any text.
pub use egui_phosphor::regular as icon;
use veinwork_graph::Type;

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// Bars, and the gaps between panels.
pub const CHROME: Color32 = rgb(0x111215);
/// Behind the nodes and the previews.
pub const CANVAS: Color32 = rgb(0x18191d);
/// The canvas's grid.
pub const GRID: Color32 = rgb(0x2a2c33);
/// Panels.
pub const PANEL: Color32 = rgb(0x1f2126);
/// Nodes, cards and popups.
pub const RAISED: Color32 = rgb(0x292b32);
/// Text fields and slider tracks.
pub const WELL: Color32 = rgb(0x141518);
/// Buttons.
pub const CONTROL: Color32 = rgb(0x33363f);
/// Buttons under the pointer.
pub const CONTROL_HOVERED: Color32 = rgb(0x41454f);
/// Outlines and separators.
pub const BORDER: Color32 = rgb(0x363942);
/// Body text.
pub const TEXT: Color32 = rgb(0xd3d5db);
/// Titles.
pub const TEXT_STRONG: Color32 = rgb(0xf5f6f8);
/// Hints and secondary labels.
pub const TEXT_WEAK: Color32 = rgb(0x9094a0);
/// Selection and focus.
pub const ACCENT: Color32 = rgb(0x6aa9ff);
/// The accent as a fill behind light text.
pub const ACCENT_FILL: Color32 = rgb(0x2f5a9b);
/// Errors.
pub const ERROR: Color32 = rgb(0xff7a70);
/// Warnings.
pub const WARNING: Color32 = rgb(0xf2c05c);
/// Work that succeeded.
pub const SUCCESS: Color32 = rgb(0x74cf8f);

/// The corner radius of controls.
pub const RADIUS: u8 = 4;
/// The size of body text.
pub const TEXT_SIZE: f32 = 13.0;

/// The colour of sockets and wires that carry a type.
pub fn type_color(ty: Type) -> Color32 {
    match ty {
        Type::Float => rgb(0xaab0bc),
        Type::Vector => rgb(0x9290f5),
        Type::Color => rgb(0xeccb52),
        Type::Material => rgb(0x5fd39c),
    }
}

/// The header colour of a category's nodes, dark enough for [`TEXT_STRONG`].
pub fn category_color(category: &str) -> Color32 {
    rgb(match category {
        "Input" => 0x93404f,
        "Noise" => 0x98592b,
        "Pattern" => 0x2b7a78,
        "Shape" => 0x5c7430,
        "Value" => 0x35618f,
        "Color" => 0x867024,
        "Vector" | "Transform" | "Space" => 0x54509f,
        "Filter" | "Raster" => 0x7a4890,
        "Surface" | "Material" => 0x33754c,
        "Warp" => 0x8d4577,
        "Output" => 0x7d3434,
        _ => 0x4c5362,
    })
}

/// The semibold font of titles.
pub fn strong_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("strong".into()))
}

/// Gives a context the editor's look, from its next frame on.
pub fn install(context: &egui::Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.style_mut_of(egui::Theme::Dark, |style| {
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(11.0)),
            (TextStyle::Body, FontId::proportional(TEXT_SIZE)),
            (TextStyle::Button, FontId::proportional(TEXT_SIZE)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
            (TextStyle::Heading, strong_font(16.0)),
        ]
        .into();
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size = vec2(36.0, 22.0);
        style.spacing.menu_margin = Margin::same(6);
        style.spacing.window_margin = Margin::same(16);
        style.spacing.tooltip_width = 340.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.4;
        style.visuals = visuals();
    });
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let mut add = |name: &str, data: FontData| fonts.font_data.insert(name.to_owned(), Arc::new(data));
    add("regular", FontData::from_static(include_bytes!("../fonts/Inter-Regular.otf")));
    add("strong", FontData::from_static(include_bytes!("../fonts/Inter-SemiBold.otf")));
    add("icons", egui_phosphor::Variant::Regular.font_data());
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, first) in [(FontFamily::Proportional, "regular"), (strong_font(0.0).family, "strong")] {
        let names = [first, "icons"].map(str::to_owned).into_iter().chain(fallbacks.iter().cloned());
        fonts.families.insert(family, names.collect());
    }
    fonts
}

fn visuals() -> egui::Visuals {
    let widget = |fill, outline, text| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, outline),
        corner_radius: CornerRadius::same(RADIUS),
        fg_stroke: Stroke::new(1.0, text),
        expansion: 0.0,
    };
    let shadow = Shadow { offset: [0, 6], blur: 20, spread: 0, color: Color32::from_black_alpha(120) };
    let mut visuals = egui::Visuals {
        weak_text_color: Some(TEXT_WEAK),
        hyperlink_color: ACCENT,
        faint_bg_color: RAISED,
        extreme_bg_color: WELL,
        code_bg_color: WELL,
        warn_fg_color: WARNING,
        error_fg_color: ERROR,
        panel_fill: PANEL,
        window_fill: PANEL,
        window_stroke: Stroke::new(1.0, BORDER),
        window_corner_radius: CornerRadius::same(10),
        menu_corner_radius: CornerRadius::same(7),
        window_shadow: shadow,
        popup_shadow: shadow,
        slider_trailing_fill: true,
        handle_shape: HandleShape::Rect { aspect_ratio: 0.45 },
        ..egui::Visuals::dark()
    };
    visuals.widgets.noninteractive = widget(PANEL, BORDER, TEXT);
    visuals.widgets.inactive = widget(CONTROL, Color32::TRANSPARENT, TEXT);
    visuals.widgets.hovered = widget(CONTROL_HOVERED, Color32::TRANSPARENT, TEXT_STRONG);
    visuals.widgets.active = widget(ACCENT_FILL, Color32::TRANSPARENT, TEXT_STRONG);
    visuals.widgets.open = widget(CONTROL_HOVERED, Color32::TRANSPARENT, TEXT_STRONG);
    visuals.selection.bg_fill = ACCENT_FILL;
    visuals.selection.stroke = Stroke::new(1.0, TEXT_STRONG);
    // A blinking cursor would keep an idle editor drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, ACCENT);
    visuals
}

/// egui's style for the inside of a menu, with room beside the text.
pub fn menu_style(style: &mut eframe::egui::Style) {
    eframe::egui::containers::menu::menu_style(style);
    (style.spacing.button_padding.x, style.spacing.item_spacing.y) = (8.0, 1.0);
}
