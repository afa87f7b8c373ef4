"""What a bake from Python costs beyond rendering and reading back. Needs a release build of the wheel."""

import statistics
import time
from pathlib import Path

import veinwork

RUNS = 100


def main() -> None:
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
        total, overhead = statistics.median(totals), statistics.median(overheads)
        print(f"{size}²: {total:.2f} ms, of which {overhead:.2f} ms is not render and read-back")
    print(f"shaders compiled after the first bake: {veinwork.stats().compiles - compiles}")


if __name__ == "__main__":
    main()
