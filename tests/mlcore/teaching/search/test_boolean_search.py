import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlcore import InputError
from mlcore.teaching.search.boolean import BooleanSearch
from mlcore.teaching.search.passages import Passage
from mlcore.teaching.search.query import parse
from mlcore.teaching.search.wording import sentences
from tests.fuzz.queries import attempt

SEARCH = BooleanSearch(
    [
        Passage("Leases", "The landlord’s claim is capped. Rent is owed."),
        Passage("", "A landlord may claim rent, rent and more rent."),
        Passage("Stay", "The automatic stay protects companies. It lasts under 11 U.S.C. Sec. Four until closing."),
        Passage("", "It is automatic. Stay calm: protection follows."),
    ]
)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("landlord AND rent", [1, 0]),
        ("LANDLORD rent", [1, 0]),
        ("landlord /s rent", [1]),
        ("landlord /s NOT rent", [0]),
        ("(lease OR stay) /s automatic", [2]),
        ("rent NOT lease", [1]),
        ("rent and not lease", [1]),
        ("NOT rent", [2, 3]),
        ("calm OR rent AND lease", [0, 3]),
        ("“automatic stay”", [2]),
        ('"stay automatic"', []),
        ("protect", [2]),
        ("protect!", [2, 3]),
        ('"stay protect*"', [2]),
        ("company", [2]),
        ("land", []),
        ("§ 11 /s closing", [2]),
        ('"and"', [1]),
    ],
)
def test_what_a_query_finds(typed, found):
    assert SEARCH.find(parse(typed)).tolist() == found


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "Type a word"),
        ('"adequate protection', "quotation mark is missing"),
        ("lease AND", "AND needs a word after"),
        ("lease AND OR rent", "AND needs a word after"),
        ("/s rent", "/s needs a word before"),
        ("NOT", "NOT needs a word after"),
        ("(lease OR rent", "never closed"),
        ("(", "never closed"),
        ("lease)", "no opening one"),
        (")", "no opening one"),
        ("lease ()", "nothing between"),
        ('lease ""', "no word to look for"),
        ("lease /p rent", "not a connector"),
        ("lease w/5 rent", "not a connector"),
        ("wom*n", "only at the end"),
        ("(" * 90 + "a" + ")" * 90, "more than 12"),
        ("a " * 101, "200 characters"),
    ],
)
def test_a_malformed_query_is_explained(typed, message):
    with pytest.raises(InputError, match=message):
        parse(typed)


def test_sentences_end_after_a_figure_or_a_quotation_but_not_an_abbreviation():
    prose = "See 11 U.S.C. § 361. Mr. Lee used chapter 7. He said “no.” Then he left."
    assert sentences(prose) == ["See 11 U.S.C. § 361.", "Mr. Lee used chapter 7.", "He said “no.”", "Then he left."]


NAMES = ("red", "green", "blue")
EXPRESSIONS = st.recursive(
    st.sampled_from(NAMES),
    lambda inner: st.one_of(
        inner.map("not {}".format),
        inner.map("({})".format),
        st.tuples(inner, st.sampled_from((" and ", " or ")), inner).map("".join),
    ),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None)
@given(EXPRESSIONS)
def test_and_or_and_not_work_as_they_do_in_python(expression):
    truths = [{name: bool(bits >> place & 1) for place, name in enumerate(NAMES)} for bits in range(8)]
    search = BooleanSearch([Passage("", " ".join(name for name in NAMES if truth[name])) for truth in truths])
    query = parse(expression)
    assert set(search.find(query)) == {place for place, truth in enumerate(truths) if eval(expression, {}, truth)}
    assert parse(str(query)) == query


def test_garbled_queries():
    chance = random.Random(0)
    for _ in range(300):
        attempt(chance)


@pytest.mark.parametrize(
    "forms", ["bonus bonuses", "tranche tranches", "clause clauses", "cargo cargoes", "cookie cookies", "party parties"]
)
def test_a_word_and_its_plural_find_each_other(forms):
    search = BooleanSearch([Passage("", word) for word in (*forms.split(), "us", "use")])
    for word in forms.split():
        assert search.find(parse(word)).tolist() == [0, 1]
    assert search.find(parse("use")).tolist() == [3]
