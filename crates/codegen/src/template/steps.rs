//! Works out which of a kind's functions the compiler calls, and with what.

use std::collections::HashMap;

use veinwork_graph::{FlatNode, Kind, PortType, Read, Type, suggest};

use super::resolve::{Home, Resolver};
use super::{Access, Argument, Reads, Slot, Step, Template};
use crate::source::{ItemKind, SourceError, SourceFile};

const ALWAYS: [(&str, Argument); 4] = [
    ("here", Argument::Here),
    ("time", Argument::Time),
    ("period", Argument::Period),
    ("region", Argument::Region),
];
const IN_PASSES: [(&str, Argument); 3] =
    [("texel", Argument::Texel), ("size", Argument::Size), ("iteration", Argument::Iteration)];
/// Bounds the recursion from step to step.
const DEEPEST: usize = 64;

pub fn build<'a>(
    resolver: Resolver<'a>,
    node: &'a FlatNode,
    file: &'a SourceFile,
    used: &[bool],
) -> Result<Template, SourceError> {
    let (kind, generic) = (&*node.kind, node.generic);
    let passes = vec![None; kind.declaration.passes.len()];
    let template = Template { passes, ..Template::default() };
    let mut builder = Builder { resolver, kind, generic, file, template, known: HashMap::new(), depth: 0 };
    for (name, &used) in kind.declaration.outputs.keys().zip(used) {
        let step = used.then(|| builder.step(name, None)).transpose()?;
        builder.template.outputs.push(step);
    }
    Ok(builder.template)
}

struct Builder<'a> {
    resolver: Resolver<'a>,
    kind: &'a Kind,
    generic: Type,
    file: &'a SourceFile,
    template: Template,
    /// Steps by name and by the pass that they are part of; `None` while one is being built.
    known: HashMap<(&'a str, Option<usize>), Option<usize>>,
    depth: usize,
}

impl<'a> Builder<'a> {
    fn step(&mut self, name: &'a str, pass: Option<usize>) -> Result<usize, SourceError> {
        let file = self.file;
        let Some(function) = file.items.get(name).filter(|item| item.kind == ItemKind::Function) else {
            let help = Some("each output and each pass is the function of the same name".to_owned());
            return Err(SourceError { help, ..file.error(0, format!("the code has no `fn {name}`")) });
        };
        let name_token = function.tokens.start + 1;
        match self.known.get(&(name, pass)) {
            Some(&Some(index)) => return Ok(index),
            Some(None) => return Err(file.error(name_token, format!("`{name}` needs its own result"))),
            None if self.depth == DEEPEST => {
                return Err(file.error(name_token, "too many functions take one another's results"));
            }
            None => self.known.insert((name, pass), None),
        };
        self.depth += 1;
        let item = self.resolver.specialise((Home::Kind, file, function))?;
        let mut reads = Reads::default();
        let mut arguments = Vec::new();
        for token in file.parameters(function) {
            let mut argument = self.argument(token, name, pass)?;
            if item.idle.iter().any(|idle| idle == file.word(token)) {
                argument = self.stand_in(argument).map_or(argument, Argument::Idle);
            }
            match argument {
                Argument::Input(input) => drop(reads.inputs.insert(input)),
                Argument::Step(step) => self.inherit(&mut reads, step),
                Argument::Here | Argument::Texel => reads.here = true,
                Argument::Time => reads.time = true,
                Argument::Period
                | Argument::Region
                | Argument::Size
                | Argument::Iteration
                | Argument::Idle(_) => {}
            }
            arguments.push(argument);
        }
        let passes = &self.kind.declaration.passes;
        for external in &item.externals {
            match external.slot {
                Slot::Input(input) => drop(reads.inputs.insert(input)),
                Slot::Pass(read) if Some(read) == pass && passes[read].repeat.is_some() => {}
                Slot::Pass(_) if external.access == Access::Atomics => {
                    return Err(file.error(name_token, format!("`{name}` uses another pass's atomics")));
                }
                Slot::Pass(read) if pass.is_some_and(|own| read >= own) => {
                    return Err(file.error(name_token, format!("`{name}` reads a pass that has not run yet")));
                }
                Slot::Pass(read) => {
                    let step = self.pass(read)?;
                    self.inherit(&mut reads, step);
                }
            }
        }
        self.depth -= 1;
        let index = self.template.steps.len();
        self.template.steps.push(Step { name: name.to_owned(), item, arguments, reads });
        self.known.insert((name, pass), Some(index));
        Ok(index)
    }

    fn pass(&mut self, index: usize) -> Result<usize, SourceError> {
        let passes = &self.kind.declaration.passes;
        // A repeated pass starts from the one before, and so do any repeated ones before that.
        let first = (0..=index).rev().find(|&pass| passes[pass].repeat.is_none()).unwrap_or(0);
        let mut step = 0;
        for (pass, name) in passes.keys().enumerate().take(index + 1).skip(first) {
            let previous = std::mem::replace(&mut step, self.step(name, Some(pass))?);
            if pass > first {
                let mut reads = self.template.steps[step].reads.clone();
                self.inherit(&mut reads, previous);
                self.template.steps[step].reads = reads;
            }
            self.template.passes[pass] = Some(step);
        }
        Ok(step)
    }

    /// A constant of an argument's type.
    fn stand_in(&self, argument: Argument) -> Option<&'static str> {
        let ty = match argument {
            Argument::Input(input) => self.kind.declaration.inputs[input].ty.field_type(self.generic)?,
            Argument::Here => Type::Vector,
            Argument::Time | Argument::Period => Type::Float,
            _ => return None,
        };
        ["0.0", "vec3f()", "vec4f()"].get(ty as usize).copied()
    }

    fn inherit(&self, reads: &mut Reads, step: usize) {
        let theirs = &self.template.steps[step].reads;
        reads.inputs.extend(&theirs.inputs);
        reads.here |= theirs.here;
        reads.time |= theirs.time;
    }

    fn argument(
        &mut self,
        token: usize,
        function: &str,
        pass: Option<usize>,
    ) -> Result<Argument, SourceError> {
        let (file, declaration) = (self.file, &self.kind.declaration);
        let name = file.word(token);
        let fail = |message: String, help: String| {
            Err(SourceError { help: Some(help), ..file.error(token, message) })
        };
        if let Some((index, _, input)) = declaration.inputs.get_full(name) {
            let instead = match (input.ty, input.read) {
                (PortType::Count | PortType::Toggle | PortType::Choice, _) => name.to_ascii_uppercase(),
                (PortType::Formula, _) => format!("{name}_of(…)"),
                (PortType::Image | PortType::Name, _) | (_, Read::Resampled | Read::Baked) => {
                    format!("{name}_at(p)")
                }
                (_, Read::Here) => return Ok(Argument::Input(index)),
            };
            return fail(
                format!("the input `{name}` is not passed as a parameter"),
                format!("use `{instead}` in the body"),
            );
        }
        let supplied = ALWAYS.iter().chain(IN_PASSES.iter().filter(|_| pass.is_some()));
        let is_step =
            name != function && file.items.get(name).is_some_and(|item| item.kind == ItemKind::Function);
        match supplied.clone().find(|supplied| supplied.0 == name) {
            _ if is_step => self.step(name, pass).map(Argument::Step),
            Some(supplied) => Ok(supplied.1),
            None => {
                let known =
                    declaration.inputs.keys().map(String::as_str).chain(supplied.map(|supplied| supplied.0));
                fail(
                    format!("`{name}` is neither an input nor a function of this kind"),
                    suggest(name, known),
                )
            }
        }
    }
}
