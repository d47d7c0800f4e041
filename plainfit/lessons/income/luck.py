"""The same study done again and again on small samples, to be played one sample at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlcore.teaching.income.explained import Explained, Study, repeat_study
from plainfit.kit import chart, palette
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.playback import Reading, moving, trail
from plainfit.lessons.income import people
from plainfit.lessons.income.wording import card_score, score, shape

TIMES = 30
NAMES = [f"Sample {place} of {TIMES}" for place in range(1, TIMES + 1)]
_MOST_DRAWN = 50
_FLOOR = -0.5
NOTE = f"Scores below {score(_FLOOR)} are drawn at {score(_FLOOR)}."


@dataclass(frozen=True)
class Luck:
    charts: Sequence[Chart]
    readings: Sequence[Reading]
    lead: str
    rest: str
    facts: Mapping[str, str]


@lru_cache(maxsize=32)
def scene(few: int, degree: int, shuffle: int) -> Luck:
    everyone = people.everyone()
    studies = repeat_study(everyone, few, times=TIMES, degree=degree, seed=shuffle)
    whole = Explained.of(everyone.curve(degree), everyone).r2
    scores = [study.seen.r2 for study in studies if study.seen.varies]
    failures = sum(study.unseen.r2 < 0 for study in studies)
    facts = {"few": f"{few:,}", "r2_lowest": score(min(scores)), "r2_highest": score(max(scores))}
    lead = f"With samples of {few:,}, luck alone moves R² from {facts['r2_lowest']} to {facts['r2_highest']}."
    how_many = "all" if failures == TIMES else failures or "none"
    rest = (
        f"For all {len(everyone):,} it is {score(whole)}. On the people they never saw, "
        f"{how_many} of the {TIMES} {shape(degree)}s did worse than the plain average."
    )
    readings = [
        Reading("R² in training", [card_score(study.seen) for study in studies]),
        Reading("R² on the rest", [card_score(study.unseen) for study in studies]),
    ]
    return Luck([_lines(studies, degree), _scores(studies, whole, lead)], readings, lead, rest, facts)


def _lines(studies: Sequence[Study], degree: int) -> Chart:
    x = people.SPAN[[0, -1]] if degree == 1 else people.SPAN
    curves = np.array([people.trace(study.curve, x) for study in studies])
    shown = [people.drawn(study.sample, "real", _MOST_DRAWN) for study in studies]
    # A NaN after each curve lifts the pen, so one layer holds them all.
    earlier = np.pad(curves, ((0, 0), (0, 1)), constant_values=np.nan)
    ghosts = chart.line(
        np.tile([*x, x[-1]], TIMES), earlier.ravel(), label="Other samples", colour=palette.MUTED, width=0.6
    )
    label = people.dots_label(shown[0], studies[0].sample, "real")
    layers = [
        trail(ghosts, np.repeat(np.arange(TIMES), earlier.shape[1])),
        moving(chart.dots([each.x for each in shown], [each.y for each in shown], label=label), glide=False),
        moving(chart.line(x, curves, label=f"Their {shape(degree)}"), glide=False),
    ]
    alt = f"The {shape(degree)}s fitted to {TIMES} different samples of the same survey."
    return Chart(layers, people.height_axis(), people.full_income_axis(), alt, 260)


def _scores(studies: Sequence[Study], whole: float, alt: str) -> Chart:
    places = np.arange(1, TIMES + 1)
    seen = [study.seen.r2 if study.seen.varies else np.nan for study in studies]
    unseen = np.maximum([study.unseen.r2 for study in studies], _FLOOR)
    layers = [
        chart.rules(y=[whole], label="Everyone", colour=palette.INK, dashed=True),
        trail(chart.dots(places, seen, label="Training")),
        trail(chart.dots(places, unseen, label="The rest", colour=palette.UNSEEN, shape="diamond")),
    ]
    scores = Axis("R²", domain=(_FLOOR - 0.05, 1.05))
    return Chart(layers, Axis("Sample", domain=(0, TIMES + 1), whole=True), scores, alt, 260)
