//! One Bevy material type whose instances each have their own shader and uniform.

use bevy::ecs::system::SystemParamItem;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::uniform_buffer_sized;
use bevy::render::render_resource::{
    AsBindGroup, AsBindGroupError, BindGroupLayout, BindGroupLayoutEntry, BindingResources,
    BufferInitDescriptor, BufferUsages, OwnedBindingResource, RenderPipelineDescriptor, ShaderStages,
    SpecializedMeshPipelineError, UnpreparedBindGroup,
};
use bevy::render::renderer::RenderDevice;
use bevy::shader::ShaderDefVal;
use veinwork_codegen::{Channel, ShaderExport};
use veinwork_graph::{Diagnostic, Literal, Parameter, Value, suggest};

/// A loaded material, for `MeshMaterial3d`. Meshes need normals, and UVs unless it is `Solid`.
///
/// A reload replaces it, and so returns its parameters to the file's values. Add a clone to
/// `Assets` to give some meshes other values; the clone shares the shader, and is not reloaded.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct VeinworkMaterial {
    #[dependency]
    shader: Handle<Shader>,
    parameters: Vec<Parameter>,
    /// Whether it is blended. That starts true if the material sets `opacity`.
    pub is_transparent: bool,
}

impl VeinworkMaterial {
    pub(crate) fn new(shader: Handle<Shader>, export: ShaderExport) -> Self {
        Self {
            shader,
            is_transparent: export.plan.roots[0].channels.contains(Channel::Opacity),
            parameters: export.parameters.into_iter().map(|exposed| exposed.parameter).collect(),
        }
    }

    /// The exposed floats, vectors, colours and seeds, with their ranges and present values.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// Sets a parameter to a value as a file would spell it: `0.5`, `[1, 2, 3]`, `"#c89664"` or
    /// linear `[r, g, b, a]`. Nothing is compiled.
    pub fn set(&mut self, name: &str, value: impl Into<Literal>) -> Result<(), Diagnostic> {
        let Some(parameter) = self.parameters.iter_mut().find(|parameter| parameter.name == name) else {
            let help = suggest(name, self.parameters.iter().map(|parameter| &parameter.name));
            return Err(Diagnostic::error(format!("there is no adjustable parameter `{name}`")).help(help));
        };
        parameter.value = Value::parse(&value.into(), &parameter.declaration)
            .map_err(|error| error.at(["parameters", name]))?;
        Ok(())
    }

    /// The shader's `Parameters`. WGSL aligns scalars to 4 bytes and vectors to 16.
    fn uniform(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for Parameter { value, .. } in &self.parameters {
            if value.components().len() > 1 {
                bytes.resize(bytes.len().next_multiple_of(16), 0);
            }
            match value {
                Value::Seed(seed) => bytes.extend(seed.to_le_bytes()),
                _ => bytes.extend(value.components().iter().flat_map(|number| number.to_le_bytes())),
            }
        }
        bytes.resize(bytes.len().max(1).next_multiple_of(16), 0);
        bytes
    }
}

impl AsBindGroup for VeinworkMaterial {
    type Data = Handle<Shader>;
    type Param = ();

    fn label() -> &'static str {
        "veinwork_material"
    }

    fn bind_group_data(&self) -> Handle<Shader> {
        self.shader.clone()
    }

    fn unprepared_bind_group(
        &self,
        _: &BindGroupLayout,
        device: &RenderDevice,
        _: &mut SystemParamItem<'_, '_, ()>,
        _: bool,
    ) -> Result<UnpreparedBindGroup, AsBindGroupError> {
        let buffer = device.create_buffer_with_data(&BufferInitDescriptor {
            label: Some(Self::label()),
            contents: &self.uniform(),
            usage: BufferUsages::UNIFORM,
        });
        Ok(UnpreparedBindGroup {
            bindings: BindingResources(vec![(0, OwnedBindingResource::Buffer(buffer))]),
        })
    }

    fn bind_group_layout_entries(_: &RenderDevice, _: bool) -> Vec<BindGroupLayoutEntry> {
        vec![uniform_buffer_sized(false, None).build(0, ShaderStages::FRAGMENT)]
    }
}

impl Material for VeinworkMaterial {
    fn alpha_mode(&self) -> AlphaMode {
        if self.is_transparent { AlphaMode::Blend } else { AlphaMode::Opaque }
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        // Shadows and prepasses come through here too, and keep Bevy's own shaders.
        let is_prepass = descriptor.vertex.shader_defs.contains(&ShaderDefVal::from("PREPASS_PIPELINE"));
        if let Some(fragment) = descriptor.fragment.as_mut().filter(|_| !is_prepass) {
            fragment.shader = key.bind_group_data;
        }
        Ok(())
    }
}
