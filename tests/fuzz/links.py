"""Links to a lesson with good, bad and garbled settings."""

import random

from plainfit import catalogue
from tests.fuzz._text import garble

_ODD = ("", "nan", "inf", "-0", "1e999", "9" * 5000, "1,2", "2,1,3", ",", "true", "TRUE", "1_0", "٣", "<b>", "\ud800")


def attempt(chance: random.Random) -> None:
    lesson = catalogue.lesson(chance.choice(catalogue.PATH).address)
    query = {"unknown": "1"}
    for control in chance.choices(list(lesson.by_key.values()), k=chance.randint(1, 4)):
        good = control.write(chance.choice(control.extremes()))
        query[control.key] = chance.choice([good, garble(chance, good), chance.choice(_ODD)])
    settings, problems = lesson.read(query)
    assert all("must be" in problem for problem in problems), query
    again, problems = lesson.read(settings.to_query())
    assert (again, problems) == (settings, []), query
