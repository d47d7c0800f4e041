"""Whether a new case is like the ones that the search saw."""

from collections.abc import Sequence

import numpy as np

from mlcore.arrays import Floats, Mask
from mlcore.models.best.model import Best
from mlcore.models.familiar import Familiar
from mlcore.words import quoted


class FamiliarToSearch(Familiar):
    """Among many columns nearly every mix of labels is new, so only those of a pair must have been seen together."""

    def __init__(self, model: Best) -> None:
        pairs = ([each.source.name for each in shape.features] for shape in model.additive.shapes)
        super().__init__(model.cases, label_sets=[each for each in pairs if len(each) > 1])
        given = model.given(slice(None))
        self._never_blank = {name: bool(np.isfinite(given[name]).all()) for name in model.cases.request.x}

    def flags(self, values: Sequence[Floats]) -> dict[str, Mask]:
        blanks = {
            f"{quoted(name)} was never blank": np.isnan(new)
            for (name, never), new in zip(self._never_blank.items(), values, strict=True)
            if never and np.isnan(new).any()
        }
        return super().flags(values) | blanks
