"""The numbers behind a result's pictures. A series says what it is; whoever draws it chooses the look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from mlcore.arrays import Floats, Ints
from mlcore.reading.order import has_order
from mlcore.table import Column

MOST_DOTS = 1_500
Role = Literal[
    "rows",
    "bars",
    "levels",
    "falls",
    "wrong",
    "scores",
    "case",
    "model",
    "beyond",
    "reference",
    "overall",
    "range",
    "case range",
    "shares",
    "share range",
]


@dataclass(frozen=True, eq=False)
class Series:
    role: Role
    x: Floats
    y: Floats
    label: str = ""
    y2: Floats | None = None  # the top of a range
    cases: Ints | None = None  # the position among the cases that each dot stands for
    group: int | None = None  # up to five groups have a look of their own, and the rest share the sixth


@dataclass(frozen=True, eq=False)
class Plot:
    """`x` and `y` give the axes their names, units and kinds. A category for `y` gives each label drawn a row."""

    x: Column
    y: Column
    series: Sequence[Series]
    alt: str
    log_x: bool = False
    log_y: bool = False
    whole_x: bool = False
    x_domain: tuple[float, float] | None = field(default=None, kw_only=True)
    y_domain: tuple[float, float] | None = None
    height: int = 300


def commonest(column: Column) -> dict[int, str]:
    counts = np.bincount(column.values[column.known].astype(int))
    codes = np.argsort(-counts, kind="stable")[:5].tolist()
    return {
        code: column.labels[code] for code in (sorted(codes) if has_order(column.labels) else codes) if counts[code]
    }


def by_group(x: Column, y: Column, shown: Ints, groups: Column, labels: Mapping[int, str]) -> list[Series]:
    """The cases `shown`, as a series for each group that `labels` names and one for the rest."""
    codes = groups.values[shown]
    members = [(label, shown[codes == code]) for code, label in labels.items()]
    members.append(("Others ", shown[~np.isin(codes, list(labels))]))
    return [
        Series("rows", x.values[cases], y.values[cases], label, cases=cases, group=place)
        for place, (label, cases) in enumerate(members)
        if len(cases)
    ]
