"""The three searches on questions that played no part in building them."""

import streamlit as st

from mlcore.stats.rates import Rate
from mlcore.teaching.search.library import Hits
from mlcore.words import PER_CENT, listing, percent
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.page import Page
from plainfit.lessons.search import results
from plainfit.lessons.search.controls import RELATED, TRUST

_SEARCHES = "Boolean search", "ranking by words", "ranking by meaning"


def show(page: Page) -> None:
    page.sidebar(TRUST, RELATED)
    text.small(results.SOURCE)
    hits = results.hits(page.settings[TRUST], page.settings[RELATED])
    left, right = st.columns(2, gap="medium")
    with left:
        text.eyebrow("Given a question in plain words")
        vega.show(_chart(hits.boolean_plain, hits.learned_plain, hits.meaning_plain))
    with right:
        text.eyebrow("Given well-chosen words and synonyms")
        vega.show(_chart(hits.boolean_chosen, hits.learned_chosen, hits.meaning_chosen))
    page.takeaway(
        f"In plain words, {_verdict(hits.boolean_plain, hits.learned_plain, hits.meaning_plain)}. "
        f"In chosen ones, {_verdict(hits.boolean_chosen, hits.learned_chosen, hits.meaning_chosen)}.",
        _from_related(hits),
    )
    page.try_this({"No related words": {TRUST: 0}, "As many as possible": {TRUST: TRUST.high, RELATED: RELATED.high}})
    with page.detail():
        text.say(
            f"These {hits.learned_plain.total} model-labelled questions are a [[test set]]: they were written before "
            f"the searches were, and the settings were chosen on {len(results.questions('development'))} others. "
            "Move the sliders until the score is highest and it stops being a fair test.",
            "In the first test, Boolean search must find all of the question's main words. In the second it gets a "
            "query written for each question, and the other two get the same words. One language model wrote "
            "the passages, questions and queries, so it knew which words to try. That flatters the second test.",
        )
        with st.expander("The questions"):
            text.table(
                ["Plain words", "Well-chosen query"],
                [[each.words, each.boolean] for each in results.questions("held_out")],
            )


def _verdict(*rates: Rate) -> str:
    """Names the best search, or all those that cannot be told apart from it."""
    best = max(rates, key=lambda rate: rate.share)
    level = [name for name, rate in zip(_SEARCHES, rates, strict=True) if rate is best or not rate.differs_from(best)]
    if len(level) == 1:
        return f"{level[0]} does best"
    return f"{'all three' if len(level) == len(rates) else listing(level)} are too close to call"


def _from_related(hits: Hits) -> str:
    with_them, without = hits.learned_plain, hits.ranked_plain
    if with_them.cases == without.cases:
        return "Related words make no difference to ranking by words in the first test."
    doubt = "" if with_them.differs_from(without) else ": that gap could be chance"
    return f"Without related words, the {percent(with_them.share)} would be {percent(without.share)}{doubt}."


def _chart(boolean: Rate, learned: Rate, meaning: Rate) -> Chart:
    rates = {"Boolean": boolean, "By words": learned, "By meaning": meaning}
    names, heights = list(rates), [100 * rate.share for rate in rates.values()]
    low, high = ([100 * rate.interval[end] for rate in rates.values()] for end in (0, 1))
    captions = [f"{percent(rate.share)} ({rate.cases} of {rate.total})" for rate in rates.values()]
    return Chart(
        [
            chart.bars(names[:1], heights[:1], colour=palette.YOURS),
            chart.bars(names[1:2], heights[1:2], colour=palette.DATA),
            chart.bars(names[2:], heights[2:], colour=palette.MODEL),
            chart.rules(names, low, y2=high, colour=palette.INK, width=2, label="Likely range (95%)"),
            chart.labels(names, high, captions, dy=-10, fontWeight=600),
        ],
        Axis(kind="name", domain=names),
        Axis("Answer in the top three", PER_CENT, (0, 110)),
        alt=f"Questions answered in the top three. {listing(map('{}: {}'.format, names, captions))}.",
        height=240,
    )
