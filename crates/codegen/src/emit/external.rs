//! Writes the functions through which a node's code reads textures and formulas.

use veinwork_graph::formula::{Formula, Step};
use veinwork_graph::{NodeIndex, Space, Type, Value};

use super::{Emitted, Module, float};
use crate::program::{Binding, Contents, Filter, TextureId};
use crate::shader::width_of;
use crate::template::{Access, External, Slot};

impl Module<'_> {
    /// The name of the function or variable behind an external.
    pub(super) fn external(
        &mut self,
        node: NodeIndex,
        External { slot, access }: External,
    ) -> Emitted<String> {
        match (&self.program.bindings[&(node, slot)], slot) {
            (_, Slot::Pass(pass)) if access == Access::Atomics => {
                self.shader.atomics = self.program.graph.nodes[node].kind.declaration.passes[pass].atomics;
                Ok("vw_atomics".to_owned())
            }
            (Binding::Function { value, .. }, _) => Ok(self.functions[value].clone()),
            (Binding::Texture(texture), _) => self.reader(*texture, access),
            (Binding::Formula(formula), Slot::Input(input) | Slot::Pass(input)) => {
                self.formula(node, input, formula)
            }
        }
    }

    pub(super) fn reader(&mut self, id: TextureId, access: Access) -> Emitted<String> {
        if let Some(name) = self.readers.get(&(id, access)) {
            return Ok(name.clone());
        }
        let graph = self.program.graph;
        let texture = &self.program.textures[id];
        let mut variables = self.texture_variables(id);
        if access == Access::Texture {
            return Ok(variables.swap_remove(0));
        }
        let is_image = matches!(texture.contents, Contents::Image(_));
        let repeats = is_image || graph.space == Space::Tile;
        let name = self.name_after(&texture.label, access.suffix());
        let (parameter, place) = match (access, graph.region) {
            (Access::Size, _) => {
                self.add(&format!(
                    "fn {name}() -> vec2i {{\n    return vec2i(textureDimensions({}));\n}}",
                    variables[0]
                ));
                self.readers.insert((id, access), name.clone());
                return Ok(name);
            }
            (Access::Texel, _) => ("texel: vec2i", "texel".to_owned()),
            (_, Some(region)) if !repeats => {
                let region = self.constant(&Value::Color(region))?;
                ("position: vec3f", format!("(position.xy - {region}.xy) / {region}.zw"))
            }
            _ => ("position: vec3f", "position.xy".to_owned()),
        };
        let mut reads = Vec::new();
        for (part, variable) in variables.iter().enumerate() {
            let helper = self.helper(match texture.filter {
                _ if access == Access::Texel => "load_texel",
                Filter::Nearest => "sample_nearest",
                Filter::Premultiplied if texture.ty >= Type::Color && part == 0 => "sample_color",
                Filter::Premultiplied | Filter::Plain => "sample_linear",
            })?;
            reads.push(format!("{helper}({variable}, {place}, {repeats})"));
        }
        let reads = reads.join(", ");
        let result = match texture.ty {
            Type::Float => reads + ".x",
            Type::Vector => reads + ".xyz",
            Type::Color => reads,
            Type::Material => format!("{}({reads})", self.helper("unpack_material")?),
        };
        let ty = self.type_of(texture.ty)?;
        self.add(&format!("fn {name}({parameter}) -> {ty} {{\n    return {result};\n}}"));
        self.readers.insert((id, access), name.clone());
        Ok(name)
    }

    /// The variable of each part of a texture, which is bound when it is first read.
    fn texture_variables(&mut self, id: TextureId) -> Vec<String> {
        let texture = &self.program.textures[id];
        let parts = width_of(texture.ty);
        let first = self.shader.textures.iter().position(|bound| bound.0 == id).unwrap_or_else(|| {
            for part in 0..parts {
                self.shader.textures.push((id, part));
                let name = self.name_after(&texture.label, "texture");
                self.texture_names.push(name);
            }
            self.texture_names.len() - parts
        });
        self.texture_names[first..first + parts].to_vec()
    }

    /// One `let` for each operation, so that no shader compiler meets deep nesting.
    fn formula(&mut self, node: NodeIndex, input: usize, formula: &Formula) -> Emitted<String> {
        let node = &self.program.graph.nodes[node];
        let (port, declared) = node.kind.declaration.inputs.get_index(input).expect("the template read it");
        let variable = |index: usize| format!("vw_{}", declared.variables[index]);
        let (mut body, mut stack) = (String::new(), Vec::new());
        for (index, step) in formula.steps.iter().enumerate() {
            let value = match *step {
                Step::Number(number) => float(number as f32),
                Step::Variable(index) => variable(index),
                Step::Apply(operation, arity) => {
                    let operands = stack.split_off(stack.len() - arity).join(", ");
                    body += &format!(
                        "    let step_{index} = {}({operands});\n",
                        self.helper(&format!("formula_{operation}"))?
                    );
                    format!("step_{index}")
                }
            };
            stack.push(value);
        }
        let name = self.name_after(&node.path, &format!("{port}_of"));
        let parameters: Vec<_> =
            (0..declared.variables.len()).map(|index| variable(index) + ": f32").collect();
        self.add(&format!(
            "fn {name}({}) -> f32 {{\n{body}    return {};\n}}",
            parameters.join(", "),
            stack.concat()
        ));
        Ok(name)
    }
}
