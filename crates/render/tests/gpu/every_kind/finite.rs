//! No kind gives NaN or infinity.
//!
//! Every input that takes a link gets a different awkward number at each pixel, so one render tries
//! thousands of combinations: zeros, negatives, equal ends, ±1e30 and the ends of its ranges.

use veinwork_graph::formula::FUNCTIONS;
use veinwork_graph::{Input, Literal, Node, Pair, PortType, Space, Type, Value};
use veinwork_render::{Renderer, View};

use super::{Variant, assert_none, every_lane, lanes_by_output, within_range};
use crate::support::gpu;

/// The ends of the slider, and then of what is valid.
fn ends(input: &Input) -> [f64; 4] {
    let Pair(low, high) = input.soft.or(input.range).unwrap_or(Pair(0.0, 1.0));
    let Pair(least, most) = input.range.unwrap_or(Pair(low - 1.0, 1000.0 * high));
    [low, high, least, most]
}

fn awkward_setting(input: &Input) -> Option<Literal> {
    let places = [-1e6, 0.0, 0.0, 1e-20, 0.5, 0.5, 0.5, 1.0];
    let levels = [1.0, 0.0, 1e6, -1.0, 0.5, 0.5, 0.0, 1e-20];
    let pairs = |value: fn(f64) -> Literal| {
        Literal::List(
            places.iter().zip(levels).map(|(&at, level)| [at.into(), value(level)].into()).collect(),
        )
    };
    match input.ty {
        PortType::Stops => Some(pairs(|level| [level, 0.0, 1.0 - level, level.clamp(0.0, 1.0)].into())),
        PortType::Curve => Some(pairs(Literal::from)),
        PortType::Formula => {
            let calls = FUNCTIONS
                .iter()
                .map(|&(name, arity)| format!("{name}({})", input.variables[..arity].join(",")));
            Some(format!("{} + a / b - a * b ^ c", calls.collect::<Vec<_>>().join(" + ")).as_str().into())
        }
        _ => None,
    }
}

fn fed_with_extremes(mut variant: Variant, generic: Type) -> Variant {
    for (index, (name, input)) in variant.kind.clone().declaration.inputs.iter().enumerate() {
        if let Some(setting) = awkward_setting(input) {
            variant.set(name, setting);
        } else if let Some(ty) =
            input.ty.field_type(generic).filter(|_| input.takes_fields() && variant.may_link(name))
        {
            let usual = match input.ty {
                PortType::Position => [0.3, 0.6, 0.1, 1.0],
                _ => Value::parse(&input.default_literal(), input).unwrap().rgba(),
            };
            let source = Node::new("extremes")
                .with("usual", usual)
                .with("ends", ends(input))
                .with("seed", index as u32);
            variant.feed(name, source, ty);
        }
    }
    variant
}

/// Inputs that cannot be linked take their ends one render at a time.
fn failures_of(variants: impl Iterator<Item = Variant>) -> Vec<String> {
    let mut renderer = Renderer::new(gpu());
    let mut failures = Vec::new();
    for variant in variants {
        let mut cases = vec![(variant.clone(), 0.0), (variant.labelled("late"), 1e6)];
        for (name, input) in variant.numbers() {
            for number in ends(&input).into_iter().chain([0.0]).map(|number| within_range(number, &input)) {
                let mut case = variant.labelled(&format!("{name} {number}"));
                case.set(&name, number);
                cases.push((case, 0.0));
            }
        }
        for (case, time) in cases {
            let outputs = case.outputs();
            let plan = case.plan(&outputs);
            if time > 0.0 && !plan.is_animated() {
                continue;
            }
            let lanes = every_lane(&plan);
            let numbers = renderer.pixels(&plan, &View { time, ..View::new([64; 2]) }, &lanes).unwrap();
            for (output, own) in lanes_by_output(&plan, &outputs) {
                let is_bad = |pixel: &&[f32]| !pixel[own.clone()].iter().all(|number| number.is_finite());
                let bad = numbers.chunks(lanes.len()).filter(is_bad).count();
                failures.extend(
                    (bad > 0).then(|| format!("{}: {output} is not finite at {bad} pixels", case.label)),
                );
            }
        }
    }
    failures
}

#[test]
fn with_each_choice() {
    let variants = Variant::defaults().flat_map(Variant::with_each_choice);
    assert_none(&failures_of(variants.map(|variant| fed_with_extremes(variant, Type::Float))));
}

#[test]
fn with_each_generic_type() {
    let generic = Variant::defaults().filter(|variant| {
        variant.kind.declaration.inputs.values().any(|input| input.ty == PortType::Generic)
    });
    assert_none(&failures_of(generic.flat_map(|variant| {
        let wider = variant.kind.declaration.generic_types().iter().filter(|&&ty| ty != Type::Float);
        wider.map(|&ty| fed_with_extremes(variant.labelled(&format!("{ty:?}")), ty)).collect::<Vec<_>>()
    })));
}

/// Outside `Tile` space nothing rounds a scale up to 1, so it can be zero or negative.
#[test]
fn in_each_space() {
    let spatial = Variant::defaults().filter(|variant| {
        let declaration = &variant.kind.declaration;
        declaration
            .inputs
            .values()
            .any(|input| input.ty == PortType::Position || input.read != Default::default())
            || !declaration.passes.is_empty()
    });
    assert_none(&failures_of(spatial.flat_map(|variant| {
        let spaces =
            [Space::Plane].into_iter().chain((!variant.kind.declaration.flat).then_some(Space::Solid));
        spaces.map(move |space| fed_with_extremes(variant.in_space(space), Type::Float))
    })));
}

#[test]
fn with_the_fewest_of_everything() {
    let variants = Variant::defaults().filter_map(|mut variant| {
        let inputs = variant.kind.declaration.inputs.clone();
        let fewest = inputs.iter().filter_map(|(name, input)| match input.ty {
            PortType::Count => Some((name, within_range(0.0, input).into())),
            PortType::Stops => Some((name, [[Literal::from(0), "#00000000".into()]].into())),
            PortType::Curve => Some((name, [[0, 0]].into())),
            _ => None,
        });
        let fewest: Vec<(_, Literal)> = fewest.collect();
        variant = fed_with_extremes(variant, Type::Float);
        fewest.iter().for_each(|(name, value)| variant.set(name, value.clone()));
        (!fewest.is_empty()).then_some(variant)
    });
    assert_none(&failures_of(variants));
}
