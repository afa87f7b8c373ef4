"""What the checks in other programs share. `scripts/test-consumers` installs those and runs these."""

import os
import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[3]
FIXTURES = HERE.parent / "materials"
GALLERY = ROOT / "crates/export/materials"
# Where the script puts what it installs.
CACHE = Path(os.environ.get("VEINWORK_CONSUMERS", ROOT / "target/consumers"))
# A file name that each format has to escape.
AWKWARD_STEM = "a \"b\" & <c> 'é' {0}"

Pixels = NDArray[np.float64]


def run(*command: object, cwd: Path | None = None, env: dict[str, str] | None = None) -> str:
    """What a program prints, if it succeeds."""
    words = [str(word) for word in command]
    done = subprocess.run(words, check=False, capture_output=True, text=True, cwd=cwd, env=env, timeout=600)
    assert done.returncode == 0, f"{words}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def veinwork(*arguments: object) -> str:
    return run(os.environ.get("VEINWORK", ROOT / "target/debug/veinwork"), *arguments)


def bake(material: Path, folder: Path, target: str, *options: object, stem: str = AWKWARD_STEM) -> Path:
    """Bakes a copy of the material that has this stem, and returns the last file: the companion."""
    copy = folder / f"{stem}.ron"
    copy.write_text(material.read_text())
    files = veinwork("bake", copy, "-o", folder / target, "--target", target, "--size", 64, *options)
    return Path(files.splitlines()[-1])


def read(path: Path) -> Pixels:
    """RGB from 0 to 255."""
    image = Image.open(path)
    if image.mode == "I;16":
        return np.repeat(np.asarray(image, dtype=float)[..., None] / 257, 3, axis=2)
    return np.asarray(image.convert("RGB"), dtype=float)


def check_bump(light: Pixels, towards: str) -> None:
    """Checks a picture of the `bump` fixture that is lit from its "right" or its "top"."""
    side = light.shape[0]

    def at(x: float, y: float) -> float:
        return float(light[int(y * side), int(x * side)].mean())

    right, left, top, bottom = at(0.45, 0.35), at(0.25, 0.35), at(0.35, 0.25), at(0.35, 0.45)
    lit, dark, *level = (right, left, top, bottom) if towards == "right" else (top, bottom, left, right)
    assert lit > 1.1 * at(0.1, 0.9) > 1.3 * dark, (lit, at(0.1, 0.9), dark)
    assert abs(level[0] - level[1]) < 0.2 * (lit - dark)
