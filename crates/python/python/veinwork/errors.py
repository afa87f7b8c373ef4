"""Exceptions, and the diagnostics that they carry."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple


class Diagnostic(NamedTuple):
    """One problem with a material. `text` is all of it, as the command prints it."""

    is_error: bool
    message: str
    help: str | None
    node: str | None
    file: Path | None
    line: int | None
    column: int | None
    text: str

    def __str__(self) -> str:
        return self.text


class VeinworkError(Exception):
    """The base of this package's exceptions."""


class MaterialError(VeinworkError):
    """A material, or an edit of one, is wrong. `diagnostics` holds every problem."""

    def __init__(self, diagnostics: Iterable[tuple[Any, ...]]) -> None:
        self.diagnostics = [Diagnostic(*fields) for fields in diagnostics]
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class RenderError(VeinworkError):
    """There is no GPU or software driver, it failed, or an image could not be read."""
