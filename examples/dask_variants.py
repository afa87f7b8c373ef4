"""Bakes seeded variants of a material over a Dask cluster, as a training set.

    python examples/dask_variants.py examples/mosaic.ron out --count 100000 --scheduler tcp://HOST:8786

With no scheduler it starts workers on this machine. Each worker needs the `veinwork` wheel, and the
output folder and any images at the same paths. Run it again to finish an interrupted job.
"""

import argparse
from pathlib import Path
from typing import Any

import numpy as np
import veinwork
from distributed import Client


def bake_batch(seeds: range, material: veinwork.Material, size: int, folder: Path) -> Path:
    """Writes one .npz with `seed` and a stack of each map. A worker compiles the shader only once."""
    path = folder / f"{size}px_{seeds.start:07}_{seeds.stop - 1:07}.npz"
    if not path.exists():
        bakes = [material.variant({"seed": seed}).bake(size) for seed in seeds]
        stacks: dict[str, Any] = {name: np.stack([maps[name] for maps in bakes]) for name in bakes[0]}
        unfinished = path.with_suffix(".part")
        with unfinished.open("wb") as file:
            np.savez(file, seed=np.array(seeds), **stacks)
        unfinished.replace(path)
    return path


def bake_all(
    client: Client, material: veinwork.Material, count: int, size: int, folder: Path, batch: int = 32
) -> list[Path]:
    """Pixels stay on the workers: only the material goes out, and only paths come back."""
    folder.mkdir(parents=True, exist_ok=True)
    batches = [range(first, min(first + batch, count)) for first in range(0, count, batch)]
    futures = client.map(bake_batch, batches, material=material, size=size, folder=folder.resolve())
    return list(client.gather(futures))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("material", type=Path)
    parser.add_argument("folder", type=Path, help="one folder for each material")
    parser.add_argument("--count", type=int, default=256)
    parser.add_argument("--size", type=int, default=256)
    parser.add_argument("--scheduler", help="the address of a running cluster")
    arguments = parser.parse_args()
    material = veinwork.load(arguments.material)
    with Client(arguments.scheduler) if arguments.scheduler else Client(dashboard_address=None) as client:
        files = bake_all(client, material, arguments.count, arguments.size, arguments.folder)
    print(f"{arguments.count} variants are in {len(files)} files in {arguments.folder}")


if __name__ == "__main__":
    main()
