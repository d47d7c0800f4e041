"""The data and the picture for "Beat the machine": guess a penguin's weight from its flipper."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from mlcore.stats.scoring import hold_back
from mlcore.teaching.contest import Contest, Line, average_line, height
from mlcore.words import Unit, count
from plainfit import datasets
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart

SEEN = 12
HEIGHT = 420
X = Axis("Flipper length (mm)", domain=(170, 235))
Y = Axis("Weight (kg)", domain=(2, 7))
SOURCE = "Real penguins, measured by Kristen Gorman and Palmer Station LTER."
_ENDS = np.array(X.domain, dtype=float)
_GRAMS = Unit(suffix=" g")


@cache
def contest() -> Contest:
    birds = datasets.load("penguins").dropna(subset=["flipper_length_mm", "body_mass_g"])
    flipper, weight = birds["flipper_length_mm"].to_numpy(float), birds["body_mass_g"].to_numpy(float) / 1000
    unseen = hold_back(len(birds), 1 - SEEN / len(birds))
    return Contest(flipper[~unseen], weight[~unseen], flipper[unseen], weight[unseen])


def grams(kilograms: float) -> str:
    return _GRAMS(1000 * kilograms, whole=True)


def facts() -> dict[str, str]:
    game = contest()
    return {
        "seen": str(len(game.seen_x)),
        "unseen": str(len(game.unseen_x)),
        "machine_miss": grams(game.machine_error),
    }


def picture(lines: Sequence[Line] = (), *, revealed: bool, mine: Line | None = None) -> Chart:
    """The room's lines among the penguins. The reveal adds the unseen penguins and the machine's line."""
    game, layers = contest(), []
    if revealed:
        unseen = {"label": "Unseen penguins", "colour": palette.UNSEEN, "shape": "diamond"}
        layers.append(chart.dots(game.unseen_x, game.unseen_y, size=36, opacity=0.45, **unseen))
    if lines:
        starts, ends = np.transpose([height(line, _ENDS) for line in lines])
        left, right = (np.full(len(lines), end) for end in _ENDS)
        label, faint = "The room's line" + "s" * (len(lines) > 1), max(0.2, len(lines) ** -0.4)
        colour, width = palette.MUTED if mine else palette.YOURS, 1.5 if len(lines) > 1 else 4
        layers.append(chart.rules(left, starts, right, ends, label=label, colour=colour, width=width, opacity=faint))
    if len(lines) > 1:
        crowd = height(average_line(lines), _ENDS)
        layers.append(chart.line(_ENDS, crowd, label="Crowd's average", colour=palette.INK, dashed=True, width=4))
    if mine:
        layers.append(chart.line(_ENDS, height(mine, _ENDS), label="Yours", colour=palette.YOURS, width=4))
    if revealed:
        layers.append(chart.line(_ENDS, height(game.machine, _ENDS), label="Machine", width=4))
    layers.append(chart.dots(game.seen_x, game.seen_y, label="Seen penguins", size=110, opacity=1))
    drawn = f", with {count(len(lines), 'line')} drawn by the room" * bool(lines)
    return Chart(layers, X, Y, f"Penguins' weight against flipper length{drawn}.", HEIGHT)
