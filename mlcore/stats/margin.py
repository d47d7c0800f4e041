"""A figure with its 95% margin."""

from dataclasses import dataclass
from math import nan


@dataclass(frozen=True)
class Margin:
    estimate: float
    low: float
    high: float
    standard_error: float = nan
    p_value: float = nan  # two-sided, against a true value of zero

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    def to_dict(self) -> dict[str, float]:
        return {"estimate": self.estimate, "low": self.low, "high": self.high}
