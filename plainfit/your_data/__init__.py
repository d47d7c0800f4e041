"""What does your spreadsheet say?"""

from mlcore import InputError
from mlcore.words import count
from plainfit.kit import text
from plainfit.kit.lesson import Ending, Lesson, Part, Settings
from plainfit.kit.page import Page
from plainfit.report.sections import Report
from plainfit.your_data import (
    checks_part,
    export_part,
    fit_part,
    groups_part,
    predict_part,
    receipt_part,
    sidebar,
    source,
    verdict,
)
from plainfit.your_data.bench import Bench
from plainfit.your_data.controls import CONTROLS, SAMPLE, as_choices

ENDING = Ending(
    "The checks see only this file. They cannot tell who is not in it, or what next year will bring.",
    "On cases it had never seen, how much better was it than guessing the average?",
)
_VIEWS = {
    "line": fit_part.show,
    "checks": checks_part.show,
    "predict": predict_part.show,
    "groups": groups_part.show,
    "export": export_part.show,
}


def show(page: Page) -> None:
    bench = source.current_bench(page)
    sidebar.show(page, bench)
    result = verdict.result_or_question(bench)
    if page.part == "receipt":
        receipt_part.show(bench, result)
    elif result:
        verdict.show(page, result)
        _VIEWS[page.part](page, bench, Report(result, bench.source, bench.choices.coverage))
        if page.part != "line":  # which names it beside the chart
            text.small(f"{bench.source}.")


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
    bench.choose(**as_choices(settings))
    try:
        analysis = bench.result()
    except InputError as refusal:
        return {"verdict": str(refusal), "sentence": str(refusal), "rows": "no rows"}
    return {"verdict": analysis.verdict.line, "sentence": analysis.sentence, "rows": count(len(analysis.cases), "row")}


LESSON = Lesson("your-data", PARTS, CONTROLS, facts)
