"""The group /flight of a result as arrays. docs/flight.md gives the names and units."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any

import numpy as np

from bunkerplot.errors import MissingDataError
from bunkerplot.result_file import AnyPath, Array, attributes, locate, open_result, read_datasets
from bunkerplot.shot.result import Shot


class Phase(IntEnum):
    CARRY = 0
    HOP = 1
    SKID = 2
    ROLL = 3


@dataclass(eq=False)
class Flight:
    """`flight["trajectory/position"]` is the dataset of that name under /flight."""

    path: Path
    name: str
    end: str
    attrs: Mapping[str, Any] = field(repr=False)
    arrays: Mapping[str, Any] = field(repr=False)
    colour: str | None = None

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise MissingDataError(f"{self.path}: its flight ({self.end}) has no {name!r}")
        return self.arrays[name]

    def __contains__(self, name: str) -> bool:
        return name in self.arrays

    def green_height(self, x: Array | float, z: Array | float) -> Array:
        slope, side_slope = np.tan(np.radians([self["green/slope"], self["green/side_slope"]]))
        return np.asarray(self["green/height"] + x * slope - z * side_slope)


def load_flight(source: AnyPath | Shot) -> Flight:
    """From the result of a flight, or of a shot with a `flight` block."""
    path = source.path if isinstance(source, Shot) else locate(source)
    with open_result(path) as file:
        if "flight" not in file:
            raise MissingDataError(
                f'{path}: it holds no flight; run the shot with --set "flight={{}}"'
            )
        attrs, end = attributes(file), attributes(file["flight"])["end"]
        arrays, _ = read_datasets(file["flight"])
    if isinstance(source, Shot):
        return Flight(path, source.name, end, attrs, arrays, source.colour)
    return Flight(path.absolute(), attrs.get("name") or path.stem, end, attrs, arrays)
