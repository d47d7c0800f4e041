from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, sparse
from scipy.special import logsumexp

from harness.recipe_lines import held_out
from mlcore.teaching.rules.recipes import chain, examples, rule, tagger
from mlcore.teaching.rules.recipes.marking import all_right, mark
from mlcore.teaching.rules.recipes.reading import NAME, QUANTITY, UNIT, split
from plainfit.lessons.rules import results
from tests.support import real


@pytest.fixture(scope="module")
def trained():
    return tagger.train(examples.make(2000))


def fields(reading):
    return tuple(reading.field(tag) for tag in (QUANTITY, UNIT, NAME))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2 tablespoons butter", ("2", "tablespoons", "butter")),
        ("A pinch of salt", ("A", "pinch", "salt")),
        ("1/2 cup whole almonds (3 oz), toasted", ("1/2", "cup", "whole almonds")),
        ("1½ cups flour", ("1 1/2", "cups", "flour")),
    ],
)
def test_the_tagger_and_the_patched_rule_read_the_lessons_lines(trained, line, expected):
    assert fields(trained.read(line)) == fields(rule.patched(line)) == expected


def test_only_the_tagger_finds_a_unit_after_the_name(trained):
    assert fields(trained.read("4 garlic cloves")) == ("4", "cloves", "garlic")
    assert fields(rule.patched("4 garlic cloves")) == ("4", "", "garlic cloves")


def test_marking_ignores_spelling_but_not_substance():
    reading = rule.patched("1 1/2 to 2 Cups Flour")
    assert reading.agrees("1.5-2", "cup", "flour") == (True, True, True)
    assert reading.agrees("1.5", "can", "white flour") == (False, False, False)


def test_more_examples_extend_the_same_list():
    assert examples.make(50)[:10] == examples.make(10)


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=60))
def test_every_word_of_any_text_gets_one_tag(trained, line):
    for read in (trained.read, rule.patched, rule.first_try):
        assert len(read(line).tags) == len(split(line))


def test_the_chain_agrees_with_listing_every_path():
    chance, kinds = np.random.default_rng(0), 3
    clues = sparse.csr_array((chance.random((6, 5)) < 0.5).astype(float))
    states, places = np.array([0, 2, 1, 1, 2, 0]), np.array([0, 1, 2, 3, 0, 1])
    cost = chain.Cost(clues, states, places, kinds)
    flat = chance.normal(size=len(cost.observed))
    model, expected = cost.chain(flat), chain._PENALTY / 2 * flat @ flat
    for words in (slice(0, 4), slice(4, 6)):
        scores = (clues @ model.weights)[words]
        totals = {
            path: scores[range(len(path)), path].sum() + model.moves[path[:-1], path[1:]].sum()
            for path in product(range(kinds), repeat=len(scores))
        }
        expected += logsumexp(list(totals.values())) - totals[tuple(states[words])]
        assert tuple(model.best(scores)) == max(totals, key=totals.get)
    loss, gradient = cost(flat)
    assert loss == pytest.approx(expected)
    assert gradient == pytest.approx(optimize.approx_fprime(flat, lambda at: cost(at)[0]), abs=1e-5)


def test_the_tagger_beats_the_patched_rule_on_real_lines(trained):
    lines = held_out(real("ingredients.csv"))
    learned, patched = (all_right(mark(read, lines)) for read in (trained.read, rule.patched))
    assert learned.share > patched.share > 0.8
    assert learned.differs_from(patched)


@pytest.mark.parametrize(
    ("line", "quantity", "unit"),
    [
        ("1,000 g flour", "1000", "g"),
        ("1,5 kg flour", "1.5", "kg"),
        ("1,5kg flour", "1.5", "kg"),
        (".5 cup flour", "1/2", "cup"),
        ("seven cups flour", "7", "cups"),
        ("Twelve ounces flour", "12", "ounces"),
    ],
)
def test_a_number_is_read_however_it_is_written(line, quantity, unit):
    for read in (rule.first_try, rule.patched, results.trained(2_000).read):
        assert read(line).agrees(quantity, unit, "flour") == (True, True, True)
