"""What does your spreadsheet say?"""

from dataclasses import replace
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
_OTHER_QUESTIONS = {  # the name of the first part, and the ending
    "compare": (
        "The gap",
        Ending(
            "It sees only the columns in this file, and only the people who are in it. It is not legal advice.",
            "What did you allow for, who chose it, and how large a gap could you have missed?",
        ),
    ),
    "audit": (
        "The check",
        Ending(
            "It takes the recorded outcomes as true, though they can carry bias of their own. It is not legal advice.",
            "What are its false alarms and misses for each group, on cases like ours that it had never seen?",
        ),
    ),
}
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
    if wording := _OTHER_QUESTIONS.get(page.settings[QUESTION]):
        page.hide_parts("predict", "groups")
        page.parts = {name: replace(part, ending=wording[1]) for name, part in page.parts.items()}
        page.parts["line"] = Part(wording[0], show, wording[1])


def show(page: Page) -> None:
    style.add(_STYLE)
    bench = source.current_bench(page)
    if bench is None:
        return
    columns.show(page, bench)
    result = verdict.result_or_question(page, bench)
    if page.part == "receipt":
        receipt_part.show(bench, result)
    elif result:
        verdict.show(page, result)
        report = Report(result, bench.source, bench.choices.coverage)
        _VIEWS[page.part](page, bench, report)
        if page.part == "line" and result.request.question == "audit":
            export_part.questions(page, report)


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
