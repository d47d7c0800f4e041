"""A first guess at what someone wants to predict, from the columns' names, kinds and places."""

import re

import numpy as np

from mlcore.models.calendar import tells_time
from mlcore.models.event import has_two_answers
from mlcore.reading.spellings import is_currency
from mlcore.reading.units import words_in
from mlcore.stats import evidence
from mlcore.table import Column, Table


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b({pattern.replace(' ', '|')})s?\b")


_DECLARED = re.compile(r"(.* )?(outcome|target|result|response|label|verdict|decision)( \w+)?|y|choice")
# What a name says, strongest first. Of these only the first match counts.
_AMOUNTS = (
    (4.0, _words("fee billed price salary l?wage earnings pay charge honoraires gebühr honorar preis prix precio")),
    (3.5, _words("cost sale revenue profit award damages settlement compensation rent bonus tip expenditure spend")),
    (2.5, _words("amount total value score gpa yield spending expense satisfaction loss payout turnover betrag")),
    (1.5, _words("rating demand volume count visit death accident incident crime output consumption")),
    (1.0, _words("income time duration hour weight")),
)
_EVENTS = _words(
    r"won win lost hired? default\w* churn\w* attrition surviv\w* died dead death approv\w* den(y|ied) accept\w* "
    r"admit\w* reject\w* grant(ed)? settled convict\w* guilty (re)?arrest\w* re?cid\w* reoffend\w* promoted fraud\w* "
    r"spam pass(ed)? fail\w* success\w* purchased? bought renew\w* cancel\w* left quit vote[ds]? choice switch\w* "
    r"late upheld appealed released? status class diagnosis disease"
)
_PART_OR_START = _words(
    "filing court start starting initial previous prior last lag base list asking estimated? quoted? budget(ed)? "
    "claim(ed)? hourly unit per shipping min max avg mean log ln sq"
)
_KNOWN_BEFOREHAND = _words(
    r"age sex gender male female race\w* ethnic\w* black white hisp\w* minority married marital region state country "
    r"city office department group treat\w* trt educ\w* exper\w* tenure year month week w?day weekday season quarter t "
    r"lat(itude)? lon(g|gitude)? x size height"
)
_REACHES_SOMEONE = re.compile(r"phone|\b(tel|fax|mobile|ssn|iban)\b|zip|post(al)? ?code|(?<!pa)id$|code$|num$|\bid")
_ROWS_COMPARED = 2_000
_FINALISTS = 6
_MOST_COMPARED = 30


def likeliest_outcome(table: Table, candidates: list[Column]) -> Column:
    """Of equally likely columns, the last."""
    plausible = [each for each in candidates if not (_REACHES_SOMEONE.search(each.name.lower()) or tells_time(each))]
    names = {words_in(name) for name in table.by_name}
    merits = {each: _merit(each, names) for each in candidates}
    for each in plausible:
        merits[each] += 6
    if plausible:  # people put the outcome at one end, and of a pair it is the second
        merits[plausible[0]] += 1.0 if len(plausible) > 2 else -2.0
        merits[plausible[-1]] += 1.1 if len(plausible) > 1 else 2.0
    finalists = sorted(candidates, key=merits.__getitem__)[::-1][:_FINALISTS]
    rows = evidence.spaced(len(table), _ROWS_COMPARED)
    return max(finalists, key=lambda each: merits[each] + _foreseeable(each, candidates[:_MOST_COMPARED], rows))


def _merit(column: Column, names: set[str]) -> float:
    words, two = words_in(column.name), has_two_answers(column)
    merit = -4.0 * (2 * column.known.sum() < len(column.values))
    merit -= 4.0 * (column.name.endswith(" (2)") and words[:-2] in names)  # a heading used twice
    if _DECLARED.fullmatch(words) and not (words == "y" and "z" in names):
        return merit + 7
    if two and _EVENTS.search(words):
        return merit + 5.5
    if _EVENTS.search(words):
        merit += 1.5
    if column.kind == "number" and not two:
        named = next((worth for worth, pattern in _AMOUNTS if pattern.search(words)), 0.0)
        merit += 1 + max(named, 2.0 * is_currency(str(column.unit))) + 0.5 * bool(named and "total" in words)
        merit -= 1.5 * bool(_PART_OR_START.search(words)) + 2 * (words[0:1] == "l" and words[1:] in names)
        if named > 2:
            return merit
    else:
        merit += 1.0 if two and column.kind == "category" else 0.5 if two or len(column.labels) <= 3 else -0.5
    return merit - 2.5 * bool(_KNOWN_BEFOREHAND.search(words) or words in ("y", "z", "time"))


def _foreseeable(column: Column, others: list[Column], rows: np.ndarray) -> float:
    """Up to 1, for a column that goes with another. One that is set by design, or is noise, goes with none."""
    best, y = 0.0, column.values[rows]
    for other in others:
        both = np.isfinite(y) & other.known[rows]
        if other is not column and both.sum() > 2 and max(len(other.labels), len(column.labels)) <= 12:
            link = evidence.link(other.values[rows][both], other.kind == "category", y[both], column.kind == "category")
            best = max(best, link)
    return min(1.0, 10 * best)
