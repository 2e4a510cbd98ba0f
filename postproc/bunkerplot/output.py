"""Writes files whole or not at all, each with a record of what made it."""

import os
import platform
import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import matplotlib as mpl
from matplotlib.figure import Figure
from tqdm import tqdm

from bunkerplot.errors import InputError
from bunkerplot.result_file import AnyPath
from bunkerplot.style import listed, one_line, styled
from bunkerplot.version import __version__

PICTURES = ("png", "svg", "pdf")
DOTS_PER_INCH = {"png": 150, "svg": 300, "pdf": 300}  # in SVG and PDF, only the grains are pixels
TALLEST_PICTURE = 30_000  # pixels; many viewers open nothing beyond 2^15

Item = TypeVar("Item")


@dataclass(frozen=True)
class Provenance:
    command: str
    versions: str

    @classmethod
    def of(cls, results: Iterable[Mapping[str, Any]], command: str | None = None) -> "Provenance":
        """From the root attributes of the results drawn. The command defaults to this process's."""
        solvers = dict.fromkeys(
            f"bunker {result.get('program_version', '?')} (commit {result.get('commit', '?')}, "
            f"physics {result.get('physics_version', '?')})"
            for result in results
        )
        tools = f"Matplotlib {mpl.__version__}, Python {platform.python_version()}"
        return cls(
            one_line(command or shlex.join(sys.orig_argv)),
            one_line(", ".join([*solvers, f"bunkerplot {__version__}", tools])),
        )

    def __str__(self) -> str:
        return f"{self.command}\n{self.versions}"

    def metadata(self, extension: str) -> dict[str, Any]:
        """Under the names that each format has for them. No date: equal figures are equal files."""
        formats: dict[str, dict[str, Any]] = {
            "png": {"Software": self.versions, "Comment": self.command},
            "svg": {"Creator": self.versions, "Description": self.command, "Date": None},
            "pdf": {"Creator": self.versions, "Subject": self.command, "CreationDate": None},
        }
        return formats[extension]


def extension_of(path: AnyPath, allowed: Sequence[str], subject: str) -> str:
    extension = Path(path).suffix.lower().removeprefix(".")
    if extension not in allowed:
        names = listed(f".{name}" for name in allowed)
        raise InputError(f"{path}: the extension chooses the format; {subject} can be {names}")
    return extension


@contextmanager
def whole_file(path: AnyPath) -> Iterator[Path]:
    """A name to write to, which becomes `path` if all goes well and is removed otherwise."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        partial.touch()
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


@styled
def save(figure: Figure, path: AnyPath, provenance: Provenance, dpi: float | None = None) -> None:
    extension = extension_of(path, PICTURES, "a figure")
    dpi = dpi or DOTS_PER_INCH[extension]
    if extension == "png":
        dpi = min(dpi, TALLEST_PICTURE / figure.get_figheight())
    with whole_file(path) as partial:
        figure.savefig(partial, format=extension, dpi=dpi, metadata=provenance.metadata(extension))


def progress(items: Sequence[Item], unit: str, *, quiet: bool) -> Iterable[Item]:
    """Shows a bar on standard error once the work has taken a second; seldom, if that is a log."""
    interval = 0.2 if sys.stderr.isatty() else 5
    return tqdm(items, "drawing", unit=unit, disable=quiet, delay=1, mininterval=interval)
