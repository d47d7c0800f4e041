"""Do the inputs repeat each other?"""

import numpy as np

from mlcore.checks.findings import CannotRun, CannotTell, Finding, Remedy
from mlcore.checks.pictures import Bars
from mlcore.checks.strength import another_input
from mlcore.models.cases import Cases
from mlcore.models.line import Line
from mlcore.stats import evidence
from mlcore.words import PER_CENT, listing, number, percent, quoted

_OVERLAP = 0.875  # a variance inflation factor of 8
_SOME_OVERLAP = 0.8  # and of 5


def without(cases: Cases, name: str) -> Remedy | None:
    rest = tuple(each for each in cases.request.x if each != name)
    if rest:
        return Remedy(f"Remove {quoted(name)}", {"x": rest})
    return another_input(cases, "Use")


def overlaps_of(line: Line) -> list[float]:
    """For each input, the largest share of it that the other inputs can account for."""
    matrix = line.matrix[:, : line.design.input_slices[-1].stop]
    centred = matrix - matrix.mean(axis=0)
    for span in line.design.input_slices:  # each input's own columns are made orthonormal
        values, vectors = np.linalg.eigh(centred[:, span].T @ centred[:, span])
        centred[:, span] = centred[:, span] @ (
            vectors / np.sqrt(np.where(values > 1e-13 * values.sum(), values, np.inf))
        )
    gram = centred.T @ centred
    np.fill_diagonal(gram, 1 + 1e-10)
    inverse = np.linalg.inv(gram)
    return [float(1 - 1 / np.linalg.eigvalsh(inverse[span, span]).max(initial=1)) for span in line.design.input_slices]


def collinear(line: Line) -> Finding | None:
    names = line.request.x
    if len(names) < 2:
        raise CannotRun("only one input")
    overlaps = dict(zip(names, overlaps_of(line), strict=True))
    marked = [name for name, share in overlaps.items() if share >= _OVERLAP]
    # With few rows for the inputs, some overlap is luck.
    if not marked or evidence.f_test_p(max(overlaps.values()), line.design.width - 1, line.fit.df_residual) > 1e-4:
        if max(overlaps.values()) >= _SOME_OVERLAP:
            raise CannotTell(f"the others come close to giving {quoted(max(overlaps, key=overlaps.__getitem__))}")
        return None
    worst = marked[-1]
    share, others = overlaps[worst], listing((quoted(name) for name in marked if name != worst), most=3)
    blur = (
        "cannot be told from theirs at all"
        if share > 1 - 1e-8
        else f"is about {number((1 - share) ** -0.5, 2)} times less certain than it would be"
    )
    return Finding(
        "collinear",
        f"The other inputs already hold {percent(round(share, 8))} of the variation in {quoted(worst)}.",
        f"Predictions are unharmed, but its weight {blur}." + f" Much the same goes for {others}." * bool(others),
        "Do not read such weights one at a time, or keep only one of the inputs that overlap.",
        Bars("Shared with other inputs", {name: 100 * each for name, each in overlaps.items()}, marked, PER_CENT),
        without(line.cases, worst),
    )
