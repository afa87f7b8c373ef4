"""Write docs/nodes.md and the pictures under docs/images/ from the declarations and the gallery."""

import argparse
import json
import re
import shutil
import subprocess
import tempfile
from itertools import groupby
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs/images"
# Shows each kind that needs inputs at work, in the node named after it.
STAGE = ROOT / "scripts/pictures.ron"
FONT = ROOT / "crates/editor/fonts/Inter-SemiBold.otf"
CATEGORIES = ["Input", "Noise", "Pattern", "Warp", "Space", "Value", "Color", "Raster", "Surface", "Output"]
NODE_SIDE = 128
SHEET_COLUMNS = 7
SHEET_CELL = 280

Kind = dict[str, Any]


class Veinwork:
    """The command, with a scratch folder for what it writes."""

    def __init__(self, binary: str, scratch: Path) -> None:
        self.binary = binary
        self.scratch = scratch

    def run(self, *arguments: object) -> str:
        command = [self.binary, *map(str, arguments)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    def picture(self, *arguments: object) -> Image.Image:
        path = self.scratch / "picture.png"
        self.run(*arguments, "-o", path)
        picture = Image.open(path).convert("RGBA")
        return Image.alpha_composite(Image.new("RGBA", picture.size, "#303034"), picture).convert("RGB")


def node_picture(veinwork: Veinwork, kind: Kind) -> Image.Image:
    """The first output of the kind's node on the stage, or of a fresh node; `KIND_shown` overrides it."""
    name, stage = kind["kind"], STAGE.read_text()
    if f'"{name}_shown": (' in stage:
        material, field = STAGE, f"{name}_shown.result"
    else:
        material, field = STAGE, f"{name}.{next(iter(kind['outputs']))}"
        if not re.search(rf'^ {{8}}"{name}": \(', stage, re.MULTILINE):
            material = veinwork.scratch / "fresh.ron"
            material.write_text(f'(version: 1, nodes: {{"{name}": (kind: "{name}")}})')
    picture = veinwork.picture("render", material, "--output", field, "--size", 3 * NODE_SIDE)
    return picture.resize((NODE_SIDE, NODE_SIDE), Image.Resampling.LANCZOS)


def cell(text: object) -> str:
    return str(text).replace("|", "\\|")


def input_row(name: str, port: dict[str, Any]) -> str:
    default = f"`{json.dumps(port['default'])}`" if "default" in port else ""
    notes = [port["help"]]
    if "choices" in port:
        notes.append("One of " + ", ".join(f"`{choice}`" for choice in port["choices"]) + ".")
    if "range" in port:
        notes.append("From {} to {}.".format(*port["range"]))
    traits = [port["type"], port.get("read", ""), "fixed" if port.get("fixed") else ""]
    return f"| `{name}` | {', '.join(filter(None, traits)).lower()} | {cell(default)} | {cell(' '.join(notes))} |"


def section(kind: Kind) -> str:
    name = kind["kind"]
    lines = [f"### {name}", "", f'<img src="images/nodes/{name}.jpg" alt="" width="{NODE_SIDE}">', ""]
    lines.append(kind["help"] + (" Not in `Solid` space." if kind.get("flat") else ""))
    lines += ["", "| Port | Type | Default | Meaning |", "|---|---|---|---|"]
    lines += [input_row(*port) for port in kind.get("inputs", {}).items()]
    for output, port in kind.get("outputs", {}).items():
        lines.append(f"| → `{output}` | {port['type'].lower()} | | {cell(port['help'])} |")
    return "\n".join(lines)


def write_reference(veinwork: Veinwork) -> None:
    kinds: list[Kind] = json.loads(veinwork.run("nodes", "--json"))
    kinds.sort(key=lambda kind: (CATEGORIES.index(kind["category"]), kind["kind"]))
    shutil.rmtree(IMAGES / "nodes", ignore_errors=True)
    (IMAGES / "nodes").mkdir(parents=True)
    for kind in kinds:
        node_picture(veinwork, kind).save(IMAGES / f"nodes/{kind['kind']}.jpg", quality=88, subsampling=0)

    index, sections = ["| Category | Kinds |", "|---|---|"], []
    for category, group in groupby(kinds, key=lambda kind: kind["category"]):
        members = list(group)
        links = ", ".join(f"[{kind['kind']}](#{kind['kind']})" for kind in members)
        index.append(f"| {category} | {links} |")
        sections += [f"## {category} nodes", *map(section, members)]
    introduction = (
        "# Node reference\n\n`scripts/pictures` writes this page from the declarations. Outputs are marked →. "
        "A *resampled* input is evaluated at positions that the node chooses, a *baked* one is rendered to a "
        "texture first, and a *fixed* one takes only a value or a parameter. "
        "[The file format](format.md#types) explains the types."
    )
    (ROOT / "docs/nodes.md").write_text("\n\n".join([introduction, "\n".join(index), *sections]) + "\n")


def write_contact_sheet(veinwork: Veinwork) -> None:
    materials = sorted((ROOT / "assets/materials").glob("*.ron"))
    rows = -(-len(materials) // SHEET_COLUMNS)
    sheet = Image.new("RGB", (SHEET_COLUMNS * SHEET_CELL, rows * (SHEET_CELL + 30)), "#17181c")
    draw, font = ImageDraw.Draw(sheet), ImageFont.truetype(FONT, 20)
    for index, material in enumerate(materials):
        x, y = index % SHEET_COLUMNS * SHEET_CELL, index // SHEET_COLUMNS * (SHEET_CELL + 30)
        sphere = veinwork.picture("preview", material, "--size", 2 * SHEET_CELL, "--background", "#17181c")
        sheet.paste(sphere.resize((SHEET_CELL, SHEET_CELL), Image.Resampling.LANCZOS), (x, y))
        title = material.stem.replace("_", " ").capitalize()
        draw.text((x + SHEET_CELL / 2, y + SHEET_CELL + 6), title, "#c9cbd3", font, anchor="mm")
    IMAGES.mkdir(exist_ok=True)
    sheet.save(IMAGES / "gallery.jpg", quality=90, subsampling=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--only", choices=["reference", "gallery"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        veinwork = Veinwork(arguments.binary, Path(scratch))
        if arguments.only != "gallery":
            write_reference(veinwork)
        if arguments.only != "reference":
            write_contact_sheet(veinwork)


if __name__ == "__main__":
    main()
