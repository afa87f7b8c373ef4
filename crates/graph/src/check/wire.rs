//! What a link carries, and whether an input can take it.

use crate::{Diagnostic, Field, Input, Literal, PortType, Source, Type, Value};

#[derive(Clone, Debug)]
pub enum Wire {
    Field(Field),
    /// A seed's value or parameter.
    Seed(Source),
    /// A count, a choice or the like, which each input that takes it reads in its own way.
    Setting(Literal),
}

impl Wire {
    pub fn from_literal(literal: &Literal, input: &Input) -> Result<Self, Diagnostic> {
        let value = Value::parse(literal, input)?;
        Ok(match value.field_type() {
            Some(ty) => Self::Field(Field { source: Source::Value(value), ty }),
            None if input.ty == PortType::Seed => Self::Seed(Source::Value(value)),
            None => Self::Setting(literal.clone()),
        })
    }

    /// What an input reads when nothing is given.
    pub fn default_of(input: &Input) -> Result<Self, Diagnostic> {
        match &input.default {
            _ if input.ty == PortType::Position => {
                Ok(Self::Field(Field { source: Source::Position, ty: Type::Vector }))
            }
            Some(default) => Self::from_literal(default, input),
            None => Self::from_literal(&input.default_literal(), input),
        }
    }

    pub fn field(&self) -> Option<&Field> {
        match self {
            Self::Field(field) => Some(field),
            _ => None,
        }
    }

    /// The wire as `input` takes it. A generic input takes types up to `widest`.
    pub fn plug_into(self, input: &Input, widest: Type) -> Result<Self, Diagnostic> {
        let field = match self {
            Self::Setting(literal) => return Self::from_literal(&literal, input),
            Self::Seed(_) if input.ty == PortType::Seed => return Ok(self),
            Self::Seed(_) => {
                return Err(Diagnostic::error("type mismatch: a seed can be linked only to a seed")
                    .help("use a parameter of another type"));
            }
            Self::Field(field) => field,
        };
        let varies = matches!(field.source, Source::Output(..) | Source::Position);
        if input.ty.is_setting() || input.fixed && varies {
            return Err(Diagnostic::error("type mismatch: this input cannot vary from place to place")
                .help(format!("give it a value, or link a parameter of type {:?}", input.ty)));
        }
        let wanted = input.ty.field_type(widest).unwrap_or(Type::Float);
        if !field.ty.converts_to(wanted) {
            let help = match field.ty {
                Type::Material => "link one of the material's channels instead",
                _ => "take one component with a `split` node",
            };
            return Err(Diagnostic::error(format!("type mismatch: a {} cannot become a {wanted}", field.ty))
                .help(help));
        }
        Ok(Self::Field(field))
    }

    /// The source of a wire that `input` has taken.
    pub fn into_source(self, input: &Input) -> Source {
        match self {
            Self::Field(Field { source, .. }) | Self::Seed(source) => source,
            Self::Setting(literal) => {
                Source::Value(Value::parse(&literal, input).expect("the input has taken it"))
            }
        }
    }
}
