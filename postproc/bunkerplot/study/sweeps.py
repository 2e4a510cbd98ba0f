"""A quantity against one varied key as curves, or against two as a map.

Other varied keys are held at their middle values; `Study.only` chooses other values.
"""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.ticker import MaxNLocator

from bunkerplot.errors import InputError, choose
from bunkerplot.result_file import Array
from bunkerplot.study.summary import Study, StudyLike, Varied, as_study
from bunkerplot.style import FONT_SIZE, INK, axes_or_new, fitted, styled, text_width

CELL_TEXT = FONT_SIZE - 2
BUNDLE_WIDTH = 1.3  # inches, for a bundle's name beside a map
NO_DATA = "#eceef0"


def swept_keys(study: Study) -> list[Varied]:
    """The keys with more than one value, numbers before names."""
    keys = [key for key in study.varied.values() if len(key.texts) > 1]
    return sorted(keys, key=lambda key: key.values is None)


def chosen_keys(study: Study, over: Sequence[str], count: int) -> list[Varied]:
    keys = [study.key(name) for name in over] or swept_keys(study)[:count]
    if len({key.key for key in keys}) != count:
        need = "a sweep needs one varied key" if count == 1 else "a map needs two varied keys"
        have = ", ".join(key.key for key in swept_keys(study)) or "none"
        raise InputError(f"{study.folder}: {need}; this study has {have}")
    return keys


def estimates(study: Study, quantity: str, keys: Sequence[Varied]) -> Array:
    """Indexed by design, then each key's value, then 0 for the mean and 1, 2 for its interval."""
    study = study.only(at=study.held(*(key.key for key in keys)))
    rows = study.rows[study.rows["quantity"] == quantity]
    places = [rows["design"].map(study.designs.index)]
    for key in keys:
        texts = study.settings[study.settings["key"] == key.key].set_index("condition")["text"]
        places.append(rows["condition"].map(texts).map(key.texts.index))
    table = np.full([len(study.designs), *(len(key.texts) for key in keys), 3], np.nan)
    table[tuple(places)] = rows[["mean", "mean_low", "mean_high"]].to_numpy()
    table *= study.quantity(quantity).scale
    return table


def _inches(ax: Axes) -> tuple[float, float]:
    return ax.bbox.width / ax.figure.dpi, ax.bbox.height / ax.figure.dpi


def _cell_ticks(ax: Axes, key: Varied, *, horizontal: bool) -> None:
    """Labels the places 0, 1, 2... with as many of the key's values as fit."""
    room = _inches(ax)[0 if horizontal else 1] / len(key.texts)
    if key.values is None:
        labels, every = (
            [fitted(text, room * 0.95 if horizontal else BUNDLE_WIDTH) for text in key.texts],
            1,
        )
    else:
        labels = [f"{value:.4g}".replace("-", "−") for value in key.values]
        every = int((max(map(text_width, labels)) + 0.04 if horizontal else 0.13) / room) + 1
    axis = ax.xaxis if horizontal else ax.yaxis
    axis.set_ticks(range(0, len(labels), every), labels[::every])
    axis.set_label_text(fitted(key.axis, 1.9))


def draw_curves(ax: Axes, key: Varied, curves: Array, colours: Sequence[str]) -> None:
    """Means in their bands; or, between named bundles, where no line has a meaning, with bars."""
    for index, (curve, colour) in enumerate(zip(curves, colours, strict=True)):
        mean, low, high = curve.T
        if key.values is None:
            places = np.arange(len(mean)) + 0.6 * ((index + 0.5) / len(curves) - 0.5)
            ax.vlines(places, low, high, color=colour)
            ax.plot(places, mean, "o", color=colour, markersize=3.5)
        else:
            ax.fill_between(key.values, low, high, color=colour, alpha=0.18, linewidth=0)
            ax.plot(key.values, mean, "o-", color=colour, markersize=3, linewidth=1.3)
    if key.values is None:
        ax.set_xlim(-0.5, len(key.texts) - 0.5)
        _cell_ticks(ax, key, horizontal=True)
    else:
        ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        ax.set_xlabel(fitted(key.axis, 1.9))
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    ax.grid(True, axis="y" if key.values is None else "both")


@styled
def plot_sweep(
    study: StudyLike,
    ax: Axes | None = None,
    *,
    quantity: str = "release.angle_deg",
    over: str | None = None,
    legend: bool = True,
) -> Axes:
    """Each design's mean and 95% interval against the varied key `over`."""
    study = as_study(study)
    shown, (key,) = study.quantity(quantity), chosen_keys(study, [over] if over else [], 1)
    ax = axes_or_new(ax)
    before = len(ax.lines)
    draw_curves(
        ax, key, estimates(study, quantity, [key]), [study.colours[d] for d in study.designs]
    )
    ax.set(title=shown.title, ylabel=shown.units)
    if legend:
        names = [fitted(design, 1.6) for design in study.designs]
        columns = -(-len(names) // 14)
        ax.legend(ax.lines[before:], names, loc="upper left", bbox_to_anchor=(1, 1), ncols=columns)
    return ax


def map_scale(means: Array) -> ScalarMappable:
    known = means[np.isfinite(means)] if np.isfinite(means).any() else np.zeros(1)
    pad = 0 if np.ptp(known) else 0.5
    scale = ScalarMappable(Normalize(known.min() - pad, known.max() + pad), "viridis")
    scale.set_cmap(scale.get_cmap().with_extremes(bad=NO_DATA))
    return scale


def draw_map(ax: Axes, keys: Sequence[Varied], means: Array, scale: ScalarMappable) -> None:
    """A cell for each condition that was run, with nothing made up between them."""
    edges = (np.arange(count + 1) - 0.5 for count in means.shape)
    ax.pcolormesh(*edges, means.T, cmap=scale.get_cmap(), clim=scale.get_clim(), ec="white", lw=0.3)
    _cell_ticks(ax, keys[0], horizontal=True)
    _cell_ticks(ax, keys[1], horizontal=False)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    decimals = int(np.clip(1 - np.floor(np.log10(np.ptp(scale.get_clim()) / 3)), 0, 3))
    texts = {
        place: f"{mean:.{decimals}f}".replace("-", "−") if np.isfinite(mean) else "none"
        for place, mean in np.ndenumerate(means)
    }
    width, height = np.divide(_inches(ax), means.shape)
    if height > 0.12 and all(text_width(t, CELL_TEXT) < 0.92 * width for t in texts.values()):
        for (x, y), text in texts.items():
            ink = "white" if means[x, y] < np.quantile(scale.get_clim(), 0.62) else INK
            ax.text(x, y, text, size=CELL_TEXT, color=ink, ha="center", va="center")


@styled
def plot_forgiveness_map(
    study: StudyLike,
    ax: Axes | None = None,
    *,
    design: str | None = None,
    quantity: str = "release.angle_deg",
    over: Sequence[str] = (),
) -> Axes:
    """One design's mean over two varied keys, on the colour scale of all the study's designs."""
    study = as_study(study)
    shown, keys = study.quantity(quantity), chosen_keys(study, over, 2)
    design = choose("design", design or study.designs[0], study.designs)
    ax = axes_or_new(ax)
    means = estimates(study, quantity, keys)[..., 0]
    scale = map_scale(means)
    draw_map(ax, keys, means[study.designs.index(design)], scale)
    ax.set_title(
        fitted(design, _inches(ax)[0], FONT_SIZE + 1, bold=True), color=study.colours[design]
    )
    ax.figure.colorbar(scale, ax.inset_axes((1.03, 0, 0.04, 1)), label=shown.axis)
    return ax
