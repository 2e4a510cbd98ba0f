"""Lays figures out in inches, from the top left.

A figure is a stack of bands, each of which knows its height beforehand. So it grows with the number
of designs instead of squeezing them, and a report can be cut into pages.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from bunkerplot.output import Provenance, progress
from bunkerplot.style import ALERT, FONT_SIZE, INK, MUTED, fitted, styled, text_width, wrapped

LINE_SPACING = 1.5 / 72  # inches of line for each point of type

Plot = Callable[[Axes], object]


@dataclass(frozen=True)
class Sheet:
    """A part of a figure, whose top left corner is `left` and `top` inches from the figure's."""

    figure: Figure
    left: float = 0
    top: float = 0

    def moved(self, right: float, down: float) -> "Sheet":
        return replace(self, left=self.left + right, top=self.top + down)

    def fraction(self, left: float, top: float) -> tuple[float, float]:
        width, height = self.figure.get_size_inches()
        return (self.left + left) / width, 1 - (self.top + top) / height

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        x0, y0 = self.fraction(left, top + height)
        x1, y1 = self.fraction(left + width, top)
        return self.figure.add_axes((x0, y0, x1 - x0, y1 - y0))

    def text(self, left: float, baseline: float, text: str, **style: Any) -> Text:
        return self.figure.text(*self.fraction(left, baseline), text, **style)


@dataclass(frozen=True)
class Band:
    height: float
    draw: Callable[[Sheet], object]
    keep_with_next: bool = False


def gap(height: float) -> Band:
    return Band(height, lambda sheet: None)


def heading(text: str, width: float, size: float, colour: str = INK) -> Band:
    line = fitted(text, width, size, bold=True)
    return Band(
        size * LINE_SPACING * 1.1,
        lambda sheet: sheet.text(0, size * 1.1 / 72, line, size=size, weight="bold", color=colour),
        keep_with_next=True,
    )


def paragraph(text: str, width: float, size: float = FONT_SIZE, colour: str = INK) -> Band:
    lines = wrapped(text, width, size)

    def draw(sheet: Sheet) -> None:
        for row, line in enumerate(lines):
            sheet.text(0, (row + 0.72) * size * LINE_SPACING, line, size=size, color=colour)

    return Band(len(lines) * size * LINE_SPACING, draw)


def warning_lines(warnings: Iterable[str], width: float) -> list[Band]:
    return [paragraph(f"Warning: {warning}", width, colour=ALERT) for warning in warnings]


def footer(made: Provenance, width: float) -> Band:
    return paragraph(made.versions, width, 6.5, MUTED)


def colour_key(entries: Sequence[tuple[str, str]], width: float) -> Band:
    """Names and their colours, in as many columns as fit."""
    swatch, row_height = 0.3, 0.18
    column = min(
        width / (2 if len(entries) <= 6 else 3),
        max(text_width(name) for name, _ in entries) + swatch + 0.2,
    )
    columns = int(width / column + 1e-9)

    def draw(sheet: Sheet) -> None:
        for index, (name, colour) in enumerate(entries):
            left, middle = index % columns * column, (index // columns + 0.5) * row_height
            ends = sheet.fraction(left + 0.02, middle), sheet.fraction(left + 0.22, middle)
            line: Artist = Line2D(*zip(*ends, strict=True), color=colour, linewidth=3)
            sheet.figure.add_artist(line)
            sheet.text(left + swatch, middle + 0.04, fitted(name, column - swatch - 0.1))

    return Band(-(-len(entries) // columns) * row_height + 0.06, draw, keep_with_next=True)


def total_height(bands: Sequence[Band]) -> float:
    return sum(band.height for band in bands)


@styled
def stack(
    bands: Sequence[Band],
    width: float,
    margin: float,
    least_height: float = 0,
    *,
    quiet: bool = True,
) -> Figure:
    """One figure of these bands, which are `width` inches wide."""
    height = max(least_height, total_height(bands) + 2 * margin)
    figure = Figure(figsize=(width + 2 * margin, height), facecolor="white")
    FigureCanvasAgg(figure)
    sheet = Sheet(figure, margin, margin)
    for band in progress(bands, "part", quiet=quiet):
        band.draw(sheet)
        sheet = sheet.moved(0, band.height)
    return figure
