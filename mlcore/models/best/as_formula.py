"""The readable model as a sum that a spreadsheet can work out."""

from collections.abc import Sequence

import numpy as np

from mlcore.arrays import Ints
from mlcore.models.best.additive import Additive, Feature, Given, Shape
from mlcore.models.best.axes import Axis, Stops
from mlcore.models.best.scales import Amounts
from mlcore.models.formula import Along, Among, Formula, Lookup


def as_formula(additive: Additive, shapes: Sequence[Shape], inputs: Sequence[str], seen: Given) -> Formula:
    """Every label in `seen` is listed, so that a rare one is not taken for a new one."""
    axes = {
        feature: _listed(feature, axis, inputs.index(feature.source.name), seen)
        for shape in shapes
        for feature, axis in zip(shape.features, shape.axes, strict=True)
    }
    parts = [
        Lookup(
            shape.name,
            tuple(axes[each][0] for each in shape.features),
            shape.heights[np.ix_(*(axes[each][1] for each in shape.features))],
        )
        for shape in shapes
    ]
    scale = additive.scale
    if not isinstance(scale, Amounts):
        return Formula(additive.level, parts, "log-odds", takes_blanks=True, start_name="typical case")
    return Formula(
        additive.level,
        parts,
        "plain" if scale.shift is None else "logarithm",
        scale.shift or 0.0,
        (scale.floor, scale.ceiling),
        held_within=True,
        takes_blanks=True,
        start_name="typical case",
    )


def _listed(feature: Feature, axis: Axis, place: int, seen: Given) -> tuple[Along | Among, Ints]:
    """The formula's axis, and the place on the model's axis that each of its own places stands for."""
    if isinstance(axis, Stops):
        return Along(place, axis.stops, axis.shift), np.arange(axis.places)
    labels, values = feature.column.labels, feature.read(seen)
    codes = np.arange(len(labels)) if feature.cycle else np.unique(values[np.isfinite(values)]).astype(np.intp)
    places = axis.locate(np.append(codes, [-1, np.nan])).low
    return Among(place, [labels[code] for code in codes], feature.cycle), places
