"""Induce a rule from a number series by trying families of rules, in exact arithmetic."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from mlcore.errors import InputError
from mlcore.reading.typed import read_number
from mlcore.words import MINUS, listing, number

Terms = Sequence[Fraction]

FEWEST, MOST, AHEAD = 3, 30, 3
_DIGITS = 12
_LARGEST_PRIME_TRIED = 100_000


@dataclass(frozen=True)
class Rule:
    """`checks` counts the terms it gets right beyond those needed to set it up. With none, it could not have failed."""

    words: str
    upcoming: tuple[Fraction, ...]
    checks: int


@dataclass(frozen=True)
class Induction:
    """`best` is the rule with most checks, if any has one. `rivals` fit as well, and carry on differently."""

    terms: tuple[Fraction, ...]
    best: Rule | None
    rivals: tuple[Rule, ...]


@dataclass(frozen=True)
class _Candidate:
    words: str
    needs: int  # how many terms it takes to set the rule up
    step: Callable[[Terms], Fraction]  # the next term, given all those before


def parse(text: str) -> tuple[Fraction, ...]:
    """Spaces or semicolons separate the numbers. Commas do too, where they cannot be part of a number."""
    spelled = re.sub(r"\.{3,}|[…?]", " ", text.replace(MINUS, "-")).strip(" ,;")
    spaced = [chunk for chunk in re.split(r"\s*;\s*|,?\s+,?", spelled) if chunk]
    if len(spaced) < FEWEST and any(re.search(r"[0-9],0[0-9]{2}", chunk) for chunk in spaced):
        raise InputError("It is not clear which commas separate the numbers. Put spaces between, as in 1,000 2,000.")
    pieces = spaced if len(spaced) >= FEWEST else " ".join(spaced).replace(",", " ").split()
    if 1 < len(spaced) < len(pieces) and all(chunk.count(",") == 1 for chunk in spaced):
        pieces = spaced  # "1,5 2,5" is two numbers, and too few
    terms = tuple(map(_term, pieces))
    if not FEWEST <= len(terms) <= MOST:
        raise InputError(f"Type from {FEWEST} to {MOST} numbers with spaces between, such as 2 4 6 8.")
    return terms


def _term(piece: str) -> Fraction:
    too_long = InputError(f"“{piece[:_DIGITS]}…” is too long. Keep each number to {_DIGITS} digits.")
    if sum(character.isdigit() for character in piece) > _DIGITS:
        raise too_long
    value = read_number(piece)
    if value and not 10**-_DIGITS <= abs(value) < 10**_DIGITS:
        raise too_long
    # The shortest decimal that gives the same float is what was typed, unless that was a third or the like.
    decimal = Fraction(repr(value))
    return decimal if 10**_DIGITS % decimal.denominator == 0 else decimal.limit_denominator(10**6)


def write(value: Fraction) -> str:
    """Exact where that is short enough to read."""
    sign, size = MINUS * (value < 0), abs(value)
    if size < 10**15 and 10**6 % size.denominator == 0:
        whole, millionths = divmod(int(size * 10**6), 10**6)
        return f"{sign}{whole:,}.{millionths:06}".rstrip("0").rstrip(".")
    if max(size.numerator, size.denominator) < 10**4:
        return f"{sign}{size}"
    return f"about {number(float(value), 6)}"


def induce(terms: Terms) -> Induction:
    fitting = [rule for candidate in _candidates(terms) if (rule := _tested(candidate, terms))]
    distinct: dict[tuple[Fraction, ...], Rule] = {}
    for rule in sorted(fitting, key=lambda rule: -rule.checks):
        distinct.setdefault(rule.upcoming, rule)
    ranked = tuple(distinct.values())
    if ranked[0].checks:
        return Induction(tuple(terms), ranked[0], ranked[1:])
    return Induction(tuple(terms), None, ranked)


def _tested(candidate: _Candidate, terms: Terms) -> Rule | None:
    checked = range(candidate.needs, len(terms))
    if candidate.needs > len(terms) or any(candidate.step(terms[:place]) != terms[place] for place in checked):
        return None
    extended = list(terms)
    for _ in range(AHEAD):
        extended.append(candidate.step(extended))
    return Rule(candidate.words, tuple(extended[-AHEAD:]), len(checked))


def _candidates(terms: Terms) -> Iterator[_Candidate]:
    """Among rules with equally many checks, the one that comes first here wins."""
    first, second, third = terms[:3]
    yield _Candidate(f"always {write(first)}", 1, lambda past: first)
    yield _Candidate(f"{_add(second - first)} each time", 2, _curve(1))
    if first:
        yield _Candidate(f"multiply by {write(second / first)} each time", 2, lambda past: past[-1] * second / first)
    yield _Candidate("add the last two numbers", 2, lambda past: past[-1] + past[-2])
    yield _Candidate("multiply the last two numbers", 2, lambda past: past[-1] * past[-2])
    if all(0 < term < _LARGEST_PRIME_TRIED for term in terms) and _in_turn(first, second):
        # Small primes are so common that two in a row are no evidence.
        yield _Candidate("take the next prime number", 2, lambda past: _prime_after(int(past[-1])))
    steps = second - first, third - second, 2 * third - 3 * second + first
    yield _Candidate(f"{', then '.join(map(_add, steps))}, and so on", 3, _curve(2))
    yield _Candidate("add the last three numbers", 3, lambda past: past[-1] + past[-2] + past[-3])
    yield from _mixtures(terms)
    for period in range(2, min(len(terms), 8)):
        yield from _cycles(terms, period)
    for degree in range(3, min(len(terms) - 1, 6)):
        yield _Candidate(f"follow a curve that uses powers up to {degree}", degree + 1, _curve(degree))
    yield _Candidate("start again from the beginning", len(terms), _repeat(len(terms)))
    yield _Candidate(f"stay at {write(terms[-1])} from here on", len(terms), _repeat(1))
    yield _Candidate("bend a curve through every number", len(terms), _curve(len(terms) - 1))


def _mixtures(terms: Terms) -> Iterator[_Candidate]:
    a, b, c = terms[:3]
    if a != b:
        times = (c - b) / (b - a)
        extra = b - times * a
        yield _Candidate(f"multiply by {write(times)}, then {_add(extra)}", 3, lambda past: past[-1] * times + extra)
    if a and b:
        start, rise = b / a, c / b - b / a
        factors = ", then ".join(write(start + rise * place) for place in range(3))
        yield _Candidate(
            f"multiply by {factors}, and so on", 3, lambda past: past[-1] * (start + rise * (len(past) - 1))
        )
    if len(terms) > 4:
        d = terms[3]
        yield _Candidate(
            f"weave two series together: {_add(c - a)} in one, {_add(d - b)} in the other",
            4,
            lambda past: 2 * past[-2] - past[-4],
        )
        if determinant := b * b - a * c:
            last, before = (b * c - a * d) / determinant, (b * d - c * c) / determinant
            yield _Candidate(
                f"add {write(last)} times the last number to {write(before)} times the one before",
                4,
                lambda past: last * past[-1] + before * past[-2],
            )


def _cycles(terms: Terms, period: int) -> Iterator[_Candidate]:
    yield _Candidate(f"repeat {listing(map(write, terms[:period]))}", period, _repeat(period))
    if period <= 3 and len(terms) > period + 1:
        steps = ", then ".join(_add(terms[place + 1] - terms[place]) for place in range(period))
        yield _Candidate(f"{steps}, in turn", period + 1, lambda past: past[-1] + past[-period] - past[-period - 1])


def _repeat(period: int) -> Callable[[Terms], Fraction]:
    return lambda past: past[-period]


def _curve(degree: int) -> Callable[[Terms], Fraction]:
    """Carries on the polynomial through the last `degree` + 1 terms, whose next difference is zero."""
    weights = [(-1) ** back * math.comb(degree + 1, back + 1) for back in range(degree + 1)]
    return lambda past: sum((weight * term for weight, term in zip(weights, reversed(past), strict=False)), Fraction())


def _add(amount: Fraction) -> str:
    return f"{'subtract' if amount < 0 else 'add'} {write(abs(amount))}"


def _is_prime(whole: int) -> bool:
    return whole > 1 and all(whole % divisor for divisor in range(2, math.isqrt(whole) + 1))


def _prime_after(whole: int) -> Fraction:
    return Fraction(next(filter(_is_prime, count(whole + 1))))


def _in_turn(first: Fraction, second: Fraction) -> bool:
    """Whether they are a prime and the next."""
    return first == _prime_after(int(first) - 1) and second == _prime_after(int(first))
