"""Text cut into sentences and words, and words cut down to their roots."""

import re
import unicodedata

import snowballstemmer

from mlcore.errors import InputError

_WORD = re.compile(r"([^\W_]+(?:['’][^\W_]+)*)")
# A full stop after an initial or a legal abbreviation, or before a small letter or a figure, ends nothing.
_SENTENCE_END = re.compile(
    r"(?<=[.?!])(?<!\b[A-Za-z]\.)(?<!\b(?:Mr|Ms|Dr|No|Co)\.)(?<!\b(?:Mrs|Inc|Ltd|Sec)\.)\s+(?![a-z\d\s])"
    r"|(?<=[.?!][\"”’)])\s+(?![a-z\d\s])"
)
_FILLER = """a about after again all also although am an and any anyone anything are as at be because been before being
    both but by can can't cannot could did do does doesn't don't each either else even for from get gets go goes going
    got had happen happens has have he her his how i i'm if in instead into is it its just many may me might more most
    much must my no nor not of off on once one only or other our out over own shall she should so some someone something
    still such than that the their them then there these they this those to too under unless until up us very was we
    were what whatever when where whether which while who whom whose why will with within without would yet you your"""
FILLER = frozenset(_FILLER.split())
_DOUBTFUL_E = re.compile(r"(?:(?<=..[sxo])|(?<=.ch))e$")
_IRREGULAR = {"paid": "pay", "repaid": "repay", "sold": "sell", "bought": "buy", "kept": "keep", "lost": "lose"}


def words(text: str) -> list[str]:
    """In small letters, without punctuation or a possessive ending."""
    folded = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return [word.removesuffix("'s") for word in _WORD.findall(folded)]


def pieces(text: str) -> list[str]:
    """The text as typed, cut so that the odd places hold its words and the even places what lies between."""
    return _WORD.split(text)


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def _singular(word: str) -> str:
    if len(word) < 4 or not word.endswith("s"):
        return word
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return re.sub(r"(?:(?<=[cs]h)|(?<=ss)|(?<=x))es$|(?<![siu])s$", "", word)


def one_or_many(word: str) -> str:
    """One form for a word and its plural, even where the ending cannot tell "clauses" from "bonuses"."""
    single = _singular(word)
    return single[:-2] + "y" if len(single) > 4 and single.endswith("ie") else _DOUBTFUL_E.sub("", single)


def root(word: str) -> str:
    """One form for "file", "files", "filed" and "filing". A root need not be a word."""
    # A stemmer keeps the word it is working on, so threads cannot share one.
    return snowballstemmer.stemmer("english").stemWord(_IRREGULAR.get(word, word))


def telling(text: str) -> list[str]:
    """The words that say what a text is about."""
    return [word for word in words(text) if word not in FILLER and (len(word) > 1 or not word.islower())]


def asked_about(question: str) -> list[str]:
    """A question's telling words, each once."""
    if not (asked := telling(question)):
        raise InputError("Ask about something. Words such as “what” and “the” are too common to search by.")
    return list(dict.fromkeys(asked))
