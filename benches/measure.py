"""Time a process, and print a table."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

NO_SHADER_CACHE = {"MESA_SHADER_CACHE_DISABLE": "true", "__GL_SHADER_DISK_CACHE": "0"}


@dataclass
class Run:
    """A finished process."""

    seconds: float
    peak_mib: float
    stdout: str

    def json(self) -> Any:
        return json.loads(next(line for line in reversed(self.stdout.splitlines()) if line.startswith("{")))


def run(*command: object) -> Run:
    """Run a command with the driver's shader cache off."""
    start = time.perf_counter()
    with subprocess.Popen(
        [str(part) for part in command], stdout=subprocess.PIPE, text=True, env=os.environ | NO_SHADER_CACHE
    ) as process:
        stdout = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"failed: {command}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024, stdout)


def median_seconds(runs: int, *command: object) -> float:
    return statistics.median(run(*command).seconds for _ in range(runs))


def table(title: str, header: list[str], rows: Iterable[Iterable[object]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        cells = (f"{float(f'{cell:.3g}'):g}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
