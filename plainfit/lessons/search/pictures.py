"""Search results on the page, with the words that found them picked out, and buttons to mark them."""

from collections.abc import Callable
from html import escape

import streamlit as st

from mlcore.arrays import Ints
from mlcore.teaching.search.boolean import looks_for
from mlcore.teaching.search.feedback import retrain
from mlcore.teaching.search.learned import Answer, ranked
from mlcore.teaching.search.library import TOP, Library
from mlcore.teaching.search.passages import Passage
from mlcore.teaching.search.query import parse
from mlcore.teaching.search.wording import FILLER, pieces, root, words
from mlcore.words import count, listing
from plainfit.kit import text
from plainfit.kit.lesson import Settings
from plainfit.lessons.search import results

Emphasis = Callable[[str], str]  # a word → the tag to wrap it in, if any
Marks = dict[tuple[str, int], bool]
KEY = "Shaded words are yours. Underlined words were added by the search. Select a result to read all of it."
_TYPED, _ADDED = "mark", "u"
_LEAD_IN, _PREVIEW = 16, 120  # in pieces, two to a word
_MOST_CHARACTERS = 20_000
_MOST_SHOWN = 10
_SHOWN, _MOST_MARKS = 5, 50
_BUTTONS = {True: "Helpful", False: "Unhelpful"}


def boolean(library: Library, typed: str) -> Ints | None:
    """Show the Boolean search's results and return them, or show why there can be none."""
    with text.refusals():
        query = parse(typed)
        found = library.boolean.find(query)
        text.small(f"{count(len(found), 'match', 'matches')} for {query}")
        if not len(found):
            text.notice("info", "No passage matches.", "Use fewer words, or give other wordings with OR.")
        _top(library, found, lambda word: _TYPED * looks_for(query, word))
        return found
    return None


def learned(library: Library, question: str, settings: Settings) -> Ints | None:
    with text.refusals():
        answer = results.answer(library, question, settings)
        found = ranked(answer.scores)
        text.small(reading(answer))
        if not len(found):
            nothing_known()
        _top(library, found, emphasis(answer))
        return found
    return None


def reading(answer: Answer) -> str:
    """What the search made of the question."""
    unknown = f"It has never met {listing((f'“{word}”' for word in answer.unknown), most=2, joiner='or')}. "
    added = f"It adds {listing(answer.added, most=3)}." if answer.added else "It adds no words."
    return unknown * bool(answer.unknown) + added


def nothing_known() -> None:
    text.notice("info", "No passage has any of these words.", "It knows only the words that it has read. Try others.")


def emphasis(answer: Answer) -> Emphasis:
    tags = dict.fromkeys(map(root, answer.added), _ADDED) | dict.fromkeys(map(root, answer.known), _TYPED)
    return lambda word: "" if word in FILLER else tags.get(root(word), "")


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


def _top(library: Library, found: Ints, emphasise: Emphasis) -> None:
    if len(found):
        shown = enumerate(found[:_MOST_SHOWN], 1)
        rows = [result(place, library.passages[each], emphasise) for place, each in shown]
        more = f"<details class=pf-found><summary>Show {len(rows) - TOP} more</summary>{''.join(rows[TOP:])}</details>"
        st.html("".join(rows[:TOP]) + more * (len(rows) > TOP))


def _emphasised(prose: str, emphasise: Emphasis) -> list[str]:
    cut = pieces(prose)
    tags = {word: emphasise("".join(words(word))) for word in set(cut[1::2])}
    return [f"<{tags[piece]}>{escape(piece)}</{tags[piece]}>" if tags.get(piece) else escape(piece) for piece in cut]


def markable(library: Library, question: str, settings: Settings, marks: Marks) -> bool:
    """Show the top results after the visitor's marks, with buttons to mark each. Returns whether any moved."""
    with text.refusals():
        answer = results.answer(library, question, settings)
        before, after = ranked(answer.scores), ranked(retrain(library.learned, question, answer.scores, marks))
        if len(before) and not len(after):
            text.notice("info", "Your marks have ruled out every result.", "Forget them to bring the results back.")
        elif not len(after):
            nothing_known()
        for place, passage in enumerate(after[:_SHOWN].tolist(), 1):
            note = _movement(results.position(passage, before), place)
            with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
                st.html(result(place, library.passages[passage], emphasis(answer), note=note, lines=1))
                for helpful, label in _BUTTONS.items():
                    st.button(
                        label,
                        key=f"search_mark_{passage}_{helpful}",
                        type="primary" if marks.get((question, passage)) is helpful else "secondary",
                        on_click=_mark,
                        args=(marks, (question, passage), helpful),
                    )
        return before[:_SHOWN].tolist() != after[:_SHOWN].tolist()
    return False


def lessons(library: Library, marks: Marks) -> None:
    """What the latest marks taught it."""
    text.figures(text.Figure("Your marks", f"{len(marks)}"))
    for (question, passage), helpful in list(marks.items())[-2:]:
        keywords = listing(library.learned.keywords(passage, 3))
        text.small(f"Questions like “{question}” now lead {'towards' if helpful else 'away from'} {keywords}.")
    if marks:
        st.button("Forget my marks", icon=":material/undo:", on_click=marks.clear)


def _mark(marks: Marks, subject: tuple[str, int], helpful: bool) -> None:
    """Pressing the same button again takes the mark back."""
    if marks.pop(subject, None) is not helpful:
        marks[subject] = helpful
    if len(marks) > _MOST_MARKS:
        del marks[next(iter(marks))]


def _movement(was: int | None, now: int) -> str:
    if was is None:
        return "▲ found through your marks"
    return "" if was == now else f"▲ up from {was}" if now < was else f"▼ down from {was}"
