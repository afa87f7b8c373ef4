//! Writes a program's values as a WGSL module that a person can read.
//!
//! Everything is written once, after all that it uses. A resampled value becomes one function,
//! which its readers share.

mod expression;
mod external;
mod names;
mod pass;
mod validate;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

pub use expression::{float, literal, type_name};
pub use names::{Names, comment, identifier};
use veinwork_graph::{Diagnostic, NodeIndex, Origin, Type, hash_of};

use crate::Shader;
use crate::budget::Tally;
use crate::program::{Binding, Id, Program, TextureId};
use crate::template::{Access, Item, Piece};

/// Bytes of code in one shader once every call is replaced by its function, as drivers do.
const LARGEST_INLINED: u64 = 16 << 20;

/// Where numbers come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Constant,
    Live,
    /// Constants, except that exposed parameters are members of `current_parameters`.
    Export,
}

pub type Emitted<T> = Result<T, Diagnostic>;

/// A preview writes every shader again for each change of a value, mostly by looking names up.
type QuickMap<K, V> = HashMap<K, V, foldhash::fast::RandomState>;

pub struct Module<'a> {
    program: &'a Program<'a>,
    mode: Mode,
    /// The text so far is `shader.code`. Its textures are numbered as the program's.
    pub shader: Shader,
    pub names: Names,
    /// The member name of each exposed parameter, for [`Mode::Export`].
    pub members: Vec<String>,
    /// The variable that holds each texture.
    pub texture_names: Vec<String>,
    /// By hash, and by node for an item that has externals.
    items: QuickMap<(u64, Option<NodeIndex>), String>,
    functions: HashMap<Id, String>,
    costs: HashMap<Id, f64>,
    readers: HashMap<(TextureId, Access), String>,
    /// How each value is spelt in the functions that compute it.
    spellings: QuickMap<Id, String>,
    /// Which item each stretch of the text comes from, by its offset, and whether line for line.
    origins: BTreeMap<usize, Option<(Arc<Item>, bool)>>,
    /// The size of each function with its calls inlined, by name.
    inlined: QuickMap<String, u64>,
}

impl<'a> Module<'a> {
    /// An empty module in which `reserved` names are kept for the caller.
    pub fn new(program: &'a Program<'a>, mode: Mode, reserved: &[&str]) -> Self {
        let mut names = Names::default();
        for name in reserved.iter().chain(&["position", "main"]) {
            names.fresh(name);
        }
        Self {
            program,
            mode,
            names,
            shader: Shader { has_custom_code: !program.graph.helpers.is_builtin, ..Shader::default() },
            members: Vec::new(),
            texture_names: Vec::new(),
            items: QuickMap::default(),
            functions: HashMap::new(),
            costs: HashMap::new(),
            readers: HashMap::new(),
            spellings: QuickMap::default(),
            origins: BTreeMap::new(),
            inlined: QuickMap::default(),
        }
    }

    /// Declares the textures from a first binding on, and checks any custom code.
    pub fn finish(mut self, group: u32, first_binding: u32) -> Emitted<Shader> {
        for (name, binding) in std::mem::take(&mut self.texture_names).iter().zip(first_binding..) {
            self.add(&format!("@group({group}) @binding({binding}) var {name}: texture_2d<f32>;"));
        }
        let end = self.shader.code.trim_end().len();
        self.shader.code.replace_range(end.., "\n");
        if self.shader.has_custom_code {
            self.validate()?;
        }
        Ok(self.shader)
    }

    /// Appends a top-level declaration of the compiler's own.
    pub fn add(&mut self, text: &str) {
        self.origins.insert(self.shader.code.len(), None);
        self.shader.code.extend([text, "\n\n"]);
    }

    /// The name of a shared helper, which is written if it is new.
    pub fn helper(&mut self, name: &str) -> Emitted<String> {
        self.item(&self.program.shared.item(name, self.program.graph.space)?, None)
    }

    /// Writes an item after all that it uses. Templates bound the depth of this recursion.
    fn item(&mut self, item: &Arc<Item>, node: Option<NodeIndex>) -> Emitted<String> {
        let nodes = &self.program.graph.nodes;
        self.shader.has_custom_code |= node.is_some_and(|node| nodes[node].kind.origin != Origin::Builtin);
        let owner = node.filter(|_| !item.externals.is_empty());
        if let Some(name) = self.items.get(&(item.hash, owner)) {
            return Ok(name.clone());
        }
        let name = match owner.map(|node| &nodes[node]) {
            Some(node) if node.path != node.kind.name => self.name_after(&node.path, &item.name),
            _ => self.name_after("", &item.name),
        };
        let (mut text, mut inlined) = (String::with_capacity(1024), 0_u64);
        for piece in &item.pieces {
            let used = match piece {
                Piece::Text(part) => {
                    text += part;
                    continue;
                }
                Piece::OwnName => name.clone(),
                Piece::Turn => self.count_turn(item),
                Piece::Item(used) => self.item(used, node)?,
                Piece::External(external) => {
                    self.external(node.expect("only a node's code has externals"), *external)?
                }
            };
            inlined = inlined.saturating_add(self.inlined.get(&used).copied().unwrap_or(0));
            text += &used;
        }
        if item.is_function {
            self.inlined.insert(name.clone(), inlined.saturating_add(text.len() as u64));
        }
        let start = self.shader.code.len();
        self.add(&text);
        self.origins.insert(start, Some((item.clone(), true)));
        self.items.insert((item.hash, owner), name.clone());
        Ok(name)
    }

    /// What a loop in custom code does first in each turn. An exported shader keeps its loops as written.
    fn count_turn(&mut self, item: &Item) -> String {
        if self.mode == Mode::Export {
            return String::new();
        }
        let author = match &item.kind {
            Some(kind) => format!("the kind `{kind}`"),
            None => format!("the helper `{}`", item.name),
        };
        let mark = hash_of(&author) as u32 | 1;
        self.shader.loops.insert(mark, author);
        format!(" if vw_out_of_turns({mark}u) {{ break; }}")
    }

    /// A free name for a part of a node. Live text leaves the node's id out, so that a renamed node,
    /// or another with the same settings, needs no compile.
    fn name_after(&mut self, path: &str, part: &str) -> String {
        if self.mode == Mode::Live && !path.is_empty() {
            self.names.fresh(&["node", part].join("_"))
        } else {
            self.names.fresh(&[path, part].join("_"))
        }
    }

    /// The statements that compute `roots`, and how each root is then spelt.
    pub fn body(&mut self, roots: &[Id]) -> Emitted<(Body, Vec<String>)> {
        let mut body = Body::default();
        self.compute(&mut body, &self.program.cone(roots))?;
        Ok((body, roots.iter().map(|root| self.spellings[root].clone()).collect()))
    }

    /// Adds the statements of a cone to `body`, after writing the functions that they resample.
    fn compute(&mut self, body: &mut Body, cone: &[Id]) -> Emitted<()> {
        let program = self.program;
        let called = |cone: &[Id]| {
            let bindings = cone.iter().flat_map(|&id| program.bindings_of(id));
            let functions = bindings.filter_map(|(_, binding)| match binding {
                Binding::Function { value, .. } => Some(*value),
                _ => None,
            });
            functions.collect::<BTreeSet<_>>()
        };
        let (mut pending, mut needed) = (called(cone), BTreeMap::new());
        while let Some(function) = pending.pop_last() {
            if !self.functions.contains_key(&function) && !needed.contains_key(&function) {
                let cone = program.cone(&[function]);
                pending.extend(called(&cone));
                needed.insert(function, cone);
            }
        }
        for (function, cone) in needed {
            let mut body = Body::default();
            self.statements(&mut body, &cone)?;
            let (path, port) = program.label(function);
            let name = self.name_after(path, &format!("{port}_at"));
            let ty = self.type_of(program.values[function].ty.unwrap_or(Type::Float))?;
            self.function(&name, &ty, body, &self.spellings[&function].clone());
            self.functions.insert(function, name);
            self.costs.insert(function, Tally::of(program, &[function]).cost(&self.costs));
        }
        self.statements(body, cone)
    }

    /// Writes a function of position.
    pub fn function(&mut self, name: &str, ty: &str, body: Body, result: &str) {
        let head = format!("fn {name}(position: vec3f) -> {ty} {{\n");
        let start = self.shader.code.len() + head.len();
        self.inlined.insert(name.to_owned(), body.inlined);
        self.add(&format!("{head}{}    return {result};\n}}", body.text));
        self.origins
            .extend(body.calls.into_iter().map(|(at, item)| (start + at, item.map(|item| (item, false)))));
    }

    pub fn type_of(&mut self, ty: Type) -> Emitted<String> {
        if ty == Type::Material { self.helper("Material") } else { Ok(type_name(ty).to_owned()) }
    }
}

/// Statements of a function.
#[derive(Default)]
pub struct Body {
    text: String,
    /// The offset of each statement, and the function that it calls.
    calls: Vec<(usize, Option<Arc<Item>>)>,
    /// The size of those functions with their calls inlined.
    inlined: u64,
}
