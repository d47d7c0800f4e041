import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics.pairwise import cosine_similarity

from mlcore import InputError
from mlcore.teaching.search.feedback import retrain
from mlcore.teaching.search.learned import ranked
from mlcore.teaching.search.library import Library
from mlcore.teaching.search.meaning import FAR, MOST_TEXTS, MeaningSearch, passage_texts, question_texts
from mlcore.teaching.search.passages import Passage
from mlcore.teaching.search.wording import root, telling
from plainfit.lessons.search import results
from plainfit.lessons.search.controls import LESSON_QUESTION, NEW_WORDING, WHY

MEANING, PASSAGES, DEVELOPMENT = results.meaning(), results.passages(), results.questions("development")


def roots(text):
    return set(map(root, telling(text)))


def arbitrary(text):
    vector = np.random.default_rng(list(text.encode())).normal(size=8)
    return vector / np.linalg.norm(vector)


def test_a_score_is_the_mean_of_three_cosines():
    def nearest(text, *others):
        return cosine_similarity([arbitrary(text)], [arbitrary(each) for each in others]).max()

    passages = [Passage("", "Rent is due."), Passage("Pets", "No dogs. Cats may stay.")]
    search = MeaningSearch(passages, {"keep": 1, "puppy": 3}.get, arbitrary)
    asked, words = "may i keep a puppy", ("pets", "dogs", "cats", "stay")
    three = (
        nearest(asked, "pets. no dogs. cats may stay."),
        nearest(asked, "no dogs.", "cats may stay."),
        (nearest("keep", *words) + 3 * nearest("puppy", *words)) / 4,
    )
    assert search.ask("May I  keep a puppy?").scores[1] == pytest.approx(np.mean(three))


@given(st.lists(st.text("ab .?T", min_size=1).filter(str.strip), min_size=1, max_size=4))
def test_it_embeds_only_the_texts_that_it_lists(texts):
    passages = [Passage("", text) for text in (*texts, "rent")]
    listed = {text: arbitrary(text) for text in (*passage_texts(passages), *question_texts("The rent?"))}
    scores = Library(passages).by_meaning(listed.__getitem__).ask("The rent?").scores
    assert len(scores) == len(passages) and np.all(np.abs(scores) <= 1 + 1e-9)


def test_the_end_of_a_very_long_sentence_is_read():
    assert any("zebra" in text and len(text) <= 500 for text in passage_texts([Passage("", "rent " * 400 + "a zebra")]))


def test_too_many_texts_are_refused():
    with pytest.raises(InputError, match="takes up to"):
        passage_texts([Passage("", " ".join(f"w{each}" for each in range(MOST_TEXTS)))])


def test_it_finds_a_passage_that_shares_no_word_with_the_question():
    best = int(MEANING.ask(WHY.default).scores.argmax())
    assert best == results.places()["crime"]
    assert not roots(WHY.default) & roots(f"{PASSAGES[best].heading} {PASSAGES[best].text}")
    assert ("jail", "prison") in [(link.asked, link.found) for link in MEANING.links(WHY.default, best)]


def test_only_a_question_off_the_subject_is_far_from_every_passage():
    nearest = [MEANING.ask(each.words).scores.max() for each in DEVELOPMENT]
    assert MEANING.ask("how do I bake bread").scores.max() < FAR < min(nearest)


def test_a_mark_carries_over_to_a_question_with_no_word_in_common_and_no_further():
    passage = results.places()["inheritance"]
    marks = {(LESSON_QUESTION.default, passage): True}
    assert not roots(LESSON_QUESTION.default) & roots(NEW_WORDING)
    for question in (LESSON_QUESTION.default, NEW_WORDING):
        scores = MEANING.ask(question).scores
        assert ranked(scores)[0] != passage == ranked(retrain(MEANING, question, scores, marks))[0]
    other = MEANING.ask(WHY.default).scores
    assert np.array_equal(ranked(retrain(MEANING, WHY.default, other, marks)), ranked(other))


@given(st.sampled_from(DEVELOPMENT), st.integers(0, len(PASSAGES) - 1), st.booleans())
def test_a_mark_never_moves_its_passage_the_wrong_way(question, passage, helpful):
    before = MEANING.ask(question.words).scores
    after = retrain(MEANING, question.words, before, {(question.words, passage): helpful})
    was, now = (int((scores > scores[passage]).sum()) for scores in (before, after))
    assert now <= was if helpful else now >= was
