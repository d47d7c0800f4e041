"""Learning by elimination: every rule that fits the first case stands until another case contradicts it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mlcore.words import dollars, percent


@dataclass(frozen=True)
class Case:
    """A landlord's claim for a broken lease: what was owed, one year's rent, and what the court allowed."""

    owed: int
    rent: int
    allowed: int


@dataclass(frozen=True)
class Trial:
    """What one rule says of each case, up to and including the first that it gets wrong."""

    rule: str
    answers: tuple[int, ...]
    standing: bool


def decide(owed: int, rent: int) -> Case:
    """The simplified court: 15% of what is owed, but no less than one year's rent and no more than three."""
    cap = min(max(rent, round(0.15 * owed)), 3 * rent)
    return Case(owed, rent, min(owed, cap))


# After the first, each case is chosen to contradict rules that fitted all those before it.
CASES = (decide(100_000, 70_000), decide(200_000, 70_000), decide(150_000, 90_000), decide(40_000, 60_000))


def eliminate(cases: Sequence[Case]) -> list[Trial]:
    return [_try(name, rule, cases) for name, rule in _candidates(cases[0]).items()]


def _candidates(first: Case) -> dict[str, Callable[[Case], int]]:
    amount, share, cut = first.allowed, first.allowed / first.owed, first.owed - first.allowed
    return {
        f"Always {dollars(amount)}": lambda case: amount,
        f"{percent(share)} of what is owed": lambda case: round(share * case.owed),
        f"Capped at {dollars(amount)}": lambda case: min(case.owed, amount),
        f"What is owed, less {dollars(cut)}": lambda case: max(case.owed - cut, 0),
        "Always one year’s rent": lambda case: case.rent,
        "Capped at one year’s rent": lambda case: min(case.owed, case.rent),
    }


def _try(name: str, rule: Callable[[Case], int], cases: Sequence[Case]) -> Trial:
    answers = []
    for case in cases:
        answers.append(rule(case))
        if answers[-1] != case.allowed:
            return Trial(name, tuple(answers), standing=False)
    return Trial(name, tuple(answers), standing=True)
