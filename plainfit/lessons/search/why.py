"""Why a question and a passage with no word in common can be near."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from mlcore.arrays import Floats
from mlcore.teaching.search.learned import ranked
from mlcore.teaching.search.meaning import FAR, Link, Nearness
from mlcore.teaching.search.wording import root, telling
from mlcore.words import fixed, listing
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.page import Page
from plainfit.language_model import NoModel
from plainfit.lessons.search import pictures, results
from plainfit.lessons.search.controls import NEAR_AND_FAR, RESULT, WHY

_MOST_WORDS = 8


def show(page: Page) -> None:
    page.choose(RESULT)
    text.small(results.SOURCE)
    question = page.ask(WHY)
    with text.refusals():
        try:
            _picture(page, question, results.meaning().ask(question))
        except NoModel as missing:
            pictures.needs_model(missing)
    page.try_this({label: {WHY: each, RESULT: "1"} for label, each in NEAR_AND_FAR.items()})
    with page.detail():
        text.say(
            "The language model turns any word or text into 384 numbers, its [[embedding]]. It was trained to give "
            "alike numbers to texts that belong together, such as a question and its answer. Nobody told it that "
            "a jail is a prison. Distance here is 1 less the cosine between two embeddings.",
            "A passage's distance is the average of three: from the question to the whole passage, to its nearest "
            "sentence, and word by word, where rare words count most. Near is not the same as right: opposites such "
            "as “allow” and “forbid” are near each other too.",
        )


def _picture(page: Page, question: str, nearness: Nearness) -> None:
    library, scores, choice = results.library(), nearness.scores, page.settings[RESULT]
    place = len(scores) if choice == "last" else int(choice)
    chosen = int(np.argsort(-scores, kind="stable")[place - 1])
    passage, links = library.passages[chosen], results.meaning().links(question, chosen)
    left, right = st.columns(2, gap="medium")
    with left:
        text.eyebrow("Each of your words, and the passage's nearest")
        vega.show(_word_chart(links[:_MOST_WORDS]))
    with right, st.container(gap="xsmall"):
        text.eyebrow("The question, and every passage")
        vega.show(_passage_chart(1 - scores, chosen, [each.heading for each in library.passages]))
        st.html(pictures.result(place, passage, pictures.link_emphasis(links), lines=5))

    its_own = set(map(root, telling(f"{passage.heading} {passage.text}")))
    shared = [f"“{link.asked}”" for link in links if root(link.asked) in its_own]
    common = f"shares {listing(shared, most=3)}" if shared else "has none of your main words"
    if scores.max() < FAR:
        page.takeaway("No passage is near this question.", "The search would still put one of them first.")
    else:
        by_words = results.position(chosen, ranked(results.answer(library, question, page.settings).scores))
        page.takeaway(
            f"This passage {common}, and is number {place} of {len(scores)}.",
            f"Ranking by words {f'puts it at number {by_words}' if by_words else 'misses it'}.",
        )


def _word_chart(links: Sequence[Link]) -> Chart:
    asked, found = [link.asked for link in links], [link.found for link in links]
    apart, start = [max(0, 1 - link.cosine) for link in links], [0] * len(links)
    pairs = (f"{link.asked} is {fixed(far)} from {link.found}" for link, far in zip(links, apart, strict=True))
    return Chart(
        [
            chart.rules(start, asked, x2=apart, width=2),
            chart.dots(start, asked, colour=palette.YOURS, shape="square", size=130, opacity=1, label="Your word"),
            chart.dots(apart, asked, colour=palette.MODEL, size=150, opacity=1, label="The passage's"),
            chart.labels(apart, asked, found, align="left", dx=12, fontWeight=600),
        ],
        Axis("Distance in meaning (0 is the same word)", domain=(-0.04, 1.15), ticks=(0, 0.25, 0.5, 0.75, 1)),
        Axis(kind="name", domain=asked),
        alt=f"Distance from each of your words to the passage's nearest: {listing(pairs)}.",
        height=250,
    )


def _passage_chart(distances: Floats, chosen: int, headings: Sequence[str]) -> Chart:
    heights = np.arange(len(distances)) * 0.618 % 1  # spread evenly, only to keep the dots apart
    heights[chosen] = 0.5
    return Chart(
        [
            chart.dots([0], [0.5], colour=palette.YOURS, shape="square", size=130, opacity=1, label="Your question"),
            chart.dots(distances, heights, colour=palette.MUTED, size=25, opacity=0.5, tip=headings, label="Passages"),
            chart.rules([0], [0.5], x2=[distances[chosen]], width=2),
            chart.dots([distances[chosen]], [0.5], colour=palette.MODEL, size=150, opacity=1, label="This one"),
        ],
        Axis("Distance in meaning", domain=(-0.04, 1.15), ticks=(0, 0.25, 0.5, 0.75, 1)),
        Axis(kind="hidden", domain=(-0.1, 1.1)),
        alt=f"This passage is {fixed(distances[chosen])} from the question. "
        f"The passages run from {fixed(distances.min())} to {fixed(distances.max())}.",
        height=150,
    )
