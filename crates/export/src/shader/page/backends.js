// Each back end gives a function `draw(view, values)`. A view is compiled when it is
// first shown, so that one with no normal does not pay for it.
const material = JSON.parse(document.getElementById("material").textContent);
const VALUE_COUNT = 2 + material.parameters.length;

async function unpack({ width, height, channels, data }) {
  const deflated = Uint8Array.from(atob(data), (character) => character.charCodeAt(0));
  const inflated = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
  const planes = new Uint8Array(await new Response(inflated).arrayBuffer());
  const [count, stride] = [width * height, 4 * channels];
  const bytes = new Uint8Array(planes.length);
  for (let plane = 0; plane < stride; plane++) {
    for (let texel = 0; texel < count; texel++) bytes[texel * stride + plane] = planes[plane * count + texel];
  }
  return { width, height, channels, floats: new Float32Array(bytes.buffer) };
}

async function webGpu(canvas, images, onLoss) {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) return null;
  const { maxTextureDimension2D, maxSampledTexturesPerShaderStage } = adapter.limits;
  const requiredLimits = { maxTextureDimension2D, maxSampledTexturesPerShaderStage };
  const device = await adapter.requestDevice({ requiredLimits });
  device.lost.then((loss) => onLoss(loss.message));
  device.onuncapturederror = (event) => onLoss(event.error.message);
  const context = canvas.getContext("webgpu");
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });

  const views = images.map(({ width, height, channels, floats }) => {
    const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
    const size = [width, height];
    const texture = device.createTexture({ size, usage, format: channels === 1 ? "r32float" : "rgba32float" });
    device.queue.writeTexture({ texture }, floats, { bytesPerRow: 4 * channels * width }, size);
    return texture.createView();
  });
  const buffer = device.createBuffer({ size: 16 * VALUE_COUNT, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  const kinds = [...views.map(() => ({ texture: { sampleType: "unfilterable-float" } })), { buffer: {} }];
  const layout = device.createBindGroupLayout({
    entries: kinds.map((kind, binding) => ({ binding, visibility: GPUShaderStage.FRAGMENT, ...kind })),
  });
  const group = device.createBindGroup({
    layout,
    entries: [...views, { buffer }].map((resource, binding) => ({ binding, resource })),
  });

  const compile = (view) => {
    const module = device.createShaderModule({
      code: `${material.wgsl}
        @group(0) @binding(${views.length}) var<uniform> vw_values: array<vec4u, ${VALUE_COUNT}>;
        @vertex fn vw_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
          return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
        }
        @fragment fn vw_fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
          return vw_pixel(at.xy, vw_values, ${view}u);
        }`,
    });
    return device.createRenderPipelineAsync({
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      vertex: { module },
      fragment: { module, targets: [{ format }] },
    });
  };
  const pipelines = [];
  return async (view, values) => {
    const pipeline = await (pipelines[view] ??= compile(view));
    device.queue.writeBuffer(buffer, 0, values);
    const encoder = device.createCommandEncoder();
    const target = { view: context.getCurrentTexture().createView(), loadOp: "clear", storeOp: "store" };
    const pass = encoder.beginRenderPass({ colorAttachments: [target] });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.draw(3);
    pass.end();
    device.queue.submit([encoder.finish()]);
    await device.queue.onSubmittedWorkDone();
  };
}

function webGl(gl, images) {
  images.forEach(({ width, height, channels, floats }, unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    const [storage, layout] = channels === 1 ? [gl.R32F, gl.RED] : [gl.RGBA32F, gl.RGBA];
    gl.texImage2D(gl.TEXTURE_2D, 0, storage, width, height, 0, layout, gl.FLOAT, floats);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  });

  const compile = (view) => {
    const vertex = `#version 300 es
      void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }`;
    const fragment = `${material.glsl}
      uniform uvec4 vw_values[${VALUE_COUNT}];
      uniform float vw_height;
      out vec4 vw_color;
      void main() { vw_color = vw_pixel(vec2(gl_FragCoord.x, vw_height - gl_FragCoord.y), vw_values, ${view}u); }`;
    const program = gl.createProgram();
    const shaders = [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]].map(([stage, source]) => {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      throw new Error(gl.getShaderInfoLog(shaders[1]) + gl.getProgramInfoLog(program));
    }
    return program;
  };
  const programs = [];
  return async (view, values) => {
    const program = (programs[view] ??= compile(view));
    const uniform = (name) => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    gl.uniform4uiv(uniform("vw_values"), values);
    gl.uniform1f(uniform("vw_height"), gl.canvas.height);
    images.forEach((_, unit) => gl.uniform1i(uniform(`material_texture_${unit}`), unit));
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };
}

