"""Running orders from TOML. A mistake is refused with the step it is in and its cause."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache
from typing import Any

from mlcore import InputError
from mlcore.words import listing
from plainfit import ROOT, catalogue
from plainfit.kit.controls import Control
from plainfit.kit.lesson import Lesson
from plainfit.workshop import typed_point
from plainfit.workshop.order import ACTIVITIES, SURVEY, WORDS, Order, Step

READY_MADE = ("30", "60", "120")
OWN = "own"
LARGEST_BYTES = 200_000
MOST_STEPS = 100
MOST_OPTIONS = 5
# What is projected must be short enough to fit the screen.
_LONGEST = {"title": 80, "about": 300, "headline": 100, "question": 200, "answer": 320, "options": 60, "x": 50, "y": 50}
_LONGEST_NOTE = 2000
_PAGES = (*(entry.address for entry in catalogue.PATH), *ACTIVITIES)


@cache
def ready_made(name: str) -> Order:
    return read_order(_shipped(name), name)


def _shipped(name: str) -> bytes:
    return (ROOT / "data" / "running_orders" / f"{name}.toml").read_bytes()


@cache
def _library() -> dict[str, dict[str, Any]]:
    """The steps of the longest running order by name, which any other may borrow."""
    return {table["name"]: table for table in tomllib.loads(_shipped(READY_MADE[-1]).decode())["step"]}


def own_order(raw: bytes) -> Order:
    """A trainer's file, with every fact worked out now so that none fails in front of the room."""
    order = read_order(raw, OWN)
    for step in order.steps:
        with _in_step(step.number, step.texts["headline"]):
            _ = [*map(step.words, WORDS), *step.choices]
    return order


def read_order(raw: bytes, name: str) -> Order:
    if len(raw) > LARGEST_BYTES:
        raise InputError(f"A running order can be at most {LARGEST_BYTES // 1000} kB.")
    try:
        source = raw.decode("utf-8-sig")
        document = tomllib.loads(source)
    except UnicodeDecodeError:
        raise InputError("A running order must be plain text, saved as UTF-8.") from None
    except (ValueError, RecursionError) as problem:
        raise InputError(f"{_step_at_fault(source, str(problem))}The file is not valid TOML: {problem}.") from None
    _only(document, ("title", "about", "step"), "entry")
    tables = document.get("step")
    if not (isinstance(tables, list) and tables and all(isinstance(table, dict) for table in tables)):
        raise InputError("The file has no steps. Begin each one with a line that reads [[step]].")
    if len(tables) > MOST_STEPS:
        raise InputError(f"A running order can have at most {MOST_STEPS} steps, not {len(tables)}.")
    steps = []
    for number, table in enumerate(tables, 1):
        with _in_step(number, table.get("headline")):
            steps.append(_step(number, table))
    return Order(name, _text(document, "title", needed=True), _text(document, "about"), tuple(steps), source)


def _step_at_fault(source: str, complaint: str) -> str:
    """The step that holds the line which the TOML reader complains of."""
    line = re.search(r"at line (\d+)", complaint)
    above = source.split("\n")[: int(line[1]) if line else None]
    number = sum(each.lstrip().startswith("[[step]]") for each in above)
    return f"Step {number}: " if number else ""


@contextmanager
def _in_step(number: int, headline: object) -> Iterator[None]:
    try:
        yield
    except InputError as problem:
        called = f" (“{headline[:60]}”)" if isinstance(headline, str) and headline else ""
        raise InputError(f"Step {number}{called}: {problem}") from None


def _step(number: int, table: dict[str, Any]) -> Step:
    if "like" in table:
        _only([like := _text(table, "like")], _library(), "ready-made step")
        table = _changed(_library()[like], table)
    page = _text(table, "page", needed=True)
    _only([page], _PAGES, "page")
    lesson = None if page in ACTIVITIES else catalogue.lesson(page)
    extras = ("set", "reveal") if lesson else ("x", "y", "negatives") if page == SURVEY else ()
    _only(table, ("name", "like", "page", "minutes", "zoom", *WORDS, "options", "correct", *extras), "entry")
    minutes = _number("minutes", table.get("minutes"), low=0.25, high=240)
    zoom = _number("zoom", table.get("zoom", 1), low=0.5, high=1.5)
    texts = {name: _text(table, name, needed=name == "headline") for name in WORDS}
    columns = _text(table, "x", needed=page == SURVEY), _text(table, "y", needed=page == SURVEY)
    if page == SURVEY and columns[0] == columns[1]:
        raise InputError("“x” and “y” must ask for different things.")
    preset, reveal = (_settings(lesson, table, name) if lesson else {} for name in ("set", "reveal"))
    return Step(number, page, minutes, texts, *_poll(table), preset, reveal, columns, zoom, _negatives(table, columns))


def _changed(copied: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Controls join the copied ones, unless the page is another or they are an empty table, which clears them."""
    table = copied | changes
    for name in ("set", "reveal"):
        if table["page"] == copied["page"] and isinstance(changes.get(name), dict) and changes[name]:
            table[name] = copied.get(name, {}) | changes[name]
    return table


def _negatives(table: dict[str, Any], columns: tuple[str, str]) -> tuple[bool, ...]:
    if not isinstance(table.get("negatives", False), bool):
        raise InputError("“negatives” must be true or false.")
    return tuple(table.get("negatives", typed_point.allows_negatives(heading)) for heading in columns)


def _poll(table: dict[str, Any]) -> tuple[tuple[str, ...], int | None]:
    if "options" not in table and "correct" not in table:
        return (), None
    listed = table.get("options")
    if not (isinstance(listed, list) and 2 <= len(listed) <= MOST_OPTIONS):
        raise InputError(f'“options” must list 2 to {MOST_OPTIONS} answers, such as ["Yes", "No"].')
    options = tuple(_text({"options": option}, "options", needed=True) for option in listed)
    if len(set(options)) < len(options):
        raise InputError("Two of the “options” are the same.")
    if not _text(table, "question"):
        raise InputError("“options” need a “question”.")
    if "correct" not in table:
        return options, None
    if (correct := _text(table, "correct")) not in options:
        raise InputError(f"“correct” must repeat one of the options: {listing(options, joiner='or')}.")
    return options, options.index(correct)


def _settings(lesson: Lesson, table: dict[str, Any], name: str) -> dict[Control[Any], Any]:
    given = table.get(name, {})
    if not isinstance(given, dict):
        raise InputError(f'“{name}” must be written like {name} = {{ part = "{lesson.part.default}" }}.')
    _only(given, lesson.by_key, "control")
    return {lesson.by_key[key]: lesson.by_key[key].read(_as_in_a_link(key, value)) for key, value in given.items()}


def _as_in_a_link(key: str, value: object) -> str:
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str | float) or (isinstance(item, int) and abs(item) < 2**63) for item in items):
        raise InputError(f"“{key}” must be a number, some text, true or false, or a list of those.")
    return ",".join(str(item).lower() if isinstance(item, bool) else str(item) for item in items)


def _number(name: str, value: object, *, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise InputError(f"“{name}” must be a number from {low} to {high}.")
    return value


def _text(table: dict[str, Any], name: str, *, needed: bool = False) -> str:
    value, longest = table.get(name, ""), _LONGEST.get(name, _LONGEST_NOTE)
    if not isinstance(value, str):
        raise InputError(f"“{name}” must be text in quotation marks.")
    words = " ".join(value.split())
    if needed and not words:
        raise InputError(f"“{name}” is missing or empty.")
    if len(words) > longest:
        raise InputError(f"“{name}” can be at most {longest} characters long, not {len(words):,}.")
    return words


def _only(names: Collection[str], known: Collection[str], kind: str) -> None:
    for name in names:
        if name not in known:
            near = get_close_matches(name[:40], known, 1)
            hint = f"Did you mean “{near[0]}”?" if near else f"Choose from {listing(known)}."
            raise InputError(f"There is no {kind} called “{name[:40]}” here. {hint}")
