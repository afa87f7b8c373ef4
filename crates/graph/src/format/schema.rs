//! The JSON Schema of a material: its structure from the types, and its ports from a library.

use std::borrow::Cow;
use std::collections::BTreeSet;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::{Document, FORMAT_VERSION, Input, Kind, Library, Literal, Pair, PortType, Role, limits};

impl JsonSchema for Literal {
    fn schema_name() -> Cow<'static, str> {
        "Literal".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let items = generator.subschema_for::<Self>();
        schemars::json_schema!({"type": ["boolean", "number", "string", "array"], "items": items})
    }
}

/// A JSON Schema (draft 2020-12) that also knows the inputs and values of the library's kinds.
///
/// It accepts whatever [`check`](crate::check) does. It cannot follow links, nor see the ports of a
/// material's own kinds and extra outputs.
pub fn json_schema(library: &Library) -> Value {
    let mut schema = schemars::schema_for!(Document).to_value();
    schema["title"] = json!("Veinwork material");
    schema["properties"]["version"]["const"] = json!(FORMAT_VERSION);
    for section in ["nodes", "parameters"] {
        schema["properties"][section]["propertyNames"] = json!({"pattern": "^[^.=]+$"});
    }
    let mut rules = vec![known_names(library)];
    for kind in library.kinds() {
        let name = &kind.name;
        let ports = json!({"if": {"properties": {"kind": {"const": name}}}, "then": ports_of(&kind)});
        let is_shadowed = json!({"required": ["kinds"], "properties": {"kinds": {"required": [name]}}});
        // A library file's name may hold anything, so it stays out of the reference.
        let key = format!("Ports{}", rules.len());
        let mut rule = each_node(json!({"$ref": format!("#/$defs/{key}")}));
        schema["$defs"][key] = ports;
        rules.push(if kind.role == Role::Output {
            json!({"if": {"anyOf": [is_shadowed, {"required": ["outputs"]}]}, "else": rule})
        } else {
            rule["properties"]["kinds"] = json!({"additionalProperties": rule.clone()});
            json!({"if": is_shadowed, "else": rule})
        });
    }
    schema["allOf"] = rules.into();
    schema
}

fn each_node(rule: Value) -> Value {
    json!({"properties": {"nodes": {"additionalProperties": rule}}})
}

/// A material with no kinds of its own can name only the library's, and their outputs.
fn known_names(library: &Library) -> Value {
    let kinds: Vec<_> = library.kinds().collect();
    let outputs = kinds.iter().flat_map(|kind| kind.declaration.outputs.keys());
    let outputs: BTreeSet<String> = outputs.map(|name| name.chars().map(escaped).collect()).collect();
    let link = format!(r"\.({})$", Vec::from_iter(outputs).join("|"));
    let names = json!({"properties": {
        "kind": {"enum": library.names()},
        "links": {"additionalProperties": {"pattern": link}},
    }});
    json!({"if": {"required": ["kinds"]}, "else": each_node(names)})
}

fn ports_of(kind: &Kind) -> Value {
    let inputs = &kind.declaration.inputs;
    let values = inputs.iter().map(|(name, input)| {
        let mut value = value_of(input);
        value["description"] = json!(input.help);
        if input.ty != PortType::Position {
            value["default"] = json!(input.default_literal());
        }
        (name.clone(), value)
    });
    json!({
        "title": kind.name,
        "description": kind.declaration.help,
        "properties": {
            "values": {"properties": Map::from_iter(values), "additionalProperties": false},
            "links": {"propertyNames": {"enum": Vec::from_iter(inputs.keys())}},
        },
    })
}

fn value_of(input: &Input) -> Value {
    let pairs = |second: Value| {
        let pair = json!({"type": "array", "prefixItems": [{"type": "number"}, second], "minItems": 2, "maxItems": 2});
        json!({"type": "array", "items": pair, "minItems": 1, "maxItems": limits::STOPS})
    };
    match input.ty {
        PortType::Float => number("number", input.range),
        PortType::Vector | PortType::Position | PortType::Color | PortType::Material | PortType::Generic => {
            field(input.range)
        }
        PortType::Seed => number("integer", Some(Pair(0.0, u32::MAX.into()))),
        PortType::Count => number("integer", input.range.or(Some(Pair(0.0, limits::IMAGE_SIDE.into())))),
        PortType::Toggle => json!({"type": "boolean"}),
        PortType::Choice => choice(&input.choices),
        PortType::Stops => pairs(field(None)),
        PortType::Curve => pairs(number("number", None)),
        PortType::Formula => json!({"type": ["string", "number"], "maxLength": limits::FORMULA_LENGTH}),
        PortType::Image | PortType::Name => json!({"type": "string"}),
    }
}

fn number(ty: &str, range: Option<Pair>) -> Value {
    match range {
        Some(Pair(low, high)) => {
            let (low, high) = (Literal::from(low.max(f64::MIN)), Literal::from(high.min(f64::MAX)));
            json!({"type": ty, "minimum": low, "maximum": high})
        }
        None => json!({"type": ty}),
    }
}

/// A number, two to four of them, or an sRGB colour. Each keyword applies to one of the types.
fn field(range: Option<Pair>) -> Value {
    let mut field = number("number", range);
    field["items"] = field.clone();
    field["type"] = json!(["number", "array", "string"]);
    (field["minItems"], field["maxItems"]) = (json!(2), json!(4));
    field["pattern"] = json!(r"^\s*#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})\s*$");
    field
}

/// The `enum` is for editors to offer; the pattern ignores case, as the reader does.
fn choice(choices: &[String]) -> Value {
    let in_any_case = |letter: char| match letter.is_ascii_alphabetic() {
        true => format!("[{}{}]", letter.to_ascii_lowercase(), letter.to_ascii_uppercase()),
        false => escaped(letter),
    };
    let patterns: Vec<String> =
        choices.iter().map(|choice| choice.chars().map(in_any_case).collect()).collect();
    let unquoted = choices.iter().filter_map(|choice| serde_json::from_str::<Value>(choice).ok());
    let listed: Vec<_> = choices.iter().map(|choice| json!(choice)).chain(unquoted).collect();
    json!({"anyOf": [{"enum": listed}, {"type": "string", "pattern": format!(r"^\s*({})\s*$", patterns.join("|"))}]})
}

/// A character that stands for itself in a pattern.
fn escaped(character: char) -> String {
    format!("{}{character}", if r"^$\.*+?()[]{}|".contains(character) { r"\" } else { "" })
}
