"""What a loaded shot and a loaded scene have in common: datasets, and frames of grains."""

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from bunkerplot.errors import InputError, MissingDataError
from bunkerplot.result_file import Array, attributes, open_result

GRAIN_FIELDS = ("id", "velocity", "radius", "pressure")


@dataclass(eq=False)
class Datasets:
    """A result's arrays, by their paths in its file."""

    path: Path
    name: str
    attrs: Mapping[str, Any] = field(repr=False)
    arrays: Mapping[str, Any] = field(repr=False)
    units: Mapping[str, str] = field(repr=False)

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise MissingDataError(f"{self.path}: it holds no {name!r}; if it should, run it again")
        return self.arrays[name.removeprefix("/")]

    def __contains__(self, name: str) -> bool:
        return name.removeprefix("/") in self.arrays

    def __iter__(self) -> Iterator[str]:
        return iter(self.arrays)

    @property
    def dimensions(self) -> int:
        return int(self.attrs.get("dimensions", 2))

    @property
    def frame_times(self) -> Array:
        return np.asarray(self.arrays.get("frames/time", []), dtype=float)

    def nearest_frame(self, time: float) -> int:
        return int(np.argmin(abs(self.frame_times - time)))

    def _read_grains(self, index: int) -> dict[str, Array]:
        """One frame's `position` and `GRAIN_FIELDS`."""
        kind = self.attrs["kind"]
        with open_result(self.path, kind) as file:
            if attributes(file)["state_hash"] != self.attrs["state_hash"]:
                raise InputError(
                    f"{self.path}: another {kind} has replaced this one; load it again"
                )
            grains = file["VTKHDF"]
            first = int(grains["Steps/PointOffsets"][index])
            rows = slice(first, first + int(grains["NumberOfPoints"][index]))
            fields = {name: grains["PointData"][name][rows] for name in GRAIN_FIELDS}
            return {"position": grains["Points"][rows], **fields}


def rerun_for_frames(path: Path) -> str:
    return f"run: bunker run {shlex.quote(path.name)} --set output.frames=60 -o frames.h5"
