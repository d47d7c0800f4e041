"""Search results on the page, with the words that found them picked out."""

import math
from collections.abc import Callable, Sequence
from html import escape

import streamlit as st

from mlcore.arrays import Ints
from mlcore.teaching.search.boolean import looks_for
from mlcore.teaching.search.learned import Answer, ranked
from mlcore.teaching.search.library import TOP, Library
from mlcore.teaching.search.meaning import FAR, Link, MeaningSearch
from mlcore.teaching.search.passages import Passage
from mlcore.teaching.search.query import parse
from mlcore.teaching.search.wording import FILLER, pieces, root, words
from mlcore.words import count, listing
from plainfit.kit import text
from plainfit.kit.lesson import Settings
from plainfit.language_model import NoModel
from plainfit.lessons.search import results

Emphasis = Callable[[str], str]  # a word → the tag to wrap it in, if any
KEY = "Shaded words are yours. The search relates underlined words to them. Select a result to read all of it."
_TYPED, _ADDED = "mark", "u"
_LEAD_IN, _PREVIEW = 16, 120  # in pieces, two to a word
_MOST_CHARACTERS = 20_000
_PAGE = 10
_CLOSE = 0.5  # the cosine from which a word is picked out


def boolean(library: Library, typed: str) -> Ints | None:
    """Show the Boolean search's results and return them, or show why there can be none."""
    with text.refusals():
        query = parse(typed)
        found = library.boolean.find(query)
        text.small(f"{count(len(found), 'match', 'matches')} for {query}")
        if not len(found):
            text.notice("info", "No passage matches.", "Use fewer words, or give other wordings with OR.")
        _results("boolean", library, found, lambda _: lambda word: _TYPED * looks_for(query, word))
        return found
    return None


def learned(library: Library, question: str, settings: Settings) -> Ints | None:
    with text.refusals():
        answer = results.answer(library, question, settings)
        found = ranked(answer.scores)
        text.small(reading(answer))
        if not len(found):
            nothing_known()
        _results("words", library, found, lambda _: emphasis(answer))
        return found
    return None


def meant(library: Library, meaning: MeaningSearch, question: str) -> Ints | None:
    with text.refusals():
        try:
            scores = meaning.ask(question).scores
        except NoModel as missing:
            needs_model(missing)
            return None
        found = ranked(scores)
        if scores.max() < FAR:
            text.small("Nothing is near. It lists the least far.")
        else:
            pairs = [f"“{link.asked}” to {link.found}" for link in _related(meaning.links(question, found[0]))]
            text.small(f"It relates {listing(pairs[:2])}." if pairs else "Nearest in meaning first.")
        _results("meaning", library, found, lambda passage: link_emphasis(meaning.links(question, passage)))
        return found
    return None


def needs_model(missing: NoModel) -> None:
    text.notice(
        "info", "Your own questions and passages need the language model.", f"{missing} The examples work without it."
    )


def reading(answer: Answer) -> str:
    """What the search made of the question."""
    unknown = f"It has never met {listing((f'“{word}”' for word in answer.unknown), most=2, joiner='or')}. "
    added = f"It adds {listing(answer.added, most=3)}." if answer.added else "It adds no words."
    return unknown * bool(answer.unknown) + added


def nothing_known() -> None:
    text.notice("info", "No passage has any of these words.", "It knows only the words that it has read. Try others.")


def emphasis(answer: Answer) -> Emphasis:
    return _picking_out(answer.known, answer.added)


def link_emphasis(links: Sequence[Link]) -> Emphasis:
    return _picking_out([link.asked for link in links], [link.found for link in _related(links)])


def _picking_out(typed: Sequence[str], related: Sequence[str]) -> Emphasis:
    tags = dict.fromkeys(map(root, related), _ADDED) | dict.fromkeys(map(root, typed), _TYPED)
    return lambda word: "" if word in FILLER else tags.get(root(word), "")


def _related(links: Sequence[Link]) -> list[Link]:
    """Those that join two different words of like meaning."""
    return [link for link in links if link.cosine >= _CLOSE and root(link.asked) != root(link.found)]


def result(place: int, passage: Passage, emphasise: Emphasis, *, note: str = "", lines: int = 2) -> str:
    """One result as HTML. It previews the text from near the first word that was found, and opens to show it all."""
    body = _emphasised(passage.text[:_MOST_CHARACTERS], emphasise)
    first = next((at for at, piece in enumerate(body) if piece.startswith("<")), 0)
    start = first - _LEAD_IN if first > 2 * _LEAD_IN else 0
    title = " · ".join(
        filter(None, [escape(passage.reference[:80]), "".join(_emphasised(passage.heading[:160], emphasise))])
    )
    return (
        f'<details class="pf-found" style="--lines:{lines}"><summary><b>{place}. {title}</b>'
        f"{f'<small>{escape(note)}</small>' if note else ''}"
        f"<span>{'… ' * bool(start)}{''.join(body[start : start + _PREVIEW])}</span></summary>"
        f"{''.join(body)}{' …' * (len(passage.text) > _MOST_CHARACTERS)}</details>"
    )


def _results(search: str, library: Library, found: Ints, emphasis_in: Callable[[int], Emphasis]) -> None:
    """The first three, and all the others a page at a time."""

    def show(start: int, how_many: int) -> None:
        shown = enumerate(found[start : start + how_many].tolist(), start + 1)
        st.html("".join(result(place, library.passages[each], emphasis_in(each)) for place, each in shown))

    if len(found):
        show(0, TOP)
    if (others := len(found) - TOP) > 0:
        key = f"search_{search}_{hash(found.tobytes())}"  # new results start folded, on their first page
        rest = st.expander(f"{others:,} more", key=key, on_change="rerun", type="compact")
        if rest.open:
            with rest:
                pages = math.ceil(others / _PAGE)
                number = st.pagination(pages, key=f"{key}_page", max_visible_pages=5) if pages > 1 else 1
                show(TOP + _PAGE * (number - 1), _PAGE)


def _emphasised(prose: str, emphasise: Emphasis) -> list[str]:
    cut = pieces(prose)
    tags = {word: emphasise("".join(words(word))) for word in set(cut[1::2])}
    return [f"<{tags[piece]}>{escape(piece)}</{tags[piece]}>" if tags.get(piece) else escape(piece) for piece in cut]
