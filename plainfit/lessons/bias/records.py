"""A model copies the unfairness in its records."""

from mlcore.stats.rates import Rate
from mlcore.teaching.bias.hiring import Hiring, World
from mlcore.words import listing, percent
from plainfit.kit import text, vega
from plainfit.kit.chart import Chart
from plainfit.kit.page import Page
from plainfit.kit.rates import Crowd, crowds
from plainfit.lessons.bias import results
from plainfit.lessons.bias.controls import COLUMNS, DIALS, FAIR, LEFT_OUT, SHUFFLE
from plainfit.lessons.bias.pictures import INPUTS, MADE_UP, weight
from plainfit.lessons.bias.results import ALIKE, LUCK, SLIGHT


def show(page: Page) -> None:
    page.sidebar(*DIALS, COLUMNS, SHUFFLE)
    past, columns = results.world(page.settings), page.settings[COLUMNS]
    result = results.outcome(past, columns)
    with vega.row((3, 2), _applicants(result)):
        text.say(
            "A **made-up** firm hires Circles and Triangles, who are **equally able**. Its model learns from managers' "
            "old ratings, and scores applicants like this:"
        )
        text.figures(*(weight(result, column, columns) for column in INPUTS))
        page.try_this({"Fair records": FAIR, "Fair, but few Triangles": LEFT_OUT}, here_only=True)
    page.takeaway(*on_records(past, columns))
    page.explain(
        f"The model was asked only to copy the old ratings. It gets {percent(result.accuracy)} of its decisions "
        "right overall, and a brochure would stop there. To find [[bias]], count the mistakes for each group.",
        "**It gets in by two doors.** If managers marked able Triangles down, every such [[label]] teaches the "
        "model that Triangles do worse. And if few Triangles are in the records, it learns what a good Circle "
        "looks like: a Circle's ability shows mostly in the exam, and a Triangle's mostly in work experience.",
    )


def _applicants(result: Hiring) -> Chart:
    def row(*rates: Rate) -> list[Crowd]:
        return [
            Crowd(name, f"{round(100 * rate.share)} in 100", rate, shape)
            for (name, (_, shape)), rate in zip(MADE_UP.items(), rates, strict=True)
        ]

    return crowds(
        {
            "Could do the job, but turned away": row(result.circles.miss_rate, result.triangles.miss_rate),
            "Could not do the job, but hired": row(result.circles.false_alarm_rate, result.triangles.false_alarm_rate),
        },
        wrong="The model's mistakes",
        right="Decided rightly",
    )


def on_records(past: World, columns: str) -> tuple[str, str]:
    result = results.outcome(past, columns)
    circles, triangles = result.turned_away
    lead = f"Of 100 able Triangles, the model turns away {triangles}. Of 100 able Circles, {circles}."
    if abs(result.gap) <= SLIGHT:
        return lead, ALIKE
    if results.may_be_luck(past, columns):
        return lead, LUCK
    return lead, f"Nobody told it to. It learned from records that {listing(results.faults(past, result))}."
