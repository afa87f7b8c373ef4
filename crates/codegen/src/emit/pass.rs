//! Writes the modules that a renderer runs, as [`Shader`] describes them.

use veinwork_graph::Type;

use super::{Body, Emitted, Mode, Module, type_name};
use crate::budget::Tally;
use crate::program::{Id, Program};
use crate::reuse::Stored;
use crate::shader::width_of;
use crate::stages::Stage;
use crate::{Channel, Shader};

impl<'a> Module<'a> {
    /// The module that does one stage's work and returns `roots`. It loads what is `stored` at `vw_texel`.
    pub fn shader(
        program: &'a Program<'a>,
        mode: Mode,
        stage: &Stage,
        roots: &[Id],
        stored: &Stored,
    ) -> Emitted<Shader> {
        let mut module = Self::new(program, mode, &[]);
        module.add(include_str!("pass.wgsl").trim_end());
        for helper in
            ["premultiply", "unpremultiply", "srgb_from_linear", "normal_from_slope", "blend_normals"]
        {
            module.helper(helper)?;
        }
        let mut body = Body::default();
        let is_read = |id: Id| {
            roots.contains(&id)
                || stage.cone.iter().any(|&user| program.values[user].operands().contains(&id))
        };
        for &(id, texture) in stored.iter().filter(|held| is_read(held.0)) {
            let loaded = format!("{}(vw_texel)", module.reader(texture, crate::template::Access::Texel)?);
            module.bind(&mut body, id, &loaded)?;
        }
        for (id, planes) in &stage.recalls {
            let recalled = module.recall(program.values[*id].ty.unwrap_or(Type::Float), planes)?;
            module.bind(&mut body, *id, &recalled)?;
        }
        module.compute(&mut body, &stage.cone)?;
        for (id, planes) in &stage.keeps {
            body.text += &module.keep(*id, planes);
        }
        let texels = module.texels(&mut body, roots)?;
        let array = format!("array<vec4f, {}>", texels.len());
        module.function("vw_evaluate", &array, body, &format!("{array}({})", texels.join(", ")));

        module.shader.width = texels.len();
        module.shader.cost = Tally::of_cone(program, &stage.cone).cost(&module.costs);
        module.declare_buffers(!stage.recalls.is_empty() || !stage.keeps.is_empty());
        module.finish(1, Shader::FIRST_TEXTURE)
    }

    /// The roots as `vec4f`s, of which there is at least one.
    fn texels(&mut self, body: &mut Body, roots: &[Id]) -> Emitted<Vec<String>> {
        let mut texels = Vec::new();
        for (index, root) in roots.iter().enumerate() {
            let result = self.spellings[root].clone();
            match self.program.values[*root].ty.unwrap_or(Type::Float) {
                Type::Material => {
                    let pack = self.helper("pack_material")?;
                    body.text += &format!("    let vw_material_{index} = {pack}({result});\n");
                    let parts = 0..width_of(Type::Material);
                    texels.extend(parts.map(|part| format!("vw_material_{index}[{part}]")));
                }
                ty => texels.push(self.convert(&result, ty, Type::Color)?),
            }
        }
        texels.resize(texels.len().max(1), "vec4f()".to_owned());
        Ok(texels)
    }

    fn declare_buffers(&mut self, is_staged: bool) {
        let count = self.shader.values.len().max(1);
        self.shader.values.resize(count, [0; 4]);
        let space = if count <= Shader::UNIFORM_VALUES { "uniform" } else { "storage" };
        let buffers = [
            (true, Shader::VALUES, format!("<{space}> vw_values: array<vec4u, {count}>")),
            (is_staged, Shader::KEPT, "<storage, read_write> vw_kept: array<f32>".to_owned()),
            (
                self.shader.atomics > 0,
                Shader::ATOMICS,
                "<storage, read_write> vw_atomics: array<atomic<u32>>".to_owned(),
            ),
        ];
        for (_, binding, variable) in buffers.into_iter().filter(|buffer| buffer.0) {
            self.add(&format!("@group(1) @binding({binding}) var{variable};"));
        }
        if !self.shader.loops.is_empty() {
            self.add(&include_str!("turns.wgsl").trim_end().replace("MOST", &format!("{}u", Shader::TURNS)));
        }
    }

    /// Where each plane is in `vw_kept`. The planes are values, so that the text does not depend on them.
    fn places(&mut self, planes: &[u32]) -> Vec<String> {
        let mut places = Vec::new();
        for four in planes.chunks(4) {
            let slot = self.slot(std::array::from_fn(|lane| four.get(lane).copied().unwrap_or(0)));
            places
                .extend((0..four.len()).map(|lane| format!("vw_kept[{slot}[{lane}] * vw_plane + vw_place]")));
        }
        places
    }

    fn recall(&mut self, ty: Type, planes: &[u32]) -> Emitted<String> {
        let places = self.places(planes);
        let gather = |ty: Type, places: &[String]| format!("{}({})", type_name(ty), places.join(", "));
        if ty != Type::Material {
            return Ok(gather(ty, &places));
        }
        let channels = Channel::ALL.map(|channel| gather(channel.ty(), &places[channel.lanes()]));
        Ok(format!("{}({})", self.helper("Material")?, channels.join(", ")))
    }

    fn keep(&mut self, id: Id, planes: &[u32]) -> String {
        let places = self.places(planes);
        let scatter = |field: &str, places: &[String]| -> String {
            let parts = if places.len() == 1 { &[""][..] } else { &[".x", ".y", ".z", ".w"] };
            places.iter().zip(parts).map(|(place, part)| format!("    {place} = {field}{part};\n")).collect()
        };
        let name = &self.spellings[&id];
        if self.program.values[id].ty != Some(Type::Material) {
            return scatter(name, &places);
        }
        let member =
            |channel: Channel| scatter(&format!("{name}.{}", channel.name()), &places[channel.lanes()]);
        Channel::ALL.map(member).concat()
    }
}
