"""How can search find what you meant?"""

from contextlib import suppress

import numpy as np

from mlcore import InputError
from mlcore.teaching.search.learned import ranked
from mlcore.teaching.search.query import parse
from mlcore.words import count, listing, percent
from plainfit.kit.lesson import Ending, Lesson, Part, Settings
from plainfit.lessons.search import compare, own, results, score, teach, why, words
from plainfit.lessons.search.controls import CONTROLS, QUERY, QUESTION, RELATED, TRUST, WORD

_ENDING = Ending(
    "These searches do not understand the law. They barely tell “may” from “may not”, and a passage can be near "
    "your question without answering it. No search can show that you have found everything.",
    "On questions like mine that you did not tune it on, how often is the answer in the top three, "
    "and who decided what the right answer was?",
)
PARTS = {
    "compare": Part("Three searches", compare.show, _ENDING),
    "words": Part("Related words", words.show, _ENDING),
    "why": Part("Near in meaning", why.show, _ENDING),
    "teach": Part("Teach it", teach.show, _ENDING),
    "score": Part("Which is best?", score.show, _ENDING),
    "own": Part("Your passages", own.show, _ENDING),
}


def facts(settings: Settings) -> dict[str, str]:
    library, hits = results.library(), results.hits(settings[TRUST], settings[RELATED])
    matched = found = meant = np.empty(0, dtype=int)
    with suppress(InputError):
        matched = library.boolean.find(parse(settings[QUERY]))
    with suppress(InputError):
        found = ranked(results.answer(library, settings[QUESTION], settings).scores)
    with suppress(InputError):
        meant = ranked(results.meaning().ask(settings[QUESTION]).scores)
    related = library.learned.associates(results.first_word(settings[WORD]), settings[RELATED])
    return {
        "passages": f"{len(library.passages):,}",
        "boolean_matches": count(len(matched), "passage"),
        "boolean_place": results.standing(results.definition(), matched),
        "learned_place": results.standing(results.definition(), found),
        "meaning_place": results.standing(results.definition(), meant),
        "related_words": listing(each.word for each in related) or "no other word",
        "questions": f"{hits.learned_plain.total}",
        "boolean_plain": percent(hits.boolean_plain.share),
        "learned_plain": percent(hits.learned_plain.share),
        "meaning_plain": percent(hits.meaning_plain.share),
        "boolean_chosen": percent(hits.boolean_chosen.share),
        "learned_chosen": percent(hits.learned_chosen.share),
        "meaning_chosen": percent(hits.meaning_chosen.share),
    }


LESSON = Lesson("search", PARTS, CONTROLS, facts)
