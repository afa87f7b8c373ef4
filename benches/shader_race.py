"""Time an exported material against MaterialX's shader for the same work, on one device.

Both run as the same compute pass, writing one float a pixel. The material's `roughness` is
what gets evaluated. Prints one JSON line; `ratio` above 1 means that the material is faster.
"""

import argparse
import json
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import wgpu

WGSL_ENTRY = """
@group(0) @binding(0) var race_image: texture_storage_2d<r32float, write>;
@compute @workgroup_size(16, 8) fn main(@builtin(global_invocation_id) id: vec3u) {
    let uv = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(race_image));
    textureStore(race_image, id.xy, vec4f(material_at(vec3f(uv, 0.0), 0.0).roughness));
}
"""
GLSL_ENTRY = """
layout(local_size_x = 16, local_size_y = 8) in;
layout(set = 0, binding = 0, r32f) uniform writeonly image2D race_image;
void main() {
    vd.texcoord_0 = (vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(imageSize(race_image));
    shade();
    imageStore(race_image, ivec2(gl_GlobalInvocationID.xy), vec4(result.y - 0.5 * result.x));
}
"""


def compute_spirv(fragment: Path) -> bytes:
    """Rewrap the GLSL from `materialx_peer.py --frag` as a compute shader."""
    source = re.sub(r"#version \d+", "#version 450", fragment.read_text())
    source = source.replace("in VertexData", "struct VertexData")
    source = source.replace("out vec4 result;", "vec4 result;")
    source = source.replace("void main()", "void shade()")
    with tempfile.TemporaryDirectory() as folder:
        glsl, spirv = Path(folder, "peer.comp"), Path(folder, "peer.spv")
        glsl.write_text(source + GLSL_ENTRY)
        subprocess.run(["glslangValidator", "--quiet", "-V", glsl, "-o", spirv], check=True)
        return spirv.read_bytes()


def make_timer(device: wgpu.GPUDevice, code: str | bytes, size: int, repeats: int) -> Callable[[], float]:
    """Return a function that runs the shader and gives milliseconds per image."""
    image = device.create_texture(size=(size, size, 1), format="r32float", usage="STORAGE_BINDING|COPY_SRC")
    module = device.create_shader_module(code=code)
    pipeline = device.create_compute_pipeline(
        layout="auto", compute={"module": module, "entry_point": "main"}
    )
    bindings = device.create_bind_group(
        layout=pipeline.get_bind_group_layout(0),
        entries=[{"binding": 0, "resource": image.create_view()}],
    )

    def run() -> float:
        encoder = device.create_command_encoder()
        for _ in range(repeats):
            step = encoder.begin_compute_pass()
            step.set_pipeline(pipeline)
            step.set_bind_group(0, bindings)
            step.dispatch_workgroups(size // 16, size // 8)
            step.end()
        commands = encoder.finish()
        start = time.perf_counter()
        device.queue.submit([commands])
        row = device.queue.read_texture({"texture": image}, {"bytes_per_row": size * 4}, (size, 1, 1))
        elapsed = time.perf_counter() - start
        if not np.frombuffer(row, np.float32).std() > 1e-3:
            raise SystemExit("a shader drew a flat or non-finite image")
        return elapsed / repeats * 1e3

    return run


def main() -> None:
    """Alternate the two shaders and report medians."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("material", type=Path, help="exported .wgsl")
    parser.add_argument("peer", type=Path, help="MaterialX's .frag, or a .spv saved before")
    parser.add_argument("--size", type=int, default=2048, help="a multiple of 64")
    parser.add_argument("--repeats", type=int, default=1, help="use 100 on a GPU")
    parser.add_argument("--save-spirv", type=Path, help="for a machine without glslang")
    args = parser.parse_args()

    peer = args.peer.read_bytes() if args.peer.suffix == ".spv" else compute_spirv(args.peer)
    if args.save_spirv:
        args.save_spirv.write_bytes(peer)
    adapter = wgpu.gpu.request_adapter_sync(power_preference="high-performance")
    device = adapter.request_device_sync()
    ours = make_timer(device, args.material.read_text() + WGSL_ENTRY, args.size, args.repeats)
    theirs = make_timer(device, peer, args.size, args.repeats)
    pairs = [(ours(), theirs()) for _ in range(8)][1:]
    report = {
        "adapter": adapter.summary,
        "material_ms": round(statistics.median(a for a, _ in pairs), 3),
        "materialx_ms": round(statistics.median(b for _, b in pairs), 3),
        "ratio": round(statistics.median(b / a for a, b in pairs), 2),
    }
    print(json.dumps(report))


if __name__ == "__main__":
    main()
