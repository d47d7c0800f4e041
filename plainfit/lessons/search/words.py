"""Which words go together."""

import streamlit as st

from mlcore.teaching.search.learned import Associate
from mlcore.words import count, listing
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.page import Page
from plainfit.lessons.search import results
from plainfit.lessons.search.controls import RELATED, WORD


def show(page: Page) -> None:
    page.choose(RELATED)
    text.small(results.SOURCE)
    library, used = results.library(), page.settings[RELATED]
    left, right = st.columns([3, 2], gap="medium")
    with right:
        word = results.first_word(page.ask(WORD))
        text.figures(
            text.Figure("Passages with it", f"{library.learned.passages_with(word)}", f"of {len(library.passages)}"),
            text.Figure("Words it knows", f"{len(library.learned.vocabulary):,}", learned=True),
        )
        page.try_this({f"“{each}”": {WORD: each} for each in ("definition", "house", "car", "jail")})
    related = library.learned.associates(word, RELATED.high)
    if related:
        with left:
            vega.show(_chart(word, related, used))
        known = library.learned.spelling(word)
        page.takeaway(
            f"“{known}” goes with {listing(each.word for each in related[:used])}.",
            "It learned that by counting." if known == word else f"It takes “{word}” for a form of that word.",
        )
    elif word:
        with left:
            text.notice("info", f"“{word}” is in no passage.", "So the search knows nothing about it.")
        page.takeaway("It knows only the words that it has read.", "A word you use every day may mean nothing to it.")
    else:
        with left:
            text.notice("info", "Type a word to look up.", "The commonest words, such as “the”, are left out.")
    with page.detail():
        text.say(
            "This is [[unsupervised learning]]: no example came with a right answer. Each word is a [[vector]] that "
            "records which passages it is in, and two words are close when their vectors are alike.",
            "Going together is not the same as meaning the same, and a link that rests on one or two passages may be "
            "an accident. Ranking by meaning uses an [[embedding]] instead, learned from far more text than this.",
        )


def _chart(word: str, related: list[Associate], used: int) -> Chart:
    names, closeness = [each.word for each in related], [each.closeness for each in related]
    shared = [count(each.together, "shared passage") for each in related]
    layers = [
        chart.bars(closeness[:used], names[:used], label="Added to a search", colour=palette.MODEL),
        chart.bars(closeness[used:], names[used:], label="Not added", colour=palette.MUTED),
        chart.labels(closeness, names, shared, align="left", dx=6),
    ]
    return Chart(
        [layer for layer in layers if len(layer.data["x"])],
        Axis("Closeness (1 is always together)", domain=(0, max(1, closeness[0] + 0.4))),
        Axis(kind="name", domain=names),
        alt=f"The words closest to {word}, closest first: {listing(names)}.",
        height=330,
    )
