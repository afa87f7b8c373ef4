"""Bake one benchmark workload with Blender's Cycles (CPU, emit, 1 sample).

Needs the `bpy` package and no display. Prints timings as JSON.
"""

import argparse
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

import bpy

CELLS = 16.0
SCALE = 4.0
OCTAVES = 5
WARP = 4.0
OFFSETS = ((5.2, 1.3, 0.0), (1.7, 9.2, 0.0), (8.3, 2.8, 0.0))

Socket: TypeAlias = bpy.types.NodeSocket


def add_node(
    tree: bpy.types.NodeTree,
    kind: str,
    inputs: dict[Any, object],
    **settings: object,
) -> Socket:
    """Add a node whose inputs are constants or sockets; return its first output."""
    node = tree.nodes.new(f"ShaderNode{kind}")
    for name, value in settings.items():
        setattr(node, name, value)
    for key, value in inputs.items():
        if isinstance(value, bpy.types.NodeSocket):
            tree.links.new(value, node.inputs[key])
        else:
            node.inputs[key].default_value = value
    return node.outputs[0]


def build_pattern(tree: bpy.types.NodeTree, workload: str) -> Socket:
    """Return (F1, F2, 0) for A, grey 0.5 + 0.5 n for B and C."""

    def fbm(at: Socket) -> Socket:
        # Detail counts the octaves after the first. Unnormalised output is signed.
        inputs = {"Vector": at, "Scale": 1.0, "Detail": OCTAVES - 1, "Roughness": 0.5}
        return add_node(tree, "TexNoise", inputs, noise_dimensions="2D", normalize=False)

    def worley(at: Socket, feature: str) -> Socket:
        inputs = {"Vector": at, "Scale": CELLS}
        return add_node(tree, "TexVoronoi", inputs, voronoi_dimensions="2D", feature=feature)

    def shift(at: Socket, index: int) -> Socket:
        return add_node(tree, "VectorMath", {0: at, 1: OFFSETS[index]}, operation="ADD")

    def warp(at: Socket, x: Socket, y: Socket) -> Socket:
        inputs = {0: add_node(tree, "CombineXYZ", {0: x, 1: y}), 1: (WARP,) * 3, 2: at}
        return add_node(tree, "VectorMath", inputs, operation="MULTIPLY_ADD")

    uv = add_node(tree, "UVMap", {})
    if workload == "A":
        return add_node(tree, "CombineXYZ", {0: worley(uv, "F1"), 1: worley(uv, "F2")})
    p = add_node(tree, "VectorMath", {0: uv, 1: (SCALE,) * 3}, operation="MULTIPLY")
    if workload == "C":
        pq = warp(p, fbm(p), fbm(shift(p, 0)))
        p = warp(p, fbm(shift(pq, 1)), fbm(shift(pq, 2)))
    return add_node(tree, "Math", {0: fbm(p), 1: 0.5, 2: 0.5}, operation="MULTIPLY_ADD")


def build_scene(workload: str, size: int) -> bpy.types.Image:
    """Set up an emissive plane and return the image that the bake fills."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.cycles.device = "CPU"
    scene.cycles.samples = 1
    scene.cycles.use_denoising = False

    material = bpy.data.materials.new("pattern")
    tree = material.node_tree
    tree.nodes.clear()
    emission = add_node(tree, "Emission", {"Color": build_pattern(tree, workload)})
    tree.links.new(emission, tree.nodes.new("ShaderNodeOutputMaterial").inputs["Surface"])
    target = tree.nodes.new("ShaderNodeTexImage")
    target.image = bpy.data.images.new("baked", size, size, is_data=True)
    tree.nodes.active = target

    bpy.ops.mesh.primitive_plane_add()
    bpy.context.object.data.materials.append(material)
    return target.image


def measure(action: Callable[[], object]) -> dict[str, float]:
    """Return the wall and CPU seconds of an action."""
    wall, cpu = time.perf_counter(), time.process_time()
    action()
    return {"wall_s": time.perf_counter() - wall, "cpu_s": time.process_time() - cpu}


def main() -> None:
    """Run one workload."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workload", choices=["A", "B", "C"])
    parser.add_argument("size", type=int)
    parser.add_argument("output", type=Path)
    args = parser.parse_args()

    image = build_scene(args.workload, args.size)
    bake = measure(lambda: bpy.ops.object.bake(type="EMIT", margin=0))
    save = measure(lambda: image.save(filepath=str(args.output.resolve())))
    report = {"version": bpy.app.version_string, "workload": args.workload}
    print(json.dumps({**report, "bake": bake, "save_png": save}))


if __name__ == "__main__":
    main()
