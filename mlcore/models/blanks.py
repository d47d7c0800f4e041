"""When blanks in a few columns cost most of the rows, that is the cause to name, whatever goes wrong next."""

from collections.abc import Sequence

import numpy as np

from mlcore.models.cases import Cases
from mlcore.table import Column
from mlcore.words import count, listing, quoted


def costly_blanks(inputs: Sequence[Column], outcome: Column) -> list[Column]:
    """The fewest inputs to do without for half of the rows with an outcome to be usable, the emptiest first."""
    usable, kept = outcome.known.copy(), 0
    fullest = sorted(inputs, key=lambda column: -np.count_nonzero(column.known & outcome.known))
    for column in fullest:
        usable &= column.known
        if 2 * usable.sum() < outcome.known.sum():
            break
        kept += 1
    return fullest[kept:][::-1]


def inputs_note(cases: Cases) -> str:
    """Which inputs were set aside, and which cost most of the rows."""
    names, table = cases.constant_inputs, cases.table
    set_aside = (
        f"{listing(map(quoted, names), most=6)} {'is' if len(names) == 1 else 'are'} the same in every usable row, "
        f"or empty, so {'it was' if len(names) == 1 else 'they were'} set aside."
    )
    lost = 2 * len(cases) < len(table) and len(cases.inputs) > 1
    cause = cut_by_blanks([*map(table.column, cases.request.x)], table.column(cases.request.y)) if lost else ""
    return f"{cause} {set_aside * bool(names)}".strip()


def cut_by_blanks(inputs: Sequence[Column], outcome: Column) -> str:
    """A sentence or two, or none if the blanks are not to blame."""
    inputs = [column for column in inputs if column.varies]
    if not (costly := costly_blanks(inputs, outcome)):
        return ""
    left = int(np.all([column.known for column in (*inputs, outcome)], axis=0).sum())
    names = listing((quoted(column.name) for column in costly), most=6)
    return (
        f"Blanks in {names} cut {count(int(outcome.known.sum()), 'row')} to {left:,}. "
        f"Leave {'that column' if len(costly) == 1 else 'those columns'} out, or fill in the blanks."
    )
