"""Godot 4 imports the maps, loads the .tres and renders it."""

import json
import os
import shutil
from pathlib import Path

import pytest
from support import AWKWARD_STEM, FIXTURES, HERE, bake, check_bump, read, run

GODOT = os.environ.get("GODOT") or shutil.which("godot")


@pytest.mark.skipif(not GODOT, reason="Debian stable has no Godot 4: put it on the PATH, or name it in GODOT")
def test_godot_loads_and_renders_the_resource(tmp_path: Path) -> None:
    # Godot cannot import an image that has a quote in its name.
    stem = AWKWARD_STEM.replace('"', "")
    resource = bake(FIXTURES / "bump.ron", tmp_path, "godot", stem=stem)
    (tmp_path / "project.godot").write_text("config_version=5\n")
    shutil.copy(HERE / "look.gd", tmp_path)
    env = os.environ | {f"XDG_{kind}_HOME": str(tmp_path / ".home") for kind in ("CONFIG", "DATA", "CACHE")}
    run(GODOT, "--headless", "--import", cwd=tmp_path, env=env)
    options = ["--rendering-method", "gl_compatibility", "--audio-driver", "Dummy", "--script", "look.gd"]
    # A script that fails would otherwise leave it running.
    options += ["--quit-after", "60"]
    run("xvfb-run", "-a", GODOT, *options, "--", f"res://godot/{resource.name}", cwd=tmp_path, env=env)

    assert json.loads((tmp_path / "loaded.json").read_text()) == {
        "class": "ORMMaterial3D",
        "name": stem,
        "textures": ["albedo", "orm", "normal", "emission", "heightmap"],
        "emission": 4,
        "parallax": 10,
    }
    for towards in ("right", "top"):
        light = (read(tmp_path / f"{towards}.png") / 255) ** 2.2
        check_bump(light, towards)
        assert light[-4, -4].min() > 0.99
