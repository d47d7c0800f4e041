"""R² taken apart: the deviations from the mean, a curve's residuals, and its spread in small samples."""

from dataclasses import dataclass

import numpy as np

from mlcore.stats.scoring import r_squared
from mlcore.teaching.examples import Examples
from mlcore.teaching.polynomial import Polynomial, fit_polynomial


@dataclass(frozen=True)
class GoodnessOfFit:
    """How a curve does on some cases, against always guessing the average of those same cases."""

    average: float
    r2: float
    varies: bool  # if the outcomes are all equal there is nothing to explain, and `r2` means nothing

    @classmethod
    def of(cls, curve: Polynomial, cases: Examples) -> "GoodnessOfFit":
        return cls(float(cases.y.mean()), r_squared(cases.y, curve(cases.x)), bool(np.ptp(cases.y) > 0))

    @property
    def unexplained(self) -> float:
        """The residual sum of squares as a share of the total."""
        return 1 - self.r2


@dataclass(frozen=True)
class Study:
    """One small sample, and the curve it leads to."""

    sample: Examples
    curve: Polynomial
    seen: GoodnessOfFit
    unseen: GoodnessOfFit  # on all the cases that were not drawn


def repeat_study(cases: Examples, size: int, *, times: int, degree: int = 1, seed: int = 0) -> list[Study]:
    """Fit `times` independent samples of `size`, which must be fewer than all the cases."""
    rng, studies = np.random.default_rng(seed), []
    for _ in range(times):
        drawn = np.zeros(len(cases), dtype=bool)
        drawn[rng.choice(len(cases), size, replace=False)] = True
        sample = cases[drawn]
        curve = fit_polynomial(sample, degree)
        studies.append(Study(sample, curve, GoodnessOfFit.of(curve, sample), GoodnessOfFit.of(curve, cases[~drawn])))
    return studies
