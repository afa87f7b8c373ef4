"""A material: its graph, its values and what can be made of it."""

from __future__ import annotations

import copy
import json
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._frame import TILE, Size, finite, frame, positions
from .errors import Diagnostic, VeinworkError

StrPath: TypeAlias = str | PathLike[str]
Value: TypeAlias = bool | float | str | Sequence["Value"] | NDArray[Any] | np.number[Any]
Array: TypeAlias = NDArray[np.float32]


def load(path: StrPath, *, libraries: Sequence[StrPath] = ()) -> Material:
    """Reads a RON or JSON material. `libraries` are folders of your own node kinds.

    A file that parses is loaded with its mistakes, so that they can be mended; see `Material.check`.
    """
    return Material._of(_native.Source.open(path, libraries))


class Material:
    """A graph of nodes. It can be pickled, and rendered from several threads at once.

    Inputs are named `"node.input"` and outputs `"node.output"`. An edit that would add an error raises
    `MaterialError` and changes nothing.

    Arrays are float32, top row first. A float has no axis of its own; a vector adds one of 3, and a
    colour one of 4, in linear light with straight alpha.
    """

    def __init__(
        self, space: Literal["Tile", "Plane", "Solid"] = "Tile", *, libraries: Sequence[StrPath] = ()
    ) -> None:
        """An empty material."""
        if space not in ("Tile", "Plane", "Solid"):
            raise ValueError(f"space must be 'Tile', 'Plane' or 'Solid', not {space!r}")
        self._source = _native.Source(
            "material.ron", None, libraries, f"(version: 1, space: {space}, nodes: {{}})"
        )

    @classmethod
    def _of(cls, source: _native.Source) -> Material:
        material = cls.__new__(cls)
        material._source = source
        return material

    @classmethod
    def from_ron(cls, text: str, *, libraries: Sequence[StrPath] = ()) -> Material:
        """Parses RON. Image paths are relative to the working folder."""
        return cls._of(_native.Source("material.ron", text, libraries, None))

    @classmethod
    def from_dict(cls, document: Mapping[str, Any], *, libraries: Sequence[StrPath] = ()) -> Material:
        """Takes the file format's structure. Image paths are relative to the working folder."""
        return cls._of(_native.Source("material.json", _json(dict(document)), libraries, None))

    def to_ron(self) -> str:
        """The canonical text."""
        return self._source.to_ron()

    def to_dict(self) -> dict[str, Any]:
        """A copy of the whole document, in the file format's structure."""
        return dict(json.loads(self._source.to_json()))

    def save(self, path: StrPath) -> None:
        """Writes RON, or JSON to a `.json` path. Library kinds go into it, and it keeps finding its images."""
        self._source.save(path)

    @property
    def nodes(self) -> dict[str, str]:
        """Each node's kind, by id."""
        return {name: node["kind"] for name, node in self.to_dict()["nodes"].items()}

    @property
    def parameters(self) -> dict[str, Any]:
        """The value of each exposed parameter."""
        return {name: self[name] for name in self.to_dict().get("parameters", ())}

    def check(self) -> list[Diagnostic]:
        """Every error and warning. Needs no GPU."""
        return [Diagnostic(*fields) for fields in self._source.check()]

    def __getitem__(self, name: str) -> Any:
        """The value of an input, of a parameter, or of the material's `"seed"`."""
        return json.loads(self._source.get(name))

    def __setitem__(self, name: str, value: Value) -> None:
        """Sets an input, replacing any link to it, a parameter, or the material's `"seed"`."""
        self._source = self._source.with_value(name, _json(value))

    def variant(self, values: Mapping[str, Value] | None = None, *, preset: str | None = None) -> Material:
        """A copy with a preset applied, and then `values`."""
        variant = copy.copy(self)
        if preset is not None:
            variant._source = variant._source.with_preset(preset)
        for name, value in (values or {}).items():
            variant[name] = value
        return variant

    def add(
        self, node: str, kind: str, /, *, links: Mapping[str, str] | None = None, **values: Value
    ) -> None:
        """Adds a node: `add("wall", "smoothstep", high=0.1, links={"input": "cells.edge"})`."""
        fields = {"kind": kind, "values": values, "links": dict(links or {})}
        self._source = self._source.with_node(node, _json(fields))

    def remove(self, node: str) -> None:
        """Removes a node and the links from it."""
        self._source = self._source.without_node(node)

    def link(self, output: str, to: str) -> None:
        """Links an output to an input."""
        self._source = self._source.with_link(to, output)

    def unlink(self, input: str) -> None:
        """Returns an input to its own value."""
        self._source = self._source.with_link(input, None)

    def expose(self, input: str) -> str:
        """Makes an input a parameter, and returns the parameter's name."""
        self._source, name = self._source.with_parameter(input)
        return name

    def bake(
        self, size: Size = 1024, *, maps: Sequence[str] = (), time: float = 0.0, supersample: int = 1
    ) -> dict[str, Array]:
        """The maps in use, or only `maps`, as `veinwork bake --bits 32` writes them: a normal is in 0 to 1.

        `size` is one side, or (width, height).
        """
        view = frame(size, time, supersample)
        layers = _native.render(self._source, maps, view, True)
        return {layer.name: _array(layer, view.size[::-1]) for layer in layers}

    def render(
        self,
        name: str,
        size: Size = 1024,
        *,
        region: Sequence[float] = TILE,
        time: float = 0.0,
        supersample: int = 1,
    ) -> Array:
        """One channel, extra output or node's output over `region`: (x, y, width, height) in tiles."""
        view = frame(size, time, supersample, region)
        (layer,) = _native.render(self._source, [name], view, False)
        return _array(layer, view.size[::-1])

    def sample(self, name: str, points: ArrayLike, *, time: float = 0.0) -> Array:
        """One channel, extra output or node's output at points of the shape (..., 2) or (..., 3)."""
        xyz = positions(points)
        return _array(_native.sample(self._source, name, xyz.tobytes(), finite("time", time)), xyz.shape[:-1])

    def wgsl(self) -> str:
        """A WGSL module that declares `material_at`. For a graph that needs textures, use `export_shader`."""
        return self._source.wgsl()

    def export_textures(
        self,
        folder: StrPath,
        stem: str,
        *,
        target: str = "plain",
        size: Size = 2048,
        bits: Literal[8, 16, 32] = 8,
        time: float = 0.0,
        supersample: int = 1,
    ) -> list[Path]:
        """Writes `folder/stem_MAP.png` for an engine, as `veinwork bake` does, and returns the files."""
        view = frame(size, time, supersample)
        return _files(*_native.export_textures(self._source, folder, stem, target, bits, view))

    def export_shader(
        self,
        path: StrPath,
        *,
        target: str | None = None,
        prefix: str | None = None,
        channels: Sequence[str] | None = None,
        freeze: bool = False,
    ) -> list[Path]:
        """Writes a shader and any textures that it needs, as `veinwork export` does, and returns the files.

        With no `target`, the path's extension decides, or else it is WGSL.
        """
        return _files(*_native.export_shader(self._source, path, target, prefix, channels, freeze))

    def preview(
        self,
        size: Size = 512,
        *,
        mesh: StrPath | None = None,
        environment: StrPath = "studio",
        time: float = 0.0,
    ) -> bytes:
        """The lit view, as the bytes of a PNG. The mesh and the environment are names or files."""
        shape = None if mesh is None else fspath(mesh)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "preview.png")
            _native.preview(self._source, path, frame(size, time), shape, fspath(environment))
            return path.read_bytes()

    def _repr_png_(self) -> bytes | None:
        """What notebooks show. One that cannot be rendered yet is shown as text."""
        try:
            return self.preview(320)
        except VeinworkError as error:
            warnings.warn(f"no preview: {error}", stacklevel=2)
            return None

    def __repr__(self) -> str:
        document = self.to_dict()
        title = document.get("about", {}).get("title", "untitled")
        return f"<Material {title!r} with {len(document['nodes'])} nodes>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Material) and self._source == other._source


def _json(value: object) -> str:
    return json.dumps(value, allow_nan=False, default=_from_numpy)


def _from_numpy(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    raise TypeError(f"a material holds numbers, bools, strings and lists, not {type(value).__name__}")


def _array(layer: _native.Floats, shape: tuple[int, ...]) -> Array:
    rows: Array = np.asarray(layer)
    return rows.reshape(shape if rows.shape[1] == 1 else (*shape, rows.shape[1]))


def _files(files: list[Path], notes: list[str]) -> list[Path]:
    for note in notes:
        warnings.warn(note, stacklevel=3)
    return files
