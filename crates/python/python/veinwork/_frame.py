"""Checks what to render before it reaches the GPU."""

import operator
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Size = int | tuple[int, int]
TILE = (0.0, 0.0, 1.0, 1.0)
LARGEST_FLOAT32 = 3.4e38


class Frame(NamedTuple):
    size: tuple[int, int]
    region: tuple[float, ...]
    time: float
    supersample: int


def frame(size: Size, time: float, supersample: int = 1, region: Sequence[float] = TILE) -> Frame:
    width, height = map(operator.index, size if isinstance(size, Sequence) else (size, size))
    if not (0 < width < 2**32 and 0 < height < 2**32):
        raise ValueError(f"cannot render {width}×{height} pixels")
    if not 1 <= supersample <= 8:
        raise ValueError(f"supersample must be from 1 to 8, not {supersample}")
    if len(region) != 4 or min(region[2:]) <= 0:
        raise ValueError("region must be (x, y, width, height), with a size above 0")
    return Frame(
        (width, height), tuple(finite("region", n) for n in region), finite("time", time), supersample
    )


def finite(name: str, number: float) -> float:
    if not abs(number) < LARGEST_FLOAT32:
        raise ValueError(f"{name} must be finite, not {number}")
    return number


def positions(points: ArrayLike) -> NDArray[np.float32]:
    """Points of two or three coordinates, as points of three."""
    given = np.asarray(points, dtype=np.float32)
    if given.shape == (0,):
        given = given.reshape(0, 3)
    if given.shape[-1:] not in ((2,), (3,)):
        raise ValueError(f"points must have the shape (..., 2) or (..., 3), not {given.shape}")
    if not np.isfinite(given).all():
        raise ValueError("points must be finite")
    padded = np.zeros((*given.shape[:-1], 3), dtype=np.float32)
    padded[..., : given.shape[-1]] = given
    return padded
