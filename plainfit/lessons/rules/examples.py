"""How the tagger improves with examples, against the written rules."""

from mlcore.stats.rates import Rate
from mlcore.words import PER_CENT, count, percent
from plainfit.kit import chart, palette, text, vega
from plainfit.kit.chart import Axis, Chart
from plainfit.kit.page import Page
from plainfit.lessons.rules import results
from plainfit.lessons.rules.controls import EXAMPLES


def show(page: Page) -> None:
    how_many = page.choose(EXAMPLES)
    learned, (first, patched) = results.tagger_score(how_many), results.rule_scores()
    with vega.row((3, 2), _chart(how_many, first, patched), gap="medium"):
        text.say("The **tagger** learns to find the quantity, unit and name in a recipe line. Can it beat a rule?")
        scores = {"Learned tagger": learned, "The rule, patched": patched}
        text.figures(
            *(
                text.Figure(name, percent(rate.share), f"{rate.cases} of {rate.total} lines")
                for name, rate in scores.items()
            )
        )
        other = 10 if how_many == EXAMPLES.default else EXAMPLES.default
        page.try_this({f"Learn from {count(other, 'example')}": {EXAMPLES: other}})
    page.takeaway(
        f"With {count(how_many, 'example')}, the tagger gets {percent(learned.share)} of lines right.",
        _against(learned, patched),
    )
    with page.detail():
        text.say(
            "A line is right only if its quantity, unit and name all are. A rule needs no examples and can be read and "
            "argued with. A tagger needs many, and improves by being given more.",
            "On more lines from the program that made its examples, the tagger gets "
            f"**{percent(results.familiar_score(how_many).share)}**. Such lines can flatter it, because they reuse the "
            "same words and shapes. So the chart uses a [[test set]] written separately.",
        )
        text.small(
            f"The {learned.total} test lines are made up and model-labelled, and many were chosen to be awkward. "
            "The patched rule scores higher on ordinary recipes than it does here."
        )


def _against(learned: Rate, patched: Rate) -> str:
    if learned.differs_from(patched):
        return (
            f"On these lines, that is {'better' if learned.share > patched.share else 'worse'} than the patched rule."
        )
    return (
        f"The patched rule gets {percent(patched.share)}, and {learned.total} lines are too few to say which is better."
    )


def _chart(chosen: int, first: Rate, patched: Rate) -> Chart:
    stops = list(EXAMPLES.stops)
    names = [f"{each:,}" for each in stops]
    scores = [100 * results.tagger_score(each).share for each in stops]
    levels = [100 * first.share, 100 * patched.share]
    return Chart(
        [
            chart.rules(y=levels, label="Written rules", dashed=True, width=2),
            chart.labels(names[-1:], levels[:1], [f"A first rule: {percent(first.share)}"], align="right", dy=-10),
            chart.labels(names[:1], levels[1:], [f"The rule, patched: {percent(patched.share)}"], align="left", dy=-10),
            chart.line(names, scores, label="Learned tagger"),
            chart.dots(
                [f"{chosen:,}"],
                [scores[stops.index(chosen)]],
                label="Your choice",
                colour=palette.YOURS,
                size=200,
                opacity=1,
            ),
        ],
        Axis("Examples it learned from", kind="name", domain=names),
        Axis("Lines read rightly", PER_CENT, (-3, 100)),
        alt=f"The tagger goes from {scores[0]:.0f}% with {count(stops[0], 'example')} to {scores[-1]:.0f}% with "
        f"{stops[-1]:,}. The first rule gets {percent(first.share)} and the patched rule {percent(patched.share)}.",
        height=340,
    )
