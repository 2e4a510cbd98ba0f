"""What the colour of a grain means. One scale serves every frame and shot of a figure."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import BoundaryNorm, ListedColormap, LogNorm, Normalize
from matplotlib.ticker import MaxNLocator, NullLocator, StrMethodFormatter

from bunkerplot.discs import SAND_TO_BLACK
from bunkerplot.errors import InputError, choose
from bunkerplot.result_file import Array
from bunkerplot.shot.result import Frame, Shot
from bunkerplot.style import KPA, MM, colour_bar

PRESSURE_DECADES = 3
LAYERS = 8


@dataclass(frozen=True)
class Colouring:
    label: str
    scale: ScalarMappable
    values: Callable[[Shot, Frame], Array]
    extend: Literal["max", "both"] = "max"
    downwards: bool = False

    def draw_bar(self, cax: Axes) -> None:
        numbers = StrMethodFormatter("{x:g}")
        colour_bar(cax, self.scale, self.label, extend=self.extend, format=numbers)
        cax.yaxis.set_minor_locator(NullLocator())
        if self.downwards:
            cax.invert_yaxis()


def _by_speed(shots: Sequence[Shot]) -> Colouring:
    fastest = max(float(np.max(shot["history/head/speed"])) for shot in shots)
    return Colouring(
        "grain speed (m/s)",
        ScalarMappable(Normalize(0, float(f"{fastest:.2g}")), SAND_TO_BLACK),
        lambda shot, frame: np.linalg.norm(frame.velocity, axis=1),
    )


def _by_pressure(shots: Sequence[Shot]) -> Colouring:
    def high_pressure(shot: Shot) -> float:
        force = np.linalg.norm(shot["history/head/force"], axis=1)
        hardest = np.argmax(np.interp(shot.frame_times, shot["history/time"], force))
        return float(np.percentile(shot.frame(int(hardest)).pressure, 99.9)) * KPA

    top = 10 ** np.ceil(np.log10(max(1, *map(high_pressure, shots))))
    bottom = top / 10**PRESSURE_DECADES
    return Colouring(
        "pressure on a grain (kPa)",
        ScalarMappable(LogNorm(bottom, top), SAND_TO_BLACK),
        lambda shot, frame: np.maximum(frame.pressure * KPA, bottom),
        extend="both",
    )


def _by_layer(shots: Sequence[Shot]) -> Colouring:
    @cache
    def starting_depths(shot: Shot) -> Array:
        start = shot.frame(0)
        if start.time > 0.01 * shot.duration:
            raise InputError(
                f"{shot.path}: no frame shows the layers at the start; {shot.more_frames}"
            )
        depths = np.zeros(max(shot.attrs["grains"], start.id.max() + 1))
        depths[start.id] = np.maximum(0, shot["setup/sand_depth"] - start.position[:, 1]) * MM
        return depths

    # The layers reach a little below the head, where the sand still moves.
    reach = max(
        max(1.5 * shot["head/deepest"], LAYERS * shot["setup/grain_diameter"]) for shot in shots
    )
    edges = np.asarray(MaxNLocator(LAYERS, steps=[1, 2, 4, 5, 10]).tick_values(0, reach * MM))
    colours = mpl.colormaps["viridis"](np.linspace(0.1, 1, len(edges) - 1))
    layers = ListedColormap(colours).with_extremes(over="#ddd8cc")
    return Colouring(
        "starting depth (mm)",
        ScalarMappable(BoundaryNorm(edges, layers.N), layers),
        lambda shot, frame: starting_depths(shot)[frame.id],
        downwards=True,
    )


COLOURINGS = {"speed": _by_speed, "pressure": _by_pressure, "layer": _by_layer}


def colouring_for(name: str, shots: Sequence[Shot]) -> Colouring | None:
    """None if no shot has grains to colour."""
    make = COLOURINGS[choose("colouring", name, list(COLOURINGS))]
    with_frames = [shot for shot in shots if len(shot.frame_times)]
    return make(with_frames) if with_frames else None
