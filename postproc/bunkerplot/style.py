"""How every figure looks: colours, type, numbers, and users' names as plain text."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path

MM = 1e3  # per m
MS = 1e3  # per s
KPA = 1e-3  # per Pa
FONT_SIZE = 8.5  # points
INK = "#1f2328"
MUTED = "#636c76"
FAINT = "#e6e8eb"
ALERT = "#b3261e"

# The first six are Okabe and Ito's, which colour-blind readers can tell apart.
DESIGN_COLOURS = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6f42c1", "#8c564b"),
    *("#9aa800", "#d7263d", "#12355b", "#00b8b8", "#f48a7a", "#2b6a1f", "#a0109a", "#7f8c99"),
    *("#b8a1f0", "#c9a66b", "#6fcf6a", "#5c1a33"),
)

# Matplotlib's own font has no Japanese, Chinese or Korean. These come with Linux, macOS, Windows.
EAST_ASIAN_FONTS = (
    *("Noto Sans CJK JP", "Hiragino Sans", "Arial Unicode MS"),
    *("Yu Gothic", "Microsoft YaHei", "Malgun Gothic"),
)

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def design_colour(index: int) -> str:
    return DESIGN_COLOURS[index % len(DESIGN_COLOURS)]


@cache
def font_families() -> list[str]:
    installed = {font.name for font in fontManager.ttflist}
    return ["DejaVu Sans", *(name for name in EAST_ASIAN_FONTS if name in installed)]


def styled(draw: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Draws in this package's style, and leaves the caller's Matplotlib settings as they were."""

    @wraps(draw)
    def in_style(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
        settings: Any = {
            "font.family": font_families(),
            "font.size": FONT_SIZE,
            "text.color": INK,
            "text.hinting": "no_hinting",  # so that text is as wide as measured, at any dpi
            "text.usetex": False,
            "text.parse_math": True,
            "axes.titlesize": FONT_SIZE + 1,
            "axes.titleweight": "bold",
            "axes.titlelocation": "left",
            "axes.labelcolor": INK,
            "axes.edgecolor": MUTED,
            "axes.linewidth": 0.6,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.axisbelow": True,
            "axes.formatter.useoffset": False,
            "xtick.color": MUTED,
            "ytick.color": MUTED,
            "xtick.major.size": 2.5,
            "ytick.major.size": 2.5,
            "xtick.labelsize": FONT_SIZE - 0.5,
            "ytick.labelsize": FONT_SIZE - 0.5,
            "grid.color": FAINT,
            "grid.linewidth": 0.6,
            "legend.frameon": False,
            "legend.fontsize": FONT_SIZE - 0.5,
            "legend.handlelength": 1.6,
            "legend.columnspacing": 1.2,
            "lines.linewidth": 1.5,
            "figure.autolayout": False,
            "figure.constrained_layout.use": False,
            "savefig.bbox": None,
            "svg.fonttype": "path",
            "svg.hashsalt": "bunkerplot",
        }
        with mpl.rc_context(settings):
            return draw(*args, **kwargs)

    return in_style


def axes_or_new(ax: Axes | None) -> Axes:
    if ax is not None:
        return ax
    import matplotlib.pyplot as plt  # only here: it starts a window system

    return plt.subplots(layout="constrained")[1]


def colour_bar(cax: Axes, scale: ScalarMappable, label: str, **style: Any) -> None:
    cax.figure.colorbar(scale, cax, label=label, **style)
    cax.spines["outline"].set_visible(False)


def bar_beside(ax: Axes) -> Axes:
    """Room for a colour bar, which follows a caller's axes wherever their layout puts them."""
    return ax.inset_axes((1.03, 0, 0.025, 1))


def plain(text: str) -> str:
    """Users' text as Matplotlib must get it to print it as it is, and not as mathematics."""
    return one_line(text).replace("$", r"\$")


def one_line(text: str) -> str:
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def text_width(text: str, size: float = FONT_SIZE, *, bold: bool = False) -> float:
    """In inches."""
    return sum(_letter_width(letter, bold) for letter in one_line(text)) * size


@cache
def _letter_width(letter: str, bold: bool) -> float:
    font = FontProperties(family=font_families(), size=72, weight="bold" if bold else "normal")
    # Between two bars, so that spaces and side bearings count.
    with_letter, without = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{letter}|", "||")
    )
    return float(with_letter - without) / 72**2


def fitted(text: str, width: float, size: float = FONT_SIZE, *, bold: bool = False) -> str:
    """`plain(text)`, less as much of its middle as it takes to fit `width` inches."""
    short, keep = text, min(len(text), 400)
    while keep > 1 and text_width(short, size, bold=bold) > width:
        keep -= 1
        short = f"{text[: keep // 2]}…{text[keep // 2 - keep :]}"
    return plain(short)


def wrapped(text: str, width: float, size: float = FONT_SIZE) -> list[str]:
    """`plain(text)` in lines of at most `width` inches."""
    lines: list[str] = []
    for word in one_line(text).split(" "):
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return [fitted(line, width, size) for line in lines]


def with_units(label: str, units: str) -> str:
    return label if units in ("", "1") else f"{label} ({units})"


def signed(value: float, decimals: int = 2) -> str:
    return f"{value:+z.{decimals}f}".replace("-", "−")


def listed(items: Iterable[str]) -> str:
    """`a, b and c`."""
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
