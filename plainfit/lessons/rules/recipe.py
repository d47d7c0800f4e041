"""One recipe line, read by two written rules and by the tagger."""

from html import escape
from itertools import groupby

import streamlit as st

from mlcore.teaching.rules.recipes import examples, rule
from mlcore.teaching.rules.recipes.reading import NAME, OTHER, QUANTITY, UNIT, Reading, written_out
from mlcore.words import count, listing
from plainfit.kit import palette, text
from plainfit.kit.page import Page
from plainfit.lessons.rules import results
from plainfit.lessons.rules.controls import EXAMPLES, LINE

_COLOURS = {QUANTITY: palette.GROUPS[0], UNIT: palette.GROUPS[1], NAME: palette.GROUPS[2], OTHER: palette.MUTED}
_SUGGESTED = ("A pinch of salt", "1/2 cup whole almonds (3 oz), toasted", "4 garlic cloves")
_EXAMPLES_SHOWN = 4


def show(page: Page) -> None:
    how_many = page.choose(EXAMPLES)
    tagger = results.trained(how_many)
    line = page.ask(LINE)
    page.try_this({each: {LINE: each} for each in _SUGGESTED})
    first, patched, learned = rule.first_try(line), rule.patched(line), tagger.read(line)
    if learned.words:
        readers = (
            ("A first rule", "The first word is the quantity, the second the unit, and the rest the name.", first),
            ("The rule, patched", "The same, with lists of units and words to skip, and rules for brackets.", patched),
            (
                "A learned tagger",
                f"Nobody wrote its rule. It learned to tag each word from {count(how_many, 'made-up example')}.",
                learned,
            ),
        )
        for column, (name, method, reading) in zip(st.columns(3, border=True), readers, strict=True):
            with column:
                text.eyebrow(name)
                st.html(_tagged(reading))
                text.small(method)
        new = tagger.new_words(line)
        unmet = f"The tagger has never met {listing((f'“{word}”' for word in new), most=3, joiner='or')}."
        page.takeaway(_agreement(first, patched, learned), f"{unmet} It goes by the words nearby." if new else "")
    else:
        text.notice("info", "Type a line to read,", f"such as {LINE.default}.")
    with page.detail():
        text.say(
            "A programmer writes a rule, finds a line that breaks it, and adds a patch, again and again. With "
            "[[supervised learning]] nobody writes the rule. The tagger is shown lines with a [[label]] on each word, "
            "and learns a [[weight]] for each clue, such as “follows a number” or “is inside brackets”.",
            "The work has moved, not vanished: someone must choose the clues, and supply each kind of example.",
        )
        text.eyebrow("The first of its made-up examples")
        for example in examples.make(min(how_many, _EXAMPLES_SHOWN)):
            st.html(_tagged(example))


def _agreement(first: Reading, patched: Reading, learned: Reading) -> str:
    if first == patched == learned:
        return "All three read this line the same way."
    if patched == learned:
        return "The tagger agrees with the patched rule, from examples alone."
    if first == patched:
        return "The two rules agree, and the tagger differs."
    return "The tagger and the patched rule disagree. Which is right?"


def _tagged(reading: Reading) -> str:
    runs = groupby(zip(reading.words, reading.tags, strict=True), key=lambda pair: pair[1])
    chips = (
        f'<span style="--tone:{_COLOURS[tag]}">{escape(written_out([word for word, _ in run]))} '
        f"<small>{tag}</small></span>"
        for tag, run in runs
    )
    return f'<div class="pf-tagged">{"".join(chips)}</div>'
