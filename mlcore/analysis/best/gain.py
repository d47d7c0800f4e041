"""What the search would gain over a plain model, said before anyone asks for it."""

from dataclasses import dataclass, replace

from mlcore.analysis.base import Analysis
from mlcore.analysis.best.amount import BestAmount
from mlcore.analysis.best.found import Found
from mlcore.analysis.regression import Regression
from mlcore.analysis.run import run, settle
from mlcore.analysis.yes_or_no import YesOrNo
from mlcore.checks.findings import Remedy
from mlcore.errors import InputError
from mlcore.models.best.personal import UNLAWFUL, is_personal
from mlcore.models.request import Request, searching_among
from mlcore.stats import evidence
from mlcore.table import Table
from mlcore.words import listing, percent, quoted

_ROWS = 5_000
_WORTH_SAYING = 0.03  # of the error
_SMALL_NUMBERS = "no one two three four five six seven eight nine".split()  # noqa: SIM905


@dataclass(frozen=True)
class Gain:
    sentence: str
    caution: str  # about the columns that it would use
    worthwhile: bool


def preview(table: Table, request: Request) -> Analysis | None:
    """The search, on a sample if the table is large. None if it would be refused."""
    sample = table if len(table) <= _ROWS else table.take(evidence.spaced(len(table), _ROWS))
    try:
        return run(sample, request).predictor
    except InputError:
        return None


def gain(plain: Analysis, best: Analysis) -> Gain:
    used = list(best.importance if isinstance(best, Found) else best.request.x)
    personal = [name for name in used if is_personal(best.table.by_name[name])]
    caution = f"It would use {listing(map(quoted, personal), most=4)}. {UNLAWFUL}"
    caution *= bool(personal)
    scoring = [(len(each.table), each.request.shuffle, each.request.folds) for each in (plain, best)]
    about = "about " * (scoring[0] != scoring[1])
    if isinstance(plain, YesOrNo) and isinstance(best, YesOrNo):
        errors, (before, after) = (plain.brier, best.brier), (percent(each.auc) for each in (plain, best))
        change = f"tell the two apart {about}{after} of the time, up from {before}" * (best.auc > plain.auc)
    elif isinstance(plain, Regression) and isinstance(best, Regression | BestAmount):
        errors = plain.unseen.miss, best.unseen.miss
        before, after = map(plain.cases.outcome.unit.apart, errors)
        change = f"cut the typical miss from {before} to {about}{after}"
    else:
        return Gain("", caution, False)
    if not used:
        sampled = ", in a sample of the rows," * (len(best.table) < len(plain.table))
        return Gain(f"A search of every column{sampled} finds no pattern.", "", False)
    luck = max(_WORTH_SAYING, 0.7 * len(best.cases) ** -0.5)
    if not change or before == after or errors[1] > (1 - luck) * errors[0]:
        return Gain("Other columns and bends would gain little.", caution, False)
    more = len(set(used) - set(plain.request.x))
    if more:
        how_many = _SMALL_NUMBERS[more] if more < len(_SMALL_NUMBERS) else more
        kept = set(plain.request.x) & set(used)
        means = f"Using {how_many} {'more' if kept else 'other'} column{'s' * (more > 1)}"
    else:
        means = (
            "Allowing for the season" if set(best.request.season) - set(plain.request.season) else "Reshaping the line"
        )
    return Gain(f"{means} would {change}.", caution, True)


def searching(table: Table, request: Request) -> Remedy:
    """From any choices to a search of every column."""
    return Remedy("Find the best line", searching_among(settle(table, replace(request, best=True, x=())).x))
