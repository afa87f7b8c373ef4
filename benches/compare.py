"""Time Veinwork and its peers on one machine, and print the tables of docs/performance.md."""

import argparse
import json
import statistics
import struct
import sys
import tempfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from generate import STRUCTURAL, alone, doubling, tangle
from measure import median_seconds, run, table

HERE = Path(__file__).resolve().parent
GALLERY = sorted((HERE.parent / "assets/materials").glob("*.ron"))
# The peers' name for each workload, and the field that it draws.
WORKLOADS = {"cells": ("A", "cells.f2_minus_f1"), "fbm": ("B", "noise.value"), "warp": ("C", "by_r.result")}


def size_over_zlib(png: Path) -> float:
    """A PNG's size, over that of the same filtered rows at zlib's level 6."""
    data, at, stream = png.read_bytes(), 8, []
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"IDAT":
            stream.append(data[at + 8 : at + 8 + length])
        at += length + 12
    return len(data) / len(zlib.compress(zlib.decompress(b"".join(stream)), 6))


@dataclass
class Bench:
    """Each public method prints one table."""

    veinwork: Path
    speed: Path
    editor_bench: Path
    peers: Path
    gpu: bool
    scratch: Path

    def shaders(self) -> None:
        size, repeats = (4096, 100) if self.gpu else (2048, 1)
        graphs = [HERE / f"graphs/{name}.ron" for name in WORKLOADS]
        rows: list[list[Any]] = []
        for graph in graphs:
            ours, theirs = self.scratch / "ours.wgsl", self.peers / f"{graph.stem}.spv"
            run(self.veinwork, "export", graph, "--target", "wgsl", "-o", ours)
            race = [sys.executable, HERE / "shader_race.py", ours]
            if not theirs.exists():
                self._materialx(graph.stem, "--frag", theirs.with_suffix(".frag"))
                run(*race, theirs.with_suffix(".frag"), "--size", 64, "--save-spirv", theirs)
            result = run(*race, theirs, "--size", size, "--repeats", repeats).json()
            own = [
                run(self.speed, way, size, repeats, graph).json()[graph.stem] for way in ("passes", "stages")
            ]
            peer = result["materialx_ms"]
            rows.append([graph.stem, peer, result["ratio"], *(peer / ms for ms in own)])
        means = [statistics.geometric_mean(row[column] for row in rows) for column in (2, 3, 4)]
        header = ["Graph", "MaterialX, ms", "Exported", "Own pass", "Own stages"]
        table(
            f"Times as fast as MaterialX's shader, at {size}² on {result['adapter']}",
            header,
            [*rows, ["Geometric mean", "", *means]],
        )

    def png(self) -> None:
        def row(name: str) -> list[object]:
            image = self.scratch / "ours.png"
            ours = median_seconds(
                5,
                self.veinwork,
                "render",
                HERE / f"graphs/{name}.ron",
                "--output",
                WORKLOADS[name][1],
                "-o",
                image,
            )
            materialx = statistics.median(self._materialx(name)["bake_png"]["wall_s"] for _ in range(3))
            blender = median_seconds(
                3,
                sys.executable,
                HERE / "blender_peer.py",
                WORKLOADS[name][0],
                2048,
                self.scratch / "peer.png",
            )
            return [name, ours, materialx, materialx / ours, blender, blender / ours, size_over_zlib(image)]

        header = [
            "Graph",
            "Veinwork, s",
            "MaterialX's bake, s",
            "Ratio",
            "Blender, s",
            "Ratio",
            "Size over zlib 6",
        ]
        table("A whole process, to one 2048² PNG", header, map(row, WORKLOADS))

    def sets(self) -> None:
        files = [HERE / "graphs/mud.ron", *GALLERY]
        if self.gpu:
            title = "A full set at 4096², device start-up aside"
            times = {name: ms / 1e3 for name, ms in run(self.speed, "sets", 4096, *files).json().items()}
        else:
            title = "A full set at 2048², whole process"
            times = {
                file.stem: median_seconds(3, self.veinwork, "bake", file, "-o", self.scratch)
                for file in files
            }
        median = statistics.median(times[file.stem] for file in GALLERY)
        table(title, ["Material", "Seconds"], [*times.items(), ("Gallery median", median)])

    def variants(self) -> None:
        bake = [
            self.veinwork,
            "bake",
            HERE / "graphs/mud.ron",
            "-o",
            self.scratch,
            "--size",
            512,
            "--variants",
        ]
        table(
            "Variants of mud.ron at 512²",
            ["Variants", "Seconds"],
            ((count, run(*bake, count).seconds) for count in (2, 100)),
        )

    def compile(self) -> None:
        table(
            "Load, check and generate WGSL",
            ["Nodes", "Milliseconds"],
            run(self.speed, "compile").json().items(),
        )
        times = [1e3 * median_seconds(11, self.veinwork, "check", file) for file in GALLERY]
        table(
            "`check` as a process",
            ["Gallery", "Milliseconds"],
            [("Median", statistics.median(times)), ("Worst", max(times))],
        )

    def chains(self) -> None:
        def row(kind: str, levels: int) -> list[object]:
            file = self.scratch / "chain.json"
            file.write_text(doubling(kind, levels))
            return [
                f"{levels} × {kind}",
                run(self.veinwork, "bake", file, "-o", self.scratch, "--size", 1024).seconds,
            ]

        table(
            "Graphs that need automatic buffers, at 1024²",
            ["Chain", "Seconds"],
            [row("mix", 24), row("slope_warp", 12)],
        )

    def kinds(self) -> None:
        def row(kind: dict[str, Any]) -> list[Any]:
            file, field = self.scratch / "alone.json", f"it.{next(iter(kind['outputs']))}"
            file.write_text(alone(kind))
            render = [self.veinwork, "render", file, "--output", field, "-o", self.scratch / "alone.png"]
            return [kind["kind"], *(run(*render, "--size", size).seconds for size in (256, 4096))]

        # A material is not one image.
        kinds = [
            kind for kind in self._library() if kind["kind"] not in STRUCTURAL | {"material", "material_mix"}
        ]
        rows = sorted(map(row, kinds), key=lambda row: -row[2])
        medians = [statistics.median(row[column] for row in rows) for column in (1, 2)]
        table(
            "`render` of each kind alone, in seconds",
            ["Kind", "256²", "4096²"],
            [*rows, ["Median", *medians]],
        )

    def commands(self) -> None:
        out, library = self.scratch / "out", self._library()
        commands: dict[str, list[object]] = {
            "check": [],
            "info": [],
            "fmt": [],
            "convert": ["-o", out.with_suffix(".ron")],
            "bake 256²": ["-o", out, "--size", 256],
            "bake 4096²": ["-o", out, "--size", 4096],
            "preview 256²": ["-o", out.with_suffix(".png"), "--size", 256],
            "preview 4096²": ["-o", out.with_suffix(".png"), "--size", 4096],
            "export": ["--target", "glsl", "-o", out.with_suffix(".glsl")],
        }

        def seconds(command: str, count: int) -> float:
            kinds = [kind for kind in library if command != "export" or kind["category"] != "Raster"]
            file = self.scratch / "tangle.json"
            file.write_text(tangle(kinds, count, seed=0))
            return run(self.veinwork, command.split()[0], file, *commands[command]).seconds

        rows = ([command, seconds(command, 30), seconds(command, 300)] for command in commands)
        table("Commands on random graphs, in seconds", ["Command", "30 nodes", "300 nodes"], rows)

    def editor(self) -> None:
        # Without a GPU, the edits take many minutes and have no target.
        print(
            "\n## The editor\n\n" + run(self.editor_bench, "canvas", "edits" if self.gpu else "start").stdout
        )

    def memory(self) -> None:
        def row(file: Path, size: int) -> list[object]:
            bake = run(self.veinwork, "bake", file, "-o", self.scratch, "--size", size)
            return [file.stem, size, bake.peak_mib, bake.seconds]

        jobs = [(HERE / "graphs/mud.ron", 16384), *((file, 8192) for file in GALLERY)]
        table("Peak memory of a bake", ["Material", "Size", "MiB", "Seconds"], (row(*job) for job in jobs))

    def _library(self) -> Any:
        return json.loads(run(self.veinwork, "nodes", "--json").stdout)

    def _materialx(self, name: str, *options: object) -> Any:
        peer = [
            sys.executable,
            HERE / "materialx_peer.py",
            WORKLOADS[name][0],
            2048,
            self.scratch / "peer.png",
        ]
        return run("xvfb-run", "-a", *peer, *options).json()


def main() -> None:
    names = [name for name in vars(Bench) if not name.startswith("_") and callable(getattr(Bench, name))]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "tables", nargs="*", metavar="TABLE", help=f"any of {', '.join(names)}; all by default"
    )
    parser.add_argument("--veinwork", type=Path, required=True, help="a release build")
    parser.add_argument("--speed", type=Path, required=True, help="veinwork-export's `speed` benchmark")
    parser.add_argument("--editor", type=Path, required=True, help="veinwork-editor's benchmark")
    parser.add_argument(
        "--peers", type=Path, default=HERE.parent / "target/peers", help="keeps MaterialX's shaders"
    )
    parser.add_argument("--gpu", action="store_true", help="use the sizes meant for a real GPU")
    arguments = parser.parse_args()
    arguments.peers.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            arguments.veinwork,
            arguments.speed,
            arguments.editor,
            arguments.peers,
            arguments.gpu,
            Path(scratch),
        )
        for name in arguments.tables or names:
            measure: Callable[[], None] = getattr(bench, name)
            measure()


if __name__ == "__main__":
    main()
