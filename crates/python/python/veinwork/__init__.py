"""Load, edit and bake Veinwork procedural materials.

import veinwork
mud = veinwork.load("mud.ron")
mud["plates.scale"] = 9
height = mud.bake(512)["height"]
"""

import os
from typing import NamedTuple

from . import _native
from .errors import Diagnostic, MaterialError, RenderError, VeinworkError
from .material import Material, load

__all__ = [
    "Diagnostic",
    "Material",
    "MaterialError",
    "RenderError",
    "Stats",
    "VeinworkError",
    "load",
    "stats",
]
__version__: str = _native.VERSION

# Mesa's layer for choosing a display's GPU prints errors where there is no desktop to ask.
if not {"XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT"} & os.environ.keys():
    os.environ.setdefault("NODEVICE_SELECT", "1")


class Stats(NamedTuple):
    """What this process's renderer has done so far."""

    adapter: str | None
    """The GPU or software driver; None until the first render."""
    compiles: int
    """Shaders compiled."""
    passes: int
    """Buffers rendered and images read, not counting those found in the cache."""
    render_seconds: float
    """Time spent compiling shaders, rendering and reading back."""


def stats() -> Stats:
    """What this process's renderer has done so far."""
    return Stats(*_native.stats())
