"""The room that the figure and the film of a shot have."""

from collections.abc import Sequence

from bunkerplot.errors import InputError
from bunkerplot.shot.result import Shot

MOST_SHOTS = 6

# Inches.
WIDTH, PANEL_WIDTH, MARGIN = 12.4, 7.8, 0.25
LEFT, ABOVE, BELOW, BETWEEN = 0.6, 0.35, 0.5, 0.8  # round an axes, for its labels
BAR = 0.85  # for a colour bar and its labels
STRIP_GAP = 0.28


def check_count(shots: Sequence[Shot]) -> None:
    if not 1 <= len(shots) <= MOST_SHOTS:
        raise InputError(
            f"a figure holds 1 to {MOST_SHOTS} shots, not {len(shots)}; compare more in a study"
        )
