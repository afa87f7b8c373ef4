"""Builds a material from the Veinwork maps beside this file, and gives it to the selected meshes.

Open it in Blender's Text Editor and press Run Script, or start Blender with `--python THIS_FILE`.
"""

from pathlib import Path
from typing import Any

import bpy

SETTINGS: dict[str, Any] = {}


def script_folder() -> Path:
    """In the Text Editor, `__file__` names a block inside the .blend file, not the file on disk."""
    text = bpy.data.texts.get(Path(__file__).name)
    is_block = text is not None and not Path(__file__).is_file()
    return Path(bpy.path.abspath(text.filepath) if is_block else __file__).resolve().parent


def build() -> Any:
    material = bpy.data.materials.new(SETTINGS["name"])
    material.use_fake_user = True
    if material.node_tree is None:
        material.use_nodes = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    surface = next(node for node in nodes if node.type == "BSDF_PRINCIPLED").inputs

    def add(kind: str, x: float, y: float) -> Any:
        node = nodes.new(kind)
        node.location = (x, y)
        return node

    maps = {}
    for row, (channel, file) in enumerate(SETTINGS["maps"].items()):
        node = maps[channel] = add("ShaderNodeTexImage", -800, 900 - 300 * row)
        node.label = channel
        node.image = bpy.data.images.load(str(script_folder() / file))
        node.image.alpha_mode = "CHANNEL_PACKED"
        node.image.colorspace_settings.is_data = channel not in ("base_color", "emission")

    direct = {"base_color": "Base Color", "roughness": "Roughness", "metallic": "Metallic"}
    for channel, name in (direct | {"emission": "Emission Color"}).items():
        if channel in maps:
            links.new(maps[channel].outputs["Color"], surface[name])
    if "emission" in maps:
        surface["Emission Strength"].default_value = SETTINGS["emission_strength"]

    if "normal" in maps:
        normal = add("ShaderNodeNormalMap", -400, maps["normal"].location.y)
        links.new(maps["normal"].outputs["Color"], normal.inputs["Color"])
        links.new(normal.outputs["Normal"], surface["Normal"])

    if "opacity" in maps or SETTINGS["has_alpha"]:
        coverage = add("ShaderNodeMath", -400, 700)
        coverage.operation = "MULTIPLY"
        coverage.inputs[0].default_value = coverage.inputs[1].default_value = 1
        if "base_color" in maps:
            links.new(maps["base_color"].outputs["Alpha"], coverage.inputs[0])
        if "opacity" in maps:
            links.new(maps["opacity"].outputs["Color"], coverage.inputs[1])
        links.new(coverage.outputs[0], surface["Alpha"])

    if "height" in maps:
        # Left unlinked, because the normal map already shows the same relief.
        displacement = add("ShaderNodeDisplacement", -400, maps["height"].location.y)
        displacement.label = "Link in place of the normal map"
        displacement.inputs["Scale"].default_value = SETTINGS["displacement"]
        links.new(maps["height"].outputs["Color"], displacement.inputs["Height"])
    return material


def main() -> None:
    material = build()
    for selected in bpy.context.selected_objects:
        if selected.type == "MESH":
            selected.active_material = material


main()
