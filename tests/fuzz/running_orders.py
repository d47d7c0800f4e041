"""Running orders with wrong entries, wrong types and damaged bytes."""

import random
from contextlib import suppress

from mlcore import InputError
from plainfit import catalogue
from plainfit.workshop import printouts, reading
from plainfit.workshop.order import ACTIVITIES, WORDS

# Lessons whose facts are quick to work out.
_PAGES = ("ball", "start", *ACTIVITIES)
_KEYS = (
    "page",
    "like",
    "name",
    "minutes",
    "zoom",
    "options",
    "correct",
    "set",
    "reveal",
    "x",
    "y",
    "step",
    "titel",
    *WORDS,
)
_VALUES = (
    *("0", "1", "-1", "3", "0.5", "1e999", "nan", "inf", "9" * 5000, "0x" + "f" * 5000, "true", "1979-05-27"),
    *('""', '"Yes"', '"tower"', '"ball"', '"room-data"', '"\\u0000"', '"<script>"', '"' + "long " * 500 + '"'),
    *('"{drops}"', '"{after.drops}"', '"{}"', '"{after.}"', '"{0.__class__}"', '"{{x}}"', '"{"', '"{{ 7 * 7 }}"'),
    *("[]", "[[]]", "[1, 2]", '["Yes", "No"]', '["Yes", "Yes"]', '["{drops}", "No"]', "[{}]", "[" * 2000),
    *("{}", "{ a = 1 }", "{ part = 1 }", "{ part = { a = 1 } }"),
)


def _step(chance: random.Random) -> str:
    page = chance.choice(_PAGES)
    entries = {"page": f'"{page}"', "minutes": "2", "headline": '"A headline"', "question": '"Why?"'}
    if page not in ACTIVITIES and chance.random() < 0.6:
        control = chance.choice(list(catalogue.lesson(page).by_key.values()))
        value = chance.choice([*_VALUES, *10 * [f"'{control.write(chance.choice(control.extremes()))}'"]])
        entries[chance.choice(["set", "reveal"])] = f"{{ {control.key} = {value} }}"
    elif page == "room-data":
        entries |= {"x": '"Kilometres"', "y": '"Minutes"'}
    for _ in range(chance.choice([0, 0, 1, 1, 3])):
        entries[chance.choice(_KEYS)] = chance.choice(_VALUES)
    return "\n".join(["[[step]]", *(f"{key} = {value}" for key, value in entries.items() if chance.random() > 0.02)])


def attempt(chance: random.Random) -> None:
    title = chance.choice(_VALUES) if chance.random() < 0.1 else '"A title"'
    raw = bytearray("\n".join([f"title = {title}", *(_step(chance) for _ in range(chance.randint(0, 3)))]).encode())
    for _ in range(chance.choice([0, 0, 0, 1, 4])):
        at = chance.randrange(len(raw) + 1)
        raw[at : at + chance.randint(0, 5)] = chance.randbytes(chance.randint(0, 2))
    with suppress(InputError):
        order = reading.own_order(bytes(raw))
        assert order.minutes > 0
        assert "<script>" not in printouts.guide(order)
