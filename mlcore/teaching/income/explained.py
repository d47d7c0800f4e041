"""R² taken apart: the misses around the average, the misses around a curve, and its luck in small samples."""

from dataclasses import dataclass

import numpy as np

from mlcore.stats.scoring import r_squared
from mlcore.teaching.income.samples import Curve, Sample


@dataclass(frozen=True)
class Explained:
    """How a curve does on some cases, against always guessing the average of those same cases."""

    average: float
    r2: float
    varies: bool  # if the outcomes are all equal there is nothing to explain, and `r2` means nothing

    @classmethod
    def of(cls, curve: Curve, cases: Sample) -> "Explained":
        return cls(float(cases.y.mean()), r_squared(cases.y, curve(cases.x)), bool(np.ptp(cases.y) > 0))

    @property
    def left(self) -> float:
        """The curve's squared misses as a share of the average's."""
        return 1 - self.r2


@dataclass(frozen=True)
class Study:
    """One small sample, and the curve it leads to."""

    sample: Sample
    curve: Curve
    seen: Explained
    unseen: Explained  # on all the cases that were not drawn


def repeat_study(cases: Sample, size: int, *, times: int, degree: int = 1, seed: int = 0) -> list[Study]:
    """Fit `times` independent samples of `size`, which must be fewer than all the cases."""
    chance, studies = np.random.default_rng(seed), []
    for _ in range(times):
        drawn = np.zeros(len(cases), dtype=bool)
        drawn[chance.choice(len(cases), size, replace=False)] = True
        sample = cases[drawn]
        curve = sample.curve(degree)
        studies.append(Study(sample, curve, Explained.of(curve, sample), Explained.of(curve, cases[~drawn])))
    return studies
