"""Rows of instants of the strike, under each shot's caption."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from bunkerplot.camera import Camera
from bunkerplot.errors import InputError
from bunkerplot.sheet import Band, Sheet, paragraph
from bunkerplot.shot.captions import caption, seen_words
from bunkerplot.shot.colouring import Colouring
from bunkerplot.shot.layout import ABOVE, BAR, BELOW, LEFT, STRIP_GAP, WIDTH
from bunkerplot.shot.result import Shot
from bunkerplot.shot.strike import View, check_time, draw_strike, shown_time, view_of
from bunkerplot.shot.view import camera_view, draw_view_at
from bunkerplot.style import FONT_SIZE, MUTED

MOST_TIMES = 24
STRIP_COLUMNS = 4
STRIP_TIMES = (0.3, 0.65, 1.0, 1.6)  # as fractions of the time to release


def _default_times(shots: Sequence[Shot]) -> list[float]:
    """From entry to a little after the release. With few frames, the nearest that differ."""
    shot = max(shots, key=lambda each: len(each.frame_times))
    last = shot.duration / STRIP_TIMES[-1]
    release = min(shot.release.time_s, last) if shot.release else last
    wanted = [fraction * release for fraction in STRIP_TIMES]
    if not len(shot.frame_times):
        return wanted
    unused = list(shot.frame_times)
    count = min(len(wanted), len(unused))
    return sorted(unused.pop(np.argmin(abs(np.array(unused) - t))) for t in wanted[:count])


def strips(
    shots: Sequence[Shot],
    times: Sequence[float],
    colouring: Colouring | None,
    cameras: Sequence[Camera | None],
    *,
    alone: bool,
) -> list[Band]:
    """A camera of None stands for the cut through the ball, which is all that a 2D shot has."""
    if len(times) > MOST_TIMES:
        raise InputError(f"a figure holds up to {MOST_TIMES} times; a film shows them all")
    for time in times:
        check_time(shots, time)
    times = list(times) or _default_times(shots)
    columns = 2 if alone and len(shots) == 1 and len(times) == 4 else min(len(times), STRIP_COLUMNS)
    shown = [shown_time(shot, time) for shot in shots for time in times]
    solid = [shot for shot in shots if shot.dimensions == 3]
    views = {
        camera: (
            camera_view(solid, shown, camera) if camera else view_of(shots, shown)
        ).with_aspect(0.4, (0.6 if camera else 0.45) if columns == 1 else 0.9)
        for camera in cameras
        if solid or not camera
    }
    bands = []
    for index, shot in enumerate(shots):
        bands += caption(shots, index, WIDTH)
        if not len(shot.frame_times):
            note = f"No grains were stored, so the bed is drawn untouched. To see them, {shot.more_frames}"
            bands.append(paragraph(note, WIDTH, 9.5, MUTED))
        for camera, view in views.items():
            if camera is None or shot in solid:
                strip = partial(
                    _strip, shot, shot.colour_or(index), columns, view, colouring, camera
                )
                bands += [strip(times[k : k + columns]) for k in range(0, len(times), columns)]
    return bands


def _strip(
    shot: Shot,
    colour: str,
    columns: int,
    view: View,
    colouring: Colouring | None,
    camera: Camera | None,
    times: Sequence[float],
) -> Band:
    width = (WIDTH - LEFT - (BAR if colouring else 0) - STRIP_GAP * (columns - 1)) / columns
    height = width * view.aspect

    def draw(sheet: Sheet) -> None:
        for column, time in enumerate(times):
            ax = sheet.axes(LEFT + column * (width + STRIP_GAP), ABOVE, width, height)
            if camera:
                draw_view_at(ax, shot, time, view, colouring, colour, camera)
            else:
                draw_strike(ax, shot, time, view, colouring, colour)
            if column:
                ax.set_ylabel("")
                ax.tick_params(labelleft=False)
            elif shot.dimensions == 3:
                ax.set_title(
                    seen_words(camera), loc="right", weight="normal", size=FONT_SIZE, color=MUTED
                )
        if colouring and len(shot.frame_times):
            colouring.draw_bar(sheet.axes(WIDTH - BAR + 0.15, ABOVE, 0.11, height))

    return Band(ABOVE + height + (0.05 if camera else BELOW), draw)
