//! Checks that a declaration makes sense. The compiler checks it against its code.

use super::{Problems, check_name};
use crate::{
    Axis, Declaration, Diagnostic, Input, Kind, Pair, PortType, Read, Repeat, Role, Type, Value, limits,
    suggest,
};

type Outcome = Result<(), Diagnostic>;

pub fn check(kind: &Kind, problems: &mut Problems) {
    let declaration = &kind.declaration;
    let mut report = |keys: &[&str], check: &dyn Fn() -> Outcome| {
        problems.check(&[&["kinds", kind.name.as_str()], keys].concat(), check);
    };
    let name_check =
        |name: &str| if kind.role == Role::Code { check_identifier(name) } else { check_name(name) };
    let counts = |names: &[String]| {
        names
            .iter()
            .try_for_each(|name| refers(declaration, name, "Count", |input| input.ty == PortType::Count))
    };
    let is_number = |input: &Input| matches!(input.ty, PortType::Count | PortType::Float | PortType::Vector);
    let factors =
        |names: &[String]| names.iter().try_for_each(|name| refers(declaration, name, "numeric", is_number));
    let any_input = |name: &String| refers(declaration, name, "known", |_| true);

    let reserved =
        kind.origin != crate::Origin::Builtin && matches!(kind.name.as_str(), "output" | "parameter");
    report(&[], &|| ensure(!reserved, "that name is reserved", "rename the kind"));
    let has_one_body = declaration.wgsl.is_empty() != declaration.nodes.is_empty();
    report(&[], &|| {
        ensure(has_one_body, "a kind needs either code or nodes", "give it `wgsl` or `nodes`, but not both")
    });
    report(&["cost_per"], &|| factors(&declaration.cost_per));
    report(&["animated_by"], &|| declaration.animated_by.iter().try_for_each(any_input));

    for (name, input) in &declaration.inputs {
        let keys = ["inputs", name.as_str()];
        report(&keys, &|| name_check(name));
        report(&keys, &|| check_input(input));
        report(&keys, &|| factors(&input.taps_per).and_then(|()| counts(input.size_from.as_slice())));
        report(&keys, &|| input.shown_when.keys().try_for_each(any_input));
        if kind.role == Role::Code {
            report(&keys, &|| input.variables.iter().try_for_each(|variable| check_identifier(variable)));
        }
    }
    for (name, output) in &declaration.outputs {
        let keys = ["outputs", name.as_str()];
        report(&keys, &|| name_check(name).and_then(|()| check_field_type(output.ty)));
        let rules = output.tiling.as_ref().unwrap_or(&declaration.tiling);
        report(&keys, &|| rules.iter().flat_map(|rule| rule.when.keys()).try_for_each(any_input));
    }
    for (index, (name, pass)) in declaration.passes.iter().enumerate() {
        let keys = ["passes", name.as_str()];
        report(&keys, &|| check_identifier(name).and_then(|()| check_field_type(pass.ty)));
        let taken = declaration.inputs.contains_key(name) || declaration.outputs.contains_key(name);
        report(&keys, &|| ensure(!taken, "a port has the same name", "rename the pass"));
        let follows_its_like = index > 0 && declaration.passes[index - 1].ty == pass.ty;
        let starts = pass.repeat.is_none() || follows_its_like;
        report(&keys, &|| {
            ensure(
                starts,
                "a repeated pass has nothing to start from",
                "put a pass of the same type before it",
            )
        });
        let gathers = pass.atomics == 0 || pass.repeat.is_some();
        report(&keys, &|| ensure(gathers, "only a repeated pass can use atomics", "add repeat: Times(2)"));
        let fixed = |length: &String| refers(declaration, length, "fixed", |input| input.fixed);
        for axis in [&pass.size.0, &pass.size.1] {
            match axis {
                Axis::Fit(length, _) => report(&keys, &|| fixed(length)),
                Axis::Count(name) => report(&keys, &|| counts(std::slice::from_ref(name))),
                Axis::Exactly(texels) | Axis::AtMost(texels) => report(&keys, &|| {
                    let help = format!("use from 1 to {} texels", limits::IMAGE_SIDE);
                    ensure((1..=limits::IMAGE_SIDE).contains(texels), "the size is out of range", &help)
                }),
                Axis::Full => {}
            }
        }
        if let Some(Repeat::Log2Of(length)) = &pass.repeat {
            report(&keys, &|| fixed(length));
        }
    }
}

pub fn check_input(input: &Input) -> Outcome {
    let ordered = [input.soft, input.range].into_iter().flatten().all(|Pair(low, high)| low <= high);
    ensure(ordered, "a range runs backwards", "write (LOW, HIGH)")?;
    let has_choices = input.ty != PortType::Choice || !input.choices.is_empty();
    ensure(has_choices, "a Choice has nothing to choose from", r#"add choices: ["first", "second"]"#)?;
    if input.read != Read::Here {
        check_field_type(input.ty)?;
    }
    Value::parse(&input.default_literal(), input).map(drop)
}

fn ensure(holds: bool, message: &str, help: &str) -> Outcome {
    if holds { Ok(()) } else { Err(Diagnostic::error(message).help(help)) }
}

fn check_field_type(ty: PortType) -> Outcome {
    let message = format!("the type {ty:?} is not a field");
    ensure(ty.field_type(Type::Float).is_some(), &message, "use Float, Vector, Color, Material or Generic")
}

fn check_identifier(name: &str) -> Outcome {
    let valid = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
    ensure(
        valid,
        &format!("the code cannot use the name `{name}`"),
        "start with a-z, and go on with a-z, 0-9 and _",
    )
}

fn refers(declaration: &Declaration, name: &str, adjective: &str, suits: impl Fn(&Input) -> bool) -> Outcome {
    if declaration.inputs.get(name).is_some_and(&suits) {
        return Ok(());
    }
    let suitable = declaration.inputs.iter().filter(|(_, input)| suits(input)).map(|(name, _)| name);
    Err(Diagnostic::error(format!("`{name}` is not a {adjective} input")).help(suggest(name, suitable)))
}
