import pytest

from plainfit import glossary

ASKED = {
    "R²": ["R squared", "r-squared", "R2"],
    "cross-validation": ["cross validation", "crossvalidation", "k-fold"],
    "hyperparameter": ["hyperparameters", "hyper-parameter"],
    "nearest neighbours": ["neighbors", "KNN", "k-NN", "nearest neighbor"],
    "algorithm": ["algorithms", "algoritm"],
    "outlier": ["Outliers"],
    "deep learning": ["deep learning?"],
    "optimiser": ["optimizer"],
    "artificial intelligence": ["AI", "A.I."],
    "overfitting": ["overfit", "over-fitting"],
    "input": ["features"],
}


@pytest.mark.parametrize(("term", "typed"), [(term, typed) for term, ways in ASKED.items() for typed in ways])
def test_a_term_comes_first_however_it_is_typed(term, typed):
    assert glossary.search(typed)[0] == term


def test_every_name_finds_its_own_term_first():
    names = [(term, name) for term in glossary.TERMS for name in (term, *glossary.OTHER_NAMES.get(term, ()))]
    assert glossary.OTHER_NAMES.keys() <= glossary.TERMS.keys()
    assert [name for term, name in names if glossary.search(name)[0] != term] == []


def test_an_unrelated_word_finds_nothing_and_no_word_finds_everything():
    assert glossary.search("zebra") == []
    assert len(glossary.search(" ")) == len(glossary.TERMS)
