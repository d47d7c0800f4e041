"""Boolean queries and plain questions: well formed, malformed and garbled."""

import random
from contextlib import suppress

import numpy as np

from mlcore import InputError
from mlcore.teaching.search.query import parse
from plainfit.lessons.search import pictures, results

_WORDS = ("lease", "rent", "lien", "protect!", '"automatic stay"', "co-signer", "debtor’s", "7", "the", "zebra")
_CONNECTORS = ("AND", "OR", "NOT", "/s", "and", "w/s", "&", "(", ")")
_ODD = (
    '"',
    "“",
    '""',
    '"or"',
    "!",
    "*",
    "a*b",
    "/p",
    "/",
    "§",
    "-",
    "_",
    "<b>",
    "\\",
    "İ",
    "ß",
    "½",
    "ﷺ",
    "破产",
    "\0",
    "\n",
)


def attempt(chance: random.Random) -> None:
    pool = _WORDS * 3 + _CONNECTORS + _ODD * chance.randint(0, 1)
    typed = chance.choice((" ", " ", " ", "")).join(chance.choices(pool, k=chance.choice((0, 1, 2, 3, 5, 8, 40))))
    library = results.library()
    with suppress(InputError):
        found = library.boolean.find(parse(typed))
        assert len(set(found)) == len(found), typed
    with suppress(InputError):
        answer = library.learned.ask(typed, trust=chance.random(), associates=chance.randint(1, 10))
        assert np.isfinite(answer.scores).all(), typed
        pictures.result(1, chance.choice(library.passages), pictures.emphasis(answer))
