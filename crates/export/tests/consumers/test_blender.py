"""Blender imports the .glb and runs the script, and Cycles renders the result."""

import math
import runpy
from pathlib import Path
from typing import Any

import bpy
import numpy as np
import pytest
from support import AWKWARD_STEM, FIXTURES, Pixels, bake, check_bump, veinwork

SIZE = 64
# A sun shines down its own -Z.
SUNS = {"right": (0, math.radians(55), 0), "top": (math.radians(-55), 0, 0)}


def render(folder: Path, towards: str, width: float = 1) -> Pixels:
    """Linear light from straight above, top row first."""
    scene = bpy.context.scene
    bpy.ops.object.camera_add(location=(0, 0, 5))
    scene.camera = bpy.context.object
    scene.camera.data.type, scene.camera.data.ortho_scale = "ORTHO", width
    bpy.ops.object.light_add(type="SUN", rotation=SUNS[towards])
    sun = bpy.context.object
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 8, False
    scene.render.resolution_x = scene.render.resolution_y = SIZE
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.filepath = str(folder / "render.exr")
    bpy.ops.render.render(write_still=True)
    bpy.data.objects.remove(sun)
    return np.reshape(bpy.data.images.load(scene.render.filepath).pixels[:], (SIZE, SIZE, 4))[::-1, :, :3]


def load(target: str, path: Path) -> Any:
    """A scene with the material on a tile, and that material."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if target == "gltf":
        bpy.ops.import_scene.gltf(filepath=str(path))
    else:
        bpy.ops.mesh.primitive_plane_add(size=1)
        runpy.run_path(str(path))
    return bpy.context.selected_objects[0].active_material


@pytest.mark.parametrize("target", ["gltf", "blender"])
def test_a_bump_is_lit_on_the_right_side_and_emission_keeps_its_strength(target: str, tmp_path: Path) -> None:
    assert load(target, bake(FIXTURES / "bump.ron", tmp_path, target)).name == AWKWARD_STEM
    for towards in SUNS:
        light = render(tmp_path, towards)
        check_bump(light, towards)
        assert light[-4, -4] - light[-4, 4] == pytest.approx([3, 3, 3], abs=0.05)


def test_the_script_finds_its_maps_from_the_text_editor(tmp_path: Path) -> None:
    script = bake(FIXTURES / "slope.ron", tmp_path, "blender", "--set=out.opacity=0.5", stem="slope")
    bpy.ops.wm.read_factory_settings(use_empty=True)
    with bpy.context.temp_override(edit_text=bpy.data.texts.load(str(script))):
        bpy.ops.text.run_script()
    nodes = bpy.data.materials["slope"].node_tree.nodes
    spaces = {node.label: node.image.colorspace_settings.name for node in nodes if node.type == "TEX_IMAGE"}
    assert [name for name, space in spaces.items() if space == "sRGB"] == ["base_color", "emission"]
    assert len(spaces) == 8 and nodes["Principled BSDF"].inputs["Alpha"].is_linked


def test_a_solid_baked_onto_a_ball_has_its_normals_in_blenders_tangent_space(tmp_path: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.mesh.primitive_uv_sphere_add(radius=1, rotation=(1.2, 0.4, 0.7))
    bpy.ops.object.shade_smooth()
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "ball.glb"))
    # The relief rises by 0.5 along the material's x, which is Blender's, and by 0.3 along its z, Blender's y.
    (tmp_path / "ramp.ron").write_text(
        """(version: 1, space: Solid, nodes: {
            "rise": (kind: "expression", values: {"formula": "0.5 * x + 0.3 * z"}),
            "out": (kind: "output", values: {"depth": 1}, links: {"height": "rise.result"})})"""
    )
    veinwork(
        "bake",
        tmp_path / "ramp.ron",
        "-o",
        tmp_path,
        "--target=gltf",
        "--size=256",
        "--mesh",
        tmp_path / "ball.glb",
    )
    tree = load("gltf", tmp_path / "ramp.glb").node_tree
    # Show the decoded normal, moved into 0 to 1, as the only light.
    normal, output = (
        next(node for node in tree.nodes if node.type == kind) for kind in ("NORMAL_MAP", "OUTPUT_MATERIAL")
    )
    moved = tree.nodes.new("ShaderNodeVectorMath")
    moved.operation = "MULTIPLY_ADD"
    moved.inputs[1].default_value = moved.inputs[2].default_value = (0.5, 0.5, 0.5)
    tree.links.new(normal.outputs[0], moved.inputs[0])
    tree.links.new(moved.outputs[0], output.inputs["Surface"])
    found = 2 * render(tmp_path, "top", width=1.2) - 1

    x, y = np.meshgrid(*[((np.arange(SIZE) + 0.5) / SIZE - 0.5) * 1.2] * 2)
    smooth = np.dstack([x, -y, np.sqrt(1 - x * x - y * y)])
    gradient = np.array([0.5, 0.3, 0])
    tilted = smooth - gradient + smooth * (smooth @ gradient)[..., None]
    error = np.abs(found - tilted / np.linalg.norm(tilted, axis=2, keepdims=True))
    assert np.percentile(error, 99) < 0.03
