//! Writes a program's values as a WGSL module that a person can read.
//!
//! Everything is written once, after all that it uses. A resampled value becomes one function,
//! which its readers share.

mod expression;
mod external;
mod names;
mod validate;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

pub use expression::{float, literal, type_name};
pub use names::{Names, comment, identifier};
use veinwork_graph::{Diagnostic, NodeIndex, Origin, Type};

use crate::budget::Tally;
use crate::plan::width_of;
use crate::program::{Binding, Id, Program, TextureId};
use crate::template::{Access, Item, Piece};
use crate::{Shader, reuse};

/// Where numbers come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Constant,
    Live,
    /// Constants, except that exposed parameters are members of `current_parameters`.
    Export,
}

pub type Emitted<T> = Result<T, Diagnostic>;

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
    items: HashMap<(u64, Option<NodeIndex>), String>,
    functions: HashMap<Id, String>,
    costs: HashMap<Id, f64>,
    readers: HashMap<(TextureId, Access), String>,
    /// How each value is spelt in the functions that compute it.
    spellings: HashMap<Id, String>,
    /// Which item each stretch of the text comes from, by its offset, and whether line for line.
    origins: BTreeMap<usize, Option<(Arc<Item>, bool)>>,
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
            items: HashMap::new(),
            functions: HashMap::new(),
            costs: HashMap::new(),
            readers: HashMap::new(),
            spellings: HashMap::new(),
            origins: BTreeMap::new(),
        }
    }

    /// The module for one pass, as [`Shader`] describes it. It loads what is `stored` at `vw_texel`.
    pub fn shader(
        program: &'a Program<'a>,
        mode: Mode,
        roots: &[Id],
        stored: &[(Id, TextureId)],
    ) -> Emitted<Shader> {
        let mut module = Self::new(program, mode, &[]);
        module.add("var<private> vw_time: f32;\nvar<private> vw_texel: vec2i;\nvar<private> vw_size: vec2i;\nvar<private> vw_iteration: i32;");
        for helper in
            ["premultiply", "unpremultiply", "srgb_from_linear", "normal_from_slope", "blend_normals"]
        {
            module.helper(helper)?;
        }
        let (mut body, results) = module.body_loading(roots, stored)?;
        let mut texels = Vec::new();
        for (index, (&root, result)) in roots.iter().zip(results).enumerate() {
            match program.values[root].ty.unwrap_or(Type::Float) {
                Type::Material => {
                    body.text += &format!(
                        "    let vw_material_{index} = {}({result});\n",
                        module.helper("pack_material")?
                    );
                    texels.extend(
                        (0..width_of(Type::Material)).map(|part| format!("vw_material_{index}[{part}]")),
                    );
                }
                ty => texels.push(module.convert(&result, ty, Type::Color)?),
            }
        }
        texels.resize(texels.len().max(1), "vec4f()".to_owned());
        let array = format!("array<vec4f, {}>", texels.len());
        module.function("vw_evaluate", &array, body, &format!("{array}({})", texels.join(", ")));

        module.shader.width = texels.len();
        module.shader.cost =
            Tally::of_cone(program, &reuse::computed(program, roots, stored)).cost(&module.costs);
        let count = module.shader.values.len().max(1);
        module.shader.values.resize(count, [0; 4]);
        let space = if count <= Shader::UNIFORM_VALUES { "uniform" } else { "storage" };
        module.add(&format!("@group(1) @binding(0) var<{space}> vw_values: array<vec4u, {count}>;"));
        if module.shader.atomics > 0 {
            let binding = 1 + module.shader.textures.len();
            module.add(&format!(
                "@group(1) @binding({binding}) var<storage, read_write> vw_atomics: array<atomic<u32>>;"
            ));
        }
        module.finish(1, 1)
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
            Some(node) if node.path != node.kind.name => {
                self.names.fresh(&format!("{}_{}", node.path, item.name))
            }
            _ => self.names.fresh(&item.name),
        };
        let mut text = String::new();
        for piece in &item.pieces {
            match piece {
                Piece::Text(part) => text += part,
                Piece::OwnName => text += &name,
                Piece::Item(used) => text += &self.item(used, node)?,
                Piece::External(external) => {
                    text += &self.external(node.expect("only a node's code has externals"), *external)?
                }
            }
        }
        let start = self.shader.code.len();
        self.add(&text);
        self.origins.insert(start, Some((item.clone(), true)));
        self.items.insert((item.hash, owner), name.clone());
        Ok(name)
    }

    /// The statements that compute `roots`, and how each root is then spelt.
    pub fn body(&mut self, roots: &[Id]) -> Emitted<(Body, Vec<String>)> {
        self.body_loading(roots, &[])
    }

    fn body_loading(&mut self, roots: &[Id], stored: &[(Id, TextureId)]) -> Emitted<(Body, Vec<String>)> {
        let program = self.program;
        let cone = reuse::computed(program, roots, stored);
        let called = |cone: &[Id]| {
            let bindings = cone.iter().flat_map(|&id| program.bindings_of(id));
            let functions = bindings.filter_map(|(_, binding)| match binding {
                Binding::Function { value, .. } => Some(*value),
                _ => None,
            });
            functions.collect::<BTreeSet<_>>()
        };
        let (mut pending, mut needed) = (called(&cone), BTreeMap::new());
        while let Some(function) = pending.pop_last() {
            if !self.functions.contains_key(&function) && !needed.contains_key(&function) {
                let cone = program.cone(&[function]);
                pending.extend(called(&cone));
                needed.insert(function, cone);
            }
        }
        for (function, cone) in needed {
            let body = self.statements(&cone, &[])?;
            let (path, port) = program.label(function);
            let name = self.names.fresh(&format!("{path}_{port}_at"));
            let ty = self.type_of(program.values[function].ty.unwrap_or(Type::Float))?;
            self.function(&name, &ty, body, &self.spellings[&function].clone());
            self.functions.insert(function, name);
            self.costs.insert(function, Tally::of(program, &[function]).cost(&self.costs));
        }
        let body = self.statements(&cone, stored)?;
        Ok((body, roots.iter().map(|root| self.spellings[root].clone()).collect()))
    }

    /// Writes a function of position.
    pub fn function(&mut self, name: &str, ty: &str, body: Body, result: &str) {
        let head = format!("fn {name}(position: vec3f) -> {ty} {{\n");
        let start = self.shader.code.len() + head.len();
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
}
