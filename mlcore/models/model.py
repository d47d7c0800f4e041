"""What every model offers, whatever it predicts and however it learns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from mlcore.arrays import Floats
from mlcore.models.cases import Cases
from mlcore.models.design import Term


@dataclass(frozen=True, eq=False)
class Scored:
    """Cases, and a prediction for each that was made without seeing it: by a model of ours, or by someone else's.

    A prediction is an amount in the outcome's units, the chance of the event, or a position in the outcome's labels.
    """

    cases: Cases
    predicted: Floats

    @property
    def actual(self) -> Floats:
        return self.cases.outcome.values


class Model(Protocol):
    """Making one from its cases fits it."""

    cases: Cases

    def predict(self, values: Sequence[Floats]) -> Floats:
        """From one array for each input. See `Scored` for what a prediction is."""

    @property
    def held_out(self) -> Scored:
        """Each fold predicted from the others. In a large file one fold is test enough."""

    @property
    def terms(self) -> Sequence[Term]:
        """The learned numbers, in the user's units. A model may have none."""
