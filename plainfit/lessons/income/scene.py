"""What one part shows at one setting. Scenes are cached and shared, so nothing may change one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from plainfit.kit.chart import Chart
from plainfit.kit.text import Figure


@dataclass(frozen=True)
class Scene:
    charts: Sequence[Chart]
    figures: Sequence[Figure]
    lead: str
    rest: str
    facts: Mapping[str, str]
    caution: str = ""
