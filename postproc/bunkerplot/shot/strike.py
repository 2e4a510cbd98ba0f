"""The sand, the head and the ball at one instant, to scale. A 3D shot is cut through the ball.

Pictures are in mm from the place where the sand's surface passes under the ball's centre.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Circle, PathPatch, Polygon, Rectangle
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from bunkerplot.discs import draw_discs
from bunkerplot.errors import InputError
from bunkerplot.result_file import Array
from bunkerplot.shot.colouring import Colouring, colouring_for
from bunkerplot.shot.result import Frame, Placement, Shot, turned
from bunkerplot.shot.solid import head_points, section_loops
from bunkerplot.style import INK, MM, MS, MUTED, axes_or_new, bar_beside, styled

UNTOUCHED_SAND = "#f3e6c4"
MARGIN = 12.0  # mm round the bodies
SAND_BELOW = 14.0  # mm more beneath them, where the sole's push shows
CUT_THICKNESS = 2.5  # grain diameters: enough to leave few gaps


@dataclass(frozen=True)
class View:
    left: float
    right: float
    bottom: float
    top: float

    @property
    def aspect(self) -> float:
        return (self.top - self.bottom) / (self.right - self.left)

    def with_aspect(self, least: float, most: float) -> "View":
        """Grown upwards or sideways until height over width lies in this range."""
        width, height = self.right - self.left, self.top - self.bottom
        extra = max(0, height / most - width) / 2
        top = self.bottom + max(height, least * width)
        return View(self.left - extra, self.right + extra, self.bottom, top)


def in_picture(shot: Shot, points: Array) -> Array:
    origin = np.array([shot["setup/ball_centre"][0], shot["setup/sand_depth"]])
    return np.asarray((points[..., :2] - origin) * MM)


def _head_extent(shot: Shot, placement: Placement) -> Array:
    if shot.dimensions == 2:
        return shot.head_outline(placement)
    return np.vstack([placement.edge[:2], *_head_cut(shot, placement)])


def _head_cut(shot: Shot, placement: Placement) -> list[Array]:
    return section_loops(
        head_points(shot, placement), shot["wedge/mesh/triangles"], placement.ball[2]
    )


def view_of(shots: Sequence[Shot], times: Sequence[float]) -> View:
    """Holds every head and ball at all these times."""
    corners = [np.zeros((1, 2))]
    for shot in shots:
        reach = shot["setup/ball_diameter"] / 2 * np.array([[-1, -1], [1, 1]])
        for placement in map(shot.placement, times):
            corners.append(in_picture(shot, _head_extent(shot, placement)))
            corners.append(in_picture(shot, placement.ball[:2] + reach))
    low, high = np.vstack(corners).min(axis=0) - MARGIN, np.vstack(corners).max(axis=0) + MARGIN
    return View(low[0], high[0], low[1] - SAND_BELOW, high[1])


def shown_time(shot: Shot, time: float) -> float:
    """The instant that stands for `time`: the nearest frame's, if there are frames."""
    if len(shot.frame_times):
        return float(shot.frame_times[shot.nearest_frame(time)])
    return min(time, shot.duration)


def check_time(shots: Sequence[Shot], time: float) -> None:
    end = max(shot.last_time for shot in shots) * MS
    if not 0 <= time * MS <= end + 0.05:  # the message rounds the end
        raise InputError(f"{time * MS:g} ms is outside the shot; choose from 0 to {end:.1f} ms")


def chosen_time(shot: Shot, time: float | None) -> float:
    """By default that of the release."""
    if time is None:
        time = shot.release.time_s if shot.release else shot.duration / 2
    check_time([shot], time)
    return time


def frame_axes(ax: Axes, view: View) -> None:
    ax.set(xlim=(view.left, view.right), ylim=(view.bottom, view.top), aspect="equal")
    ax.set(xlabel="ahead of the ball (mm)", ylabel="above the sand (mm)")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))


def draw_box(ax: Axes, shot: Shot) -> None:
    length, height = shot["setup/box_length"], shot["setup/box_height"]
    walls = in_picture(shot, np.array([[0, height], [0, 0], [length, 0], [length, height]]))
    ax.plot(*walls.T, color=MUTED, linewidth=1)
    if not len(shot.frame_times):
        size = length * MM, shot["setup/sand_depth"] * MM
        ax.add_patch(Rectangle(walls[1], *size, color=UNTOUCHED_SAND, linewidth=0, zorder=0))


def draw_instant(
    ax: Axes, shot: Shot, time: float, colouring: Colouring | None, colour: str
) -> list[Artist]:
    """Draws what moves, back to front."""
    if colouring is None or not len(shot.frame_times):
        return _draw_bodies(ax, shot, shot.placement(time), time, colour)
    frame = shot.frame(shot.nearest_frame(time))
    grains = _draw_grains(ax, shot, frame, colouring)
    return [grains, *_draw_bodies(ax, shot, frame.placement, frame.time, colour)]


def _draw_grains(ax: Axes, shot: Shot, frame: Frame, colouring: Colouring) -> Artist:
    centres, diameters = in_picture(shot, frame.position), 2 * MM * frame.radius
    shown = np.arange(len(centres))
    if shot.dimensions == 3:
        aside = abs(frame.position[:, 2] - frame.placement.ball[2])
        within = np.maximum(CUT_THICKNESS / 2 * shot["setup/grain_diameter"], frame.radius)
        shown = shown[aside < within]
        shown = shown[np.argsort(-aside[shown])]  # those in the plane itself on top
    return draw_discs(
        ax,
        centres[shown],
        diameters[shown],
        colouring.scale.to_rgba(colouring.values(shot, frame)[shown]),
    )


def _draw_head(ax: Axes, shot: Shot, placement: Placement, colour: str) -> list[Artist]:
    style: dict[str, Any] = {"facecolor": colour, "edgecolor": INK, "linewidth": 0.5, "zorder": 3}
    if shot.dimensions == 2:
        return [ax.add_patch(Polygon(in_picture(shot, shot.head_outline(placement)), **style))]
    loops = [Path(in_picture(shot, loop), closed=True) for loop in _head_cut(shot, placement)]
    return [ax.add_patch(PathPatch(Path.make_compound_path(*loops), **style))] if loops else []


def _draw_bodies(
    ax: Axes, shot: Shot, placement: Placement, time: float, colour: str
) -> list[Artist]:
    past = shot["history/time"] <= time
    radius, centre = shot["setup/ball_diameter"] / 2 * MM, in_picture(shot, placement.ball)
    mark = centre + turned(np.array([[0, 0.6], [0, 1]]) * radius, placement.ball_turn)
    edge_path, ball_path = (
        in_picture(shot, shot[f"history/{body}/position"][past]).T for body in ("head", "ball")
    )
    return [
        *ax.plot(*edge_path, ":", color=INK, linewidth=0.7),
        *_draw_head(ax, shot, placement, colour),
        ax.add_patch(Circle(tuple(centre), radius, fc="white", ec=INK, linewidth=0.8, zorder=3)),
        *ax.plot(*mark.T, color=INK, linewidth=0.8, solid_capstyle="butt", zorder=4),
        *ax.plot(*ball_path, ":", color=INK, linewidth=0.7, zorder=4),
    ]


def draw_strike(
    ax: Axes, shot: Shot, time: float, view: View, colouring: Colouring | None, colour: str
) -> None:
    frame_axes(ax, view)
    draw_box(ax, shot)
    draw_instant(ax, shot, shown_time(shot, time), colouring, colour)
    ax.set_title(f"{shown_time(shot, time) * MS:.1f} ms")


@styled
def plot_strike(
    shot: Shot, ax: Axes | None = None, *, time: float | None = None, colour: str = "speed"
) -> Axes:
    """The frame nearest to `time` in s, by default the release, with grains coloured by `speed`,
    `pressure` or `layer`."""
    time = chosen_time(shot, time)
    colouring = colouring_for(colour, [shot])
    ax = axes_or_new(ax)
    view = view_of([shot], [0, shown_time(shot, time)])
    draw_strike(ax, shot, time, view, colouring, shot.colour_or())
    if colouring:
        colouring.draw_bar(bar_beside(ax))
    return ax
