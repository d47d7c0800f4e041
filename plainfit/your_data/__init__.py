"""What does your spreadsheet say?"""

from pathlib import Path

from mlcore import InputError
from mlcore.words import count
from plainfit.kit import style
from plainfit.kit.lesson import Ending, Lesson, Part, Settings
from plainfit.kit.page import Page
from plainfit.report.sections import Report
from plainfit.your_data import (
    checks_part,
    columns,
    desk,
    export_part,
    fit_part,
    groups_part,
    predict_part,
    receipt_part,
    source,
    verdict,
)
from plainfit.your_data.bench import Bench
from plainfit.your_data.controls import CONTROLS, QUESTION, SAMPLE, as_choices

ENDING = Ending(
    "The checks see only this file. They cannot tell who is not in it, or what next year will bring.",
    "On cases it had never seen, how much better was it than guessing the average?",
)
_STYLE = Path(__file__).with_name("style.css")
_VIEWS = {
    "line": fit_part.show,
    "checks": checks_part.show,
    "predict": predict_part.show,
    "groups": groups_part.show,
    "export": export_part.show,
}


def prepare(page: Page) -> None:
    desk.follow(page)
    if page.settings[QUESTION] != "predict":
        page.hide_parts("predict", "groups")


def show(page: Page) -> None:
    style.add(_STYLE)
    bench = source.current_bench(page)
    if bench is None:
        return
    columns.show(page, bench)
    result = verdict.result_or_question(bench)
    if page.part == "receipt":
        receipt_part.show(bench, result)
    elif result:
        verdict.show(page, result)
        _VIEWS[page.part](page, bench, Report(result, bench.source, bench.choices.coverage))


PARTS = {
    "line": Part("The fit", show, ENDING),
    "checks": Part("Warnings", show, ENDING),
    "predict": Part("Predict", show, ENDING),
    "groups": Part("Groups", show, ENDING),
    "export": Part("Take it away", show, ENDING),
    "receipt": Part("Receipt", show, ENDING),
}


def facts(settings: Settings) -> dict[str, str]:
    """About the sample, never about an upload."""
    bench = Bench.of_sample(settings[SAMPLE])
    bench.choose(
        **as_choices(settings) | ({} if QUESTION in settings.changed else {"question": bench.choices.request.question})
    )
    try:
        analysis = bench.result()
    except InputError as refusal:
        return {"verdict": str(refusal), "sentence": str(refusal), "rows": "no rows"}
    return {"verdict": analysis.verdict.line, "sentence": analysis.sentence, "rows": count(len(analysis.cases), "row")}


LESSON = Lesson("your-data", PARTS, CONTROLS, facts, prepare)
