"""Build one benchmark workload as a MaterialX graph, generate shaders and bake it.

Baking needs an X display with OpenGL, such as `xvfb-run -a`. Prints timings as JSON.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import MaterialX as mx
from MaterialX import PyMaterialXGenGlsl as mx_glsl
from MaterialX import PyMaterialXGenShader as mx_gen
from MaterialX import PyMaterialXRender as mx_render
from MaterialX import PyMaterialXRenderGlsl as mx_render_glsl

CELLS = 16.0
SCALE = 4.0
OCTAVES = 5
WARP = 4.0
OFFSETS = ((5.2, 1.3), (1.7, 9.2), (8.3, 2.8))


def add_node(graph: mx.NodeGraph, category: str, kind: str, **inputs: object) -> mx.Node:
    """Add a node whose inputs are constants or other nodes."""
    node = graph.addNode(category, graph.createValidChildName(category), kind)
    for name, value in inputs.items():
        if isinstance(value, mx.Node):
            node.setConnectedNode(name, value)
        else:
            node.setInputValue(name, value)
    return node


def build_pattern(graph: mx.NodeGraph, workload: str) -> mx.Node:
    """Return a color3 node: (F1, F2, 0) for A, grey 0.5 + 0.5 n for B and C."""

    def fbm(at: mx.Node) -> mx.Node:
        return add_node(graph, "fractal2d", "float", texcoord=at, octaves=OCTAVES)

    def shift(at: mx.Node, index: int) -> mx.Node:
        return add_node(graph, "add", "vector2", in1=at, in2=mx.Vector2(*OFFSETS[index]))

    def warp(at: mx.Node, x: mx.Node, y: mx.Node) -> mx.Node:
        pair = add_node(graph, "combine2", "vector2", in1=x, in2=y)
        step = add_node(graph, "multiply", "vector2", in1=pair, in2=WARP)
        return add_node(graph, "add", "vector2", in1=at, in2=step)

    uv = add_node(graph, "texcoord", "vector2")
    p = add_node(graph, "multiply", "vector2", in1=uv, in2=CELLS if workload == "A" else SCALE)
    if workload == "A":
        cells = add_node(graph, "worleynoise2d", "vector2", texcoord=p)
        f1, f2 = (add_node(graph, "extract", "float", index=i, **{"in": cells}) for i in (0, 1))
        return add_node(graph, "combine3", "color3", in1=f1, in2=f2, in3=0.0)
    if workload == "C":
        pq = warp(p, fbm(p), fbm(shift(p, 0)))
        p = warp(p, fbm(shift(pq, 1)), fbm(shift(pq, 2)))
    half = add_node(graph, "multiply", "float", in1=fbm(p), in2=0.5)
    grey = add_node(graph, "add", "float", in1=half, in2=0.5)
    return add_node(graph, "combine3", "color3", in1=grey, in2=grey, in3=grey)


def build_document(workload: str) -> tuple[mx.Document, mx.Output]:
    """Return a document with one unlit material, and the graph output that feeds it."""
    library = mx.createDocument()
    mx.loadLibraries(mx.getDefaultDataLibraryFolders(), mx.getDefaultDataSearchPath(), library)
    doc = mx.createDocument()
    doc.setDataLibrary(library)
    graph = doc.addNodeGraph("pattern")
    output = graph.addOutput("result", "color3")
    output.setConnectedNode(build_pattern(graph, workload))
    surface = doc.addNode("surface_unlit", "surface", "surfaceshader")
    surface.addInput("emission_color", "color3").setConnectedOutput(output)
    doc.addMaterialNode("material", surface)
    valid, message = doc.validate()
    if not valid:
        raise SystemExit(message)
    return doc, output


def generate(generator_type: Any, output: mx.Output) -> str:
    """Generate the fragment stage with a fresh context and parameters as constants."""
    generator = generator_type.create()
    context = mx_gen.GenContext(generator)
    context.registerSourceCodeSearchPath(mx.getDefaultDataSearchPath())
    context.getOptions().shaderInterfaceType = mx_gen.ShaderInterfaceType.SHADER_INTERFACE_REDUCED
    return str(generator.generate("pattern", output, context).getSourceCode("pixel"))


def bake(doc: mx.Document, size: int, path: Path) -> None:
    """Bake the document's one texture to an 8-bit linear PNG."""
    baker = mx_render_glsl.TextureBaker.create(size, size, mx_render.BaseType.UINT8)
    baker.setColorSpace("lin_rec709")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        baker.bakeAllMaterials(doc, mx.getDefaultDataSearchPath(), f"{folder}/baked.mtlx")
        (image,) = Path(folder).glob("*.png")
        image.replace(path)


def measure(action: Callable[[], object], repeats: int) -> dict[str, float]:
    """Return the median wall and CPU seconds of an action."""
    walls, cpus = [], []
    for _ in range(repeats):
        wall, cpu = time.perf_counter(), time.process_time()
        action()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    return {"wall_s": statistics.median(walls), "cpu_s": statistics.median(cpus)}


def main() -> None:
    """Run one workload."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=["A", "B", "C"])
    parser.add_argument("size", type=int)
    parser.add_argument("output", type=Path)
    parser.add_argument("--frag", type=Path, help="also write the GLSL fragment shader here")
    args = parser.parse_args()

    doc, output = build_document(args.workload)
    report: dict[str, object] = {
        "version": mx.getVersionString(),
        "workload": args.workload,
    }
    generators = {
        "glsl": mx_glsl.GlslShaderGenerator,
        "wgsl": mx_glsl.WgslShaderGenerator,
    }
    for name, generator in generators.items():
        source = generate(generator, output)
        timing = measure(partial(generate, generator, output), 21)
        report[name] = {"bytes": len(source), "lines": source.count("\n"), **timing}
    if args.frag:
        args.frag.write_text(generate(mx_glsl.GlslShaderGenerator, output))
    report["bake_png"] = measure(lambda: bake(doc, args.size, args.output.resolve()), 1)
    print(json.dumps(report))


if __name__ == "__main__":
    main()
