"""Time the Python package. Needs a release build of the wheel."""

import statistics
import time
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy
import veinwork
from measure import table

RUNS = 100


def overhead() -> None:
    """What a bake costs beyond rendering and reading back."""
    mud = veinwork.load(Path(__file__).parent / "graphs/mud.ron")
    mud.bake(512)
    compiles = veinwork.stats().compiles
    print(f"{veinwork.stats().adapter}; medians of {RUNS} bakes of mud.ron, each with a changed value")
    # One pixel shows everything that does not grow with the picture, the driver's share included.
    for size in (512, 1):
        totals, overheads = [], []
        for run in range(RUNS):
            before, start = veinwork.stats(), time.perf_counter()
            mud["cracks.high"] = 0.05 + run / 1000
            maps = mud.bake(size)
            total = time.perf_counter() - start
            totals.append(total * 1000)
            overheads.append((total - (veinwork.stats().render_seconds - before.render_seconds)) * 1000)
            del maps
        total, beyond = statistics.median(totals), statistics.median(overheads)
        print(f"{size}²: {total:.2f} ms, of which {beyond:.2f} ms is not render and read-back")
    print(f"shaders compiled after the first bake: {veinwork.stats().compiles - compiles}")


def calls() -> None:
    """Each call in turn, on a gallery material."""
    path = Path(__file__).parents[1] / "assets/materials/cobblestone.ron"
    material = veinwork.load(path)
    points = numpy.random.default_rng(0).random((10**6, 2))
    work: dict[str, Callable[[], object]] = {
        "load": lambda: veinwork.load(path),
        "check": material.check,
        "to_ron": material.to_ron,
        "bake 256², compiling": lambda: material.bake(256),
        "bake 256²": lambda: material.bake(256),
        "bake 4096²": lambda: material.bake(4096),
        "sample a million heights": lambda: material.sample("height", points),
        "preview 256²": lambda: material.preview(256),
    }
    table(
        path.name,
        ["Call", "Milliseconds"],
        ((name, 1e3 * timeit.timeit(call, number=1)) for name, call in work.items()),
    )


if __name__ == "__main__":
    overhead()
    calls()
