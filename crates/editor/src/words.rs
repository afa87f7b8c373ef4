//! How names, kinds and values are put into words.

use veinwork_graph::{Input, Kind, Literal, Node, PortType};

/// Words that capitalising the first letter would get wrong.
const SPELLINGS: [&str; 9] = ["2D", "3D", "DirectX", "HSL", "HSV", "OpenGL", "RGB", "sRGB", "UV"];

/// `base_color` as `Base color`.
pub fn sentence_case(name: &str) -> String {
    let plain = capitalized(&name.replace('_', " "));
    let words = plain
        .split(' ')
        .map(|word| SPELLINGS.into_iter().find(|known| known.eq_ignore_ascii_case(word)).unwrap_or(word));
    words.collect::<Vec<_>>().join(" ")
}

fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A message made for a terminal, with a capital first letter and quotation marks for its backticks.
pub fn prose(message: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    let letters =
        message.chars().filter_map(|letter| if letter == '`' { marks.next() } else { Some(letter) });
    capitalized(&letters.collect::<String>())
}

/// `1 file`, `2 files`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A kind's title, or else its name as one.
pub fn title_of(kind: &Kind) -> String {
    if kind.declaration.title.is_empty() { sentence_case(&kind.name) } else { kind.title().to_owned() }
}

/// The choice that decides what a kind does, such as Math's operation.
pub fn variant_input(kind: &Kind) -> Option<(&str, &Input)> {
    let mut inputs = kind.declaration.inputs.iter().map(|(name, input)| (name.as_str(), input));
    inputs.find(|(name, input)| input.ty == PortType::Choice && matches!(*name, "op" | "mode" | "operation"))
}

/// What a node has chosen for that input.
pub fn variant<'a>(kind: &'a Kind, node: &'a Node) -> Option<&'a str> {
    let (name, input) = variant_input(kind).filter(|(name, _)| !node.links.contains_key(*name))?;
    node.values.get(name).or(input.default.as_ref())?.as_text()
}

/// What a new node's id starts with: its parameter, a Math's operation, or its kind.
pub fn id_stem(node: &Node) -> &str {
    let operation = node.values.get("op").and_then(Literal::as_text).filter(|_| node.kind == "math");
    node.parameter().or(operation).unwrap_or(&node.kind)
}

/// Whether an id is one that the editor would give, and so tells nothing new.
pub fn is_named_for_its_kind(id: &str, node: &Node) -> bool {
    let stem = id.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end_matches('_');
    stem == node.kind || stem == id_stem(node)
}

/// A value in a few characters; nothing for one that has no short form.
pub fn summary(literal: &Literal) -> String {
    match literal {
        Literal::Bool(on) => if *on { "on" } else { "off" }.to_owned(),
        Literal::Number(number) => short_number(*number),
        Literal::Text(text) => text.replace('_', " "),
        Literal::List(items) => {
            let numbers: Option<Vec<_>> =
                items.iter().map(|item| item.as_number().map(short_number)).collect();
            numbers.unwrap_or_default().join(", ")
        }
    }
}

/// A number to four significant digits, or all of its whole ones.
pub fn short_number(number: f64) -> String {
    let magnitude = number.abs().log10().floor();
    match magnitude {
        _ if number == 0.0 => "0".to_owned(),
        -5.0..3.0 => format!("{number:.*}", (3.0 - magnitude) as usize)
            .trim_end_matches('0')
            .trim_end_matches('.')
            .to_owned(),
        3.0..10.0 => format!("{number:.0}"),
        _ => format!("{number:.2e}"),
    }
}
