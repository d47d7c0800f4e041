"""Top-three hit rates on held-out model-labelled questions, and the search on the real Bankruptcy Code."""

import time
from collections.abc import Iterator

from benchmarks.figure import Figure, best_time, duration, skipped
from harness.bankruptcy_code import SECTION_361, code_passages
from harness.real import REAL
from mlcore.teaching.search.learned import ranked
from mlcore.teaching.search.library import TOP, Library
from mlcore.teaching.search.query import parse
from mlcore.words import percent
from plainfit import language_model
from plainfit.lessons.search import results
from plainfit.lessons.search.controls import QUERY, QUESTION


def measure() -> Iterator[Figure]:
    hits = results.exam().hits()
    yield Figure(
        "Answer in the top three, held-out model-labelled questions in plain words",
        _rate(hits.meaning_plain),
        f"By words: {_rate(hits.learned_plain)}, or {_rate(hits.ranked_plain)} without related words; "
        f"Boolean: {_rate(hits.boolean_plain)}",
        "85%",
        hits.meaning_plain.share >= 0.85,
    )
    yield Figure(
        "The same questions, given the words of a Boolean query written for each",
        _rate(hits.meaning_chosen),
        f"By words: {_rate(hits.learned_chosen)}; Boolean: {_rate(hits.boolean_chosen)}",
    )
    if (path := REAL / "bankruptcy_code.csv").exists():
        passages = code_passages(path)
        library = Library(passages)
        learned = [passages[each].reference for each in ranked(library.learned.ask(QUESTION.default).scores)]
        boolean = [passages[each].reference for each in library.boolean.find(parse(QUERY.default))]
        place = learned.index(SECTION_361) + 1
        peer = f"Boolean: {'found' if SECTION_361 in boolean else 'not found'}"
        yield Figure(f"Place of § 361, by words, for “{QUESTION.default}”", str(place), peer, "top three", place <= TOP)
        yield Figure(f"Learn from {len(passages):,} passages", duration(best_time(lambda: Library(passages))))
        yield Figure("Ask them one question", duration(best_time(lambda: library.learned.ask(QUESTION.default))))
        yield from _by_meaning(library)
    else:
        yield skipped("Search the real Bankruptcy Code", "real data (bankruptcy_code.csv)")


def _by_meaning(library):
    try:
        embed = language_model.load()
    except language_model.NoModel:
        yield skipped("Search it by meaning", "the model (plainfit download)")
        return
    start = time.perf_counter()
    meaning = library.by_meaning(embed)
    yield Figure("Read them for meaning, on one core", duration(time.perf_counter() - start))
    yield Figure("Ask them one question by meaning", duration(best_time(lambda: meaning.ask(QUESTION.default))))
    found = [library.passages[each].reference for each in ranked(meaning.ask(QUESTION.default).scores)]
    place = found.index(SECTION_361) + 1
    yield Figure("Place of § 361, by meaning", str(place), "", "top three", place <= TOP)


def _rate(rate):
    return f"{percent(rate.share)} ({rate.cases} of {rate.total})"
