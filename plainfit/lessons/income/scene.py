"""What one part shows at one setting. Scenes are cached and shared, so nothing may change one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mlcore.words import dollars, fixed
from plainfit.kit.chart import Chart
from plainfit.kit.text import Figure

UNKNOWN = "not known"


@dataclass(frozen=True)
class Scene:
    charts: Sequence[Chart]
    figures: Sequence[Figure]
    lead: str
    rest: str
    facts: Mapping[str, str]
    caution: str = ""


def money(amount: float) -> str:
    """Three digits and no cents, so that rounding dust is $0. Rounding twice could change the last digit."""
    return dollars(amount if abs(amount) >= 100 else round(amount))


def exact(amount: float) -> str:
    return dollars(round(amount), whole=True)


def score(r2: float) -> str:
    return fixed(r2) if r2 > -10 else "below −10"


def leaning(amount: float) -> str:
    return f"{money(abs(amount))} too {'high' if amount > 0 else 'low'}" if round(amount) else "right"
