"""A 3D shot at one instant, as a camera sees it. Pictures are in mm, as those of the cut are."""

from collections.abc import Sequence
from copy import deepcopy

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from mpl_toolkits.axes_grid1.anchored_artists import AnchoredSizeBar

from bunkerplot.camera import Camera, camera_named
from bunkerplot.render import Picture
from bunkerplot.result_file import Array
from bunkerplot.shot.colouring import Colouring, colouring_for
from bunkerplot.shot.result import Placement, Shot
from bunkerplot.shot.solid import head_points, require_3d
from bunkerplot.shot.strike import UNTOUCHED_SAND, View, chosen_time, shown_time
from bunkerplot.style import FONT_SIZE, INK, MM, MS, axes_or_new, bar_beside, styled

MARGIN = 22.0  # mm round the bodies
PIXELS_PER_INCH = 200  # a figure does not yet know at what resolution it will be saved
SHAFT_RADIUS, SHAFT_LENGTH = 4.0, 400.0  # mm; it is only drawn, and touches nothing
SHAFT_COLOUR = "#aab2bb"
BALL_MARK = 0.2  # radius of the dots that show the ball's spin, in radii of the ball
BURIED_HEAD = 0.45  # how strongly it shows through the sand
SCALE_BAR = 50  # mm


def _in_scene(shot: Shot, points: Array) -> Array:
    return np.asarray((points - [shot["setup/ball_centre"][0], shot["setup/sand_depth"], 0]) * MM)


def camera_view(shots: Sequence[Shot], times: Sequence[float], camera: Camera) -> View:
    """Holds every head and ball at all these times."""
    seen = [np.zeros((1, 3))]
    for shot in shots:
        reach = shot["setup/ball_diameter"] / 2 * MM * np.array([[-1], [1]])
        for placement in map(shot.placement, times):
            head = camera.project(_in_scene(shot, head_points(shot, placement)))
            ball = camera.project(_in_scene(shot, placement.ball)) + reach
            seen += [head.min(axis=0), head.max(axis=0), ball]
    low, high = np.vstack(seen).min(axis=0) - MARGIN, np.vstack(seen).max(axis=0) + MARGIN
    return View(low[0], high[0], low[1], high[1])


def frame_view(ax: Axes, view: View) -> None:
    ax.set(xlim=(view.left, view.right), ylim=(view.bottom, view.top), aspect="equal")
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(True)


def _add_untouched_bed(picture: Picture, shot: Shot) -> None:
    size = np.array([shot[f"setup/{name}"] for name in ("box_length", "sand_depth", "box_width")])
    corners = _in_scene(shot, (np.indices((2, 2, 2)).reshape(3, -1).T - [0, 0, 0.5]) * size)
    faces = np.array(
        [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]]
    )
    triangles = np.vstack([faces[:, :3], faces[:, [0, 2, 3]]])
    picture.add_triangles(corners[triangles], np.array(to_rgb(UNTOUCHED_SAND)))


def _add_head(picture: Picture, shot: Shot, placement: Placement, colour: str) -> None:
    head = _in_scene(shot, head_points(shot, placement))
    picture.add_triangles(head[shot["wedge/mesh/triangles"]], np.array(to_rgb(colour)))


def _add_shaft_and_ball(picture: Picture, shot: Shot, placement: Placement) -> None:
    foot = _in_scene(shot, placement.edge + shot["setup/shaft_point"] @ placement.head_axes)
    along = np.arange(2 * SHAFT_RADIUS, SHAFT_LENGTH, SHAFT_RADIUS / 8)[:, None]
    shaft = foot + along * (shot["setup/shaft_direction"] @ placement.head_axes)
    picture.add_spheres(shaft, np.full(len(shaft), SHAFT_RADIUS), np.array(to_rgb(SHAFT_COLOUR)))

    radius, centre = shot["setup/ball_diameter"] / 2 * MM, _in_scene(shot, placement.ball)
    picture.add_spheres(centre[None], np.array([radius]), np.full(3, 1.1))
    poles = np.vstack([placement.ball_axes, -placement.ball_axes])
    marks = centre + radius * (1.012 - BALL_MARK) * poles
    picture.add_spheres(marks, np.full(6, BALL_MARK * radius), np.array(to_rgb(INK)))


def draw_view(
    ax: Axes,
    shot: Shot,
    time: float,
    colouring: Colouring | None,
    colour: str,
    camera: Camera,
    pixels_per_inch: float = PIXELS_PER_INCH,
) -> list[Artist]:
    pixels = ax.bbox.width / ax.figure.dpi * pixels_per_inch
    picture = Picture(camera, (*ax.get_xlim(), *ax.get_ylim()), pixels)
    frame = shot.frame(shot.nearest_frame(time)) if len(shot.frame_times) else None
    placement = frame.placement if frame else shot.placement(time)
    _add_head(picture, shot, placement, colour)
    head = deepcopy(picture)
    _add_shaft_and_ball(picture, shot, placement)
    if frame and colouring:
        colours = colouring.scale.to_rgba(colouring.values(shot, frame))
        picture.add_spheres(_in_scene(shot, frame.position), frame.radius * MM, colours)
    else:
        _add_untouched_bed(picture, shot)
    picture.show_through(head, BURIED_HEAD)
    bar = AnchoredSizeBar(
        ax.transData,
        SCALE_BAR,
        f"{SCALE_BAR} mm",
        "lower right",
        0.3,
        0.4,
        sep=3,
        fontproperties={"size": FONT_SIZE - 1},
    )
    bar.patch.set(alpha=0.8, linewidth=0)
    return [picture.draw(ax), ax.add_artist(bar)]


def draw_view_at(
    ax: Axes,
    shot: Shot,
    time: float,
    view: View,
    colouring: Colouring | None,
    colour: str,
    camera: Camera,
) -> None:
    frame_view(ax, view)
    draw_view(ax, shot, shown_time(shot, time), colouring, colour, camera)
    ax.set_title(f"{shown_time(shot, time) * MS:.1f} ms")


@styled
def plot_view(
    shot: Shot,
    ax: Axes | None = None,
    *,
    time: float | None = None,
    colour: str = "speed",
    camera: Camera | str = "oblique",
) -> Axes:
    """As `plot_strike`, but the whole of a 3D shot, seen from `camera`."""
    require_3d(shot, "a view")
    time, camera = chosen_time(shot, time), camera_named(camera)
    colouring = colouring_for(colour, [shot])
    ax = axes_or_new(ax)
    view = camera_view([shot], [0, shown_time(shot, time)], camera)
    draw_view_at(ax, shot, time, view, colouring, shot.colour_or(), camera)
    if colouring:
        colouring.draw_bar(bar_beside(ax))
    return ax
