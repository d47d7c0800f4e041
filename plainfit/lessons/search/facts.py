"""The numbers a trainer can quote."""

from contextlib import suppress

import numpy as np

from mlcore import InputError
from mlcore.teaching.search.learned import ranked
from mlcore.teaching.search.query import parse
from mlcore.words import count, listing, percent
from plainfit.kit.lesson import Settings
from plainfit.lessons.search import results, teaching
from plainfit.lessons.search.controls import QUERY, QUESTION, RELATED, TRUST, WORD


def facts(settings: Settings) -> dict[str, str]:
    library, hits = teaching.library(), teaching.hits(settings[TRUST], settings[RELATED])
    matched = found = np.empty(0, dtype=int)
    with suppress(InputError):
        matched = library.boolean.find(parse(settings[QUERY]))
    with suppress(InputError):
        found = ranked(results.answer(library, settings[QUESTION], settings).scores)
    related = library.learned.associates(results.first_word(settings[WORD]), settings[RELATED])
    return {
        "passages": f"{len(library.passages):,}",
        "boolean_matches": count(len(matched), "passage"),
        "boolean_place": results.standing(teaching.definition(), matched),
        "learned_place": results.standing(teaching.definition(), found),
        "related_words": listing(each.word for each in related) or "no other word",
        "questions": f"{hits.learned_plain.total}",
        "boolean_plain": percent(hits.boolean_plain.share),
        "learned_plain": percent(hits.learned_plain.share),
        "boolean_chosen": percent(hits.boolean_chosen.share),
        "learned_chosen": percent(hits.learned_chosen.share),
    }
