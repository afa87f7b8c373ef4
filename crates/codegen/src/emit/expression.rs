//! Spells each value: in place if it is small, and otherwise as a `let` named after its node.

use veinwork_graph::{Diagnostic, Type, Value};

use super::{Body, Emitted, LARGEST_INLINED, Mode, Module};
use crate::program::{Id, Op};
use crate::template::Access;

pub fn type_name(ty: Type) -> &'static str {
    match ty {
        Type::Float => "f32",
        Type::Vector => "vec3f",
        Type::Color => "vec4f",
        Type::Material => "Material",
    }
}

pub fn float(number: f32) -> String {
    // The shortest spelling of f32::MAX, read as an abstract float, is above it.
    format!("{:?}", number.clamp(-3.402_823e38, 3.402_823e38))
}

/// A float, a vector, a colour or a seed.
pub fn literal(value: &Value) -> String {
    match (value, value.components()) {
        (Value::Seed(seed), _) => format!("{seed}u"),
        (_, &[number]) => float(number),
        (_, numbers) => vector(numbers),
    }
}

fn vector(numbers: &[f32]) -> String {
    let shown = if numbers.iter().all(|number| *number == numbers[0]) { &numbers[..1] } else { numbers };
    format!("vec{}f({})", numbers.len(), shown.iter().copied().map(float).collect::<Vec<_>>().join(", "))
}

impl Module<'_> {
    pub(super) fn statements(&mut self, body: &mut Body, cone: &[Id]) -> Emitted<()> {
        for &id in cone {
            let op = &self.program.values[id].op;
            if matches!(op, Op::Call { .. } | Op::Bundle(_) | Op::Read(_) | Op::Seed { .. }) {
                let expression = self.expression(id)?;
                self.bind(body, id, &expression)?;
            } else if !self.spellings.contains_key(&id) {
                let expression = self.expression(id)?;
                self.spellings.insert(id, expression);
            }
        }
        body.calls.push((body.text.len(), None));
        Ok(())
    }

    /// Adds the `let` that holds a value.
    pub(super) fn bind(&mut self, body: &mut Body, id: Id, expression: &str) -> Emitted<()> {
        let value = &self.program.values[id];
        let called = expression.split_once('(').and_then(|(function, _)| self.inlined.get(function).copied());
        body.inlined = body.inlined.saturating_add(called.unwrap_or(0));
        if let Some(node) = value.node.filter(|_| body.inlined > LARGEST_INLINED && self.mode != Mode::Export)
        {
            let error = Diagnostic::error(format!(
                "with every call written out, as a driver does, its shader is over {} MiB of code",
                LARGEST_INLINED >> 20
            ));
            let help = "put repeated calls in a loop, resample less, or put a `buffer` node upstream";
            return Err(self.program.graph.nodes[node].blame(error.help(help)));
        }
        // The type makes a function that returns the wrong one fail here, where it is traced.
        let annotation = match value.ty {
            Some(ty) if value.step().is_some() => format!(": {}", self.type_of(ty)?),
            _ => String::new(),
        };
        if !self.spellings.contains_key(&id) {
            let (path, port) = self.program.label(id);
            let name = self.name_after(path, if self.mode == Mode::Live { "value" } else { port });
            self.spellings.insert(id, name);
        }
        body.calls.push((body.text.len(), value.step().map(|step| step.item.clone())));
        body.text.extend(["    let ", &self.spellings[&id], &annotation, " = ", expression, ";\n"]);
        Ok(())
    }

    fn expression(&mut self, id: Id) -> Emitted<String> {
        let program = self.program;
        let value = &program.values[id];
        let operands: Vec<&str> =
            value.operands().iter().map(|operand| self.spellings[operand].as_str()).collect();
        let operands = operands.join(if matches!(value.op, Op::Bundle(_)) { ",\n        " } else { ", " });
        Ok(match &value.op {
            // A live shader's text must stay the same when a value leaves zero.
            Op::StillTime => if self.mode == Mode::Live { "vw_time" } else { "0.0" }.to_owned(),
            Op::Supplied(name) => (*name).to_owned(),
            Op::Time => {
                self.shader.animated = true;
                if self.mode == Mode::Export { "current_time" } else { "vw_time" }.to_owned()
            }
            Op::Constant(constant) => self.constant(constant)?,
            Op::Parameter(index) => {
                self.shader.parameters.insert(*index);
                match self.mode {
                    Mode::Export => format!("current_parameters.{}", self.members[*index]),
                    _ => self.constant(&program.graph.parameters[*index].value)?,
                }
            }
            Op::Convert(from) => {
                let [from, to] = [program.values[*from].ty, value.ty].map(|ty| ty.unwrap_or(Type::Float));
                self.convert(&operands, from, to)?
            }
            Op::Seed { raw, salt } => {
                let bits = if program.values[*raw].ty.is_some() {
                    format!("bitcast<u32>(f32({operands}))")
                } else {
                    operands
                };
                format!("{}({bits}, {})", self.helper("salt_seed")?, self.constant(&Value::Seed(*salt))?)
            }
            Op::Call { template, step, .. } => {
                format!("{}({operands})", self.item(&template.steps[*step].item, value.node)?)
            }
            Op::Bundle(_) => format!("{}(\n        {operands},\n    )", self.helper("Material")?),
            Op::Channel(_, channel) => format!("{operands}.{}", channel.name()),
            Op::Read(texture) => format!("{}(position)", self.reader(*texture, Access::At)?),
        })
    }

    /// A float, a vector or a colour as another of these.
    pub(super) fn convert(&mut self, field: &str, from: Type, to: Type) -> Emitted<String> {
        Ok(match (from, to) {
            (Type::Float, Type::Vector) => format!("vec3f({field})"),
            (Type::Float, Type::Color) => format!("vec4f(vec3f({field}), 1.0)"),
            (Type::Vector, Type::Color) => format!("vec4f({field}, 1.0)"),
            (Type::Color, Type::Vector) => format!("{field}.rgb"),
            (Type::Color, Type::Float) => format!("{}({field})", self.helper("luminance")?),
            _ => field.to_owned(),
        })
    }

    pub(super) fn constant(&mut self, value: &Value) -> Emitted<String> {
        let (element, entries): (String, Vec<String>) = match value {
            Value::Stops(stops) => {
                let stop = self.helper("Stop")?;
                let entries = stops
                    .iter()
                    .map(|at| format!("{stop}({}, {})", self.numbers(&[at.at]), self.numbers(&at.color)))
                    .collect();
                (stop, entries)
            }
            Value::Curve(points) => {
                ("vec2f".to_owned(), points.iter().map(|point| self.numbers(point)).collect())
            }
            Value::Seed(seed) if self.mode == Mode::Live => return Ok(self.slot([*seed; 4]) + ".x"),
            Value::Seed(_) => return Ok(literal(value)),
            _ => return Ok(self.numbers(value.components())),
        };
        Ok(format!("array<{element}, {}>(\n        {},\n    )", entries.len(), entries.join(",\n        ")))
    }

    /// One to four numbers.
    fn numbers(&mut self, numbers: &[f32]) -> String {
        match numbers {
            _ if self.mode == Mode::Live => {
                let slot = self
                    .slot(std::array::from_fn(|lane| numbers.get(lane).map_or(0, |number| number.to_bits())));
                format!("bitcast<vec4f>({slot}).{}", &"xyzw"[..numbers.len()])
            }
            &[number] => float(number),
            _ => vector(numbers),
        }
    }

    pub(super) fn slot(&mut self, bits: [u32; 4]) -> String {
        self.shader.values.push(bits);
        format!("vw_values[{}]", self.shader.values.len() - 1)
    }
}
