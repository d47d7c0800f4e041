import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics.pairwise import cosine_similarity

from harness.bankruptcy_code import SECTION_361, code_passages
from mlcore import InputError
from mlcore.teaching.search.feedback import retrain
from mlcore.teaching.search.learned import LearnedSearch, ranked
from mlcore.teaching.search.library import Exam, Library, Question
from mlcore.teaching.search.passages import MOST_PASSAGES, Layout, Passage, collect, guess_layout
from mlcore.teaching.search.query import parse
from mlcore.teaching.search.wording import root, telling
from plainfit.lessons.search import results
from plainfit.lessons.search.controls import QUERY, QUESTION
from tests.support import real

LIBRARY = results.library()
SEARCH = LIBRARY.learned
CARS = [Passage("", text) for text in ("car vehicle loan", "car vehicle", "vehicle tax tax office", "house")]


@pytest.mark.parametrize(
    "forms", ["file files filed filing", "company companies", "stop stopped", "tax taxes", "pay paid", "deny denied"]
)
def test_forms_of_a_word_share_a_root(forms):
    assert len({root(word) for word in forms.split()}) == 1


def test_words_that_only_start_alike_have_different_roots():
    assert root("care") != root("car") and root("plane") != root("plan")


def test_a_score_is_bm25():
    rarity, stretch = math.log(1 + 3.5 / 1.5), 0.25 + 0.75 * 4 / 2.5
    expected = rarity * 2 / (2 + 1.2 * stretch)
    assert LearnedSearch(CARS).ask("tax", trust=0).scores == pytest.approx([0, 0, expected, 0])


def test_closeness_is_scikit_learns_cosine():
    counter = CountVectorizer(binary=True, analyzer=lambda each: map(root, telling(f"{each.heading} {each.text}")))
    cosines, place = cosine_similarity(counter.fit_transform(LIBRARY.passages).T), counter.vocabulary_
    for word in ("lender", "house", "definition"):
        related = SEARCH.associates(word, 10)
        expected = [cosines[place[root(word)], place[root(each.word)]] for each in related]
        assert len(related) == 10
        assert [each.closeness for each in related] == pytest.approx(sorted(expected, reverse=True))


def test_related_words_find_a_passage_that_shares_no_word_with_the_question():
    search = LearnedSearch(CARS)
    assert ranked(search.ask("car", trust=0).scores).tolist() == [1, 0]
    assert ranked(search.ask("car").scores).tolist() == [1, 0, 2]


def test_the_definition_is_missed_by_boolean_search_and_found_with_or_without_the_term():
    without = "lender AND security AND fall! AND value", "what if a lender's security falls in value"
    for query, question in ((QUERY.default, QUESTION.default), without):
        assert results.definition() not in LIBRARY.boolean.find(parse(query))
        assert results.definition() in ranked(SEARCH.ask(question).scores)[:3]


def test_section_361_is_in_the_top_three():
    passages = code_passages(real("bankruptcy_code.csv"))
    top = ranked(LearnedSearch(passages).ask(QUESTION.default).scores)[:3]
    assert SECTION_361 in [passages[each].reference for each in top]


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(results.questions("development")), st.integers(0, len(LIBRARY.passages) - 1), st.booleans())
def test_a_mark_never_moves_its_passage_the_wrong_way(question, passage, helpful):
    before = SEARCH.ask(question.words).scores
    after = retrain(SEARCH, question.words, before, {(question.words, passage): helpful})
    was, now = (int((scores > scores[passage]).sum()) for scores in (before, after))
    assert now <= was if helpful else now >= was


def test_a_mark_teaches_a_new_word_and_leaves_other_questions_alone():
    passage = results.places()["crime"]
    marks = {("jail for hiding assets", passage): True}
    assert not SEARCH.ask("jail").scores.any()
    assert ranked(retrain(SEARCH, "jail", SEARCH.ask("jail").scores, marks))[0] == passage
    other = SEARCH.ask("student loans").scores
    assert np.array_equal(ranked(retrain(SEARCH, "student loans", other, marks)), ranked(other))


def test_hits_are_counted_for_each_search():
    library = Library(CARS)
    meaning = library.by_meaning(lambda text: np.ones(1))  # all alike, so the first three passages come first
    questions = [Question("a car", "veh!", frozenset({2})), Question("house", "tax", frozenset({3}))]
    hits = Exam(library, meaning, questions).hits()
    cases = {name: rate.cases for name, rate in vars(hits).items()}
    assert cases == {
        "boolean_plain": 1,
        "ranked_plain": 1,
        "learned_plain": 2,
        "boolean_chosen": 1,
        "learned_chosen": 1,
        "meaning_plain": 1,
        "meaning_chosen": 1,
    }


def test_no_held_out_question_is_a_development_question():
    held, development = ({each.words for each in results.questions(kind)} for kind in ("held_out", "development"))
    assert held and not held & development


def test_columns_are_guessed_and_blank_rows_skipped():
    columns = {"Ref": ["1", "2"], "Title": ["Rent", "Gap"], "Wording": ["Rent is  due\nmonthly.", " "]}
    assert collect(columns, guess_layout(columns)) == [Passage("Rent", "Rent is due monthly.", "1")]


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: guess_layout({"x": ["1", "2"]}), "no words to search"),
        (lambda: collect({"x": [""]}, Layout("x")), "is empty"),
        (lambda: collect({"x": ["a"] * (MOST_PASSAGES + 1)}, Layout("x")), "takes up to"),
        (lambda: Library([Passage("", "of the")]), "no words to learn"),
        (lambda: SEARCH.ask("what is the"), "too common"),
    ],
)
def test_refusals(work, message):
    with pytest.raises(InputError, match=message):
        work()
