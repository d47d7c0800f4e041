"""The order that labels have by their meaning, such as Disagree to Agree, or Monday to Sunday."""

import re
from collections.abc import Collection, Sequence

from mlcore.table import loosely

_SEQUENCES = (
    "monday|mon tuesday|tues? wednesday|wed thursday|thu(rs?)? friday|fri saturday|sat sunday|sun",
    "jan(uary)? feb(ruary)? mar(ch)? apr(il)? may june? july? aug(ust)? sep(t|tember)? oct(ober)? nov(ember)? "
    "dec(ember)?",
    "spring summer autumn|fall winter",
    "morning afternoon evening night",
    "first second third fourth fifth sixth",
    "xxs xs s m l xl xxl",
    "never rarely|seldom occasionally sometimes often|frequently usually always",
    "never yearly|annually quarterly monthly weekly daily",
    "terrible|awful very.(bad|poor) bad poor below.average fair|ok(ay)? average|satisfactory above.average good "
    "very.good great|premium excellent|ideal outstanding",
    "not.at.all a.little|slightly somewhat moderately quite(.a.bit)? very|a.lot extremely",
    "none mild|minor moderate major|serious severe critical",
    "trainee|intern junior associate mid senior partner",
    "primary secondary|high.school some.college bachelor.?s? master.?s? doctorate|ph.?d",
)
_STEPS = [re.compile("|".join(f"(?P<s{at}>{step})" for at, step in enumerate(each.split()))) for each in _SEQUENCES]
# Scales with two ends. Each end may be strengthened or softened, and "not" turns one into the other.
_HIGH = (
    r"agree|satisfied|likely|important|happy|approve|useful|helpful|confident|high(er)?|upper|large(r)?|big|good|"
    r"better|more|positive|support|favou?r|easy|long"
)
_LOW = rf"(dis|un|not )({_HIGH})|low(er)?|small(er)?|poor|bad|worse|less|negative|oppose|difficult|short"
_MIDDLE = re.compile(r"neutral|neither\b.*|undecided|unsure|not sure|medium|mid(dle)?|moderate|average|fair|(.* )?same")
_STRENGTHS = {"extremely": 4, "completely": 4, "totally": 4, "not at all": 4, "strongly": 3, "very": 3, "much": 3}
_STRENGTHS |= {"extra": 3, "somewhat": 1, "slightly": 1, "fairly": 1, "tend to": 1, "mostly": 1, "moderately": 1}
_END = re.compile(rf"(?:({'|'.join(_STRENGTHS)}) )?(?:(?P<low>{_LOW})|{_HIGH})(?: ({'|'.join(_STRENGTHS)}))?")
_NO_ANSWER = re.compile(r"(do ?n.?t|do not) know|no (opinion|answer)|not applicable|prefer not to say|other|unknown")
_FIGURE = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?)(k\b)?")
_UNDER = re.compile(r"<|≤|under|below|less than|up to|fewer than")


def in_order(keys: Collection[str], declared: Sequence[str] = ()) -> list[str]:
    """Labels, as `loosely` gives them, as `declared`, or along a scale they all belong to, or as in an index."""
    plain = sorted(keys, key=_natural)
    if declared:
        given = {loosely(label): place for place, label in enumerate(declared)}
        return sorted(plain, key=lambda key: given.get(key, len(given)))
    return _along_a_scale(plain) or plain


def has_order(labels: Sequence[str]) -> bool:
    """Whether a column's labels stand in an order that means something, and so should be shown in it."""
    keys = [loosely(label) for label in labels]
    return keys != sorted(keys) or all(_FIGURE.match(key) for key in keys) or _along_a_scale(keys) is not None


def _along_a_scale(plain: list[str]) -> list[str] | None:
    answers = {key: re.sub(r"[_\s-]+", " ", key) for key in plain if not _NO_ANSWER.fullmatch(key)}
    scales = [[_on_two_ended_scale(answer) for answer in answers.values()]]
    for steps in _STEPS:
        if len(answers) <= len(steps.groupindex) and all(found := [steps.fullmatch(each) for each in answers.values()]):
            scales.append([int(str(each.lastgroup)[1:]) for each in found if each])
    for scale in scales:
        places = {key: place for key, place in zip(answers, scale, strict=False) if place is not None}
        if len(places) == len(answers) > 1:
            return sorted(plain, key=lambda key: places.get(key, float("inf")))
    return None


def _on_two_ended_scale(answer: str) -> float | None:
    if _MIDDLE.fullmatch(answer):
        return 0
    if not (end := _END.fullmatch(answer)):
        return None
    strength = _STRENGTHS.get(end[1] or end[end.re.groups], 2)
    return -strength if end["low"] or end[1] == "not at all" else strength


def _natural(key: str) -> tuple[object, ...]:
    """ "Grade 2" comes before "Grade 10", and "under 18" before "18 to 24" and "over 65"."""
    figure = _FIGURE.search(key)
    if not figure:
        return (key, 0.0, False, key)
    before = re.sub(rf"{_UNDER.pattern}|>|≥|over|above|more than|[\W_]", "", key[: figure.start()])
    size = float(figure[1].replace(",", "")) * (1000 if figure[2] else 1)
    return (before, size, not _UNDER.match(key), key)
