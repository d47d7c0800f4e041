"""What does your spreadsheet say?"""

from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.lessons.your_data import (
    LESSON,
    checks_part,
    choices,
    export_part,
    fit_part,
    groups_part,
    predict_part,
    receipt_part,
    source,
)

SHOW = {
    "line": fit_part.show,
    "checks": checks_part.show,
    "predict": predict_part.show,
    "groups": groups_part.show,
    "export": export_part.show,
}

page = Page(LESSON)
bench = source.current_bench(page)
choices.sidebar(page, bench)
analysis = choices.analysis_or_question(page, bench)

if page.part == "receipt":
    receipt_part.show(bench, analysis)
elif analysis:
    fit_part.verdict(page, analysis)
    SHOW[page.part](page, bench, analysis)
    if page.part != "line":  # which names it beside the chart
        text.small(f"{bench.source}.")

page.end(
    limits="The checks see only this file. They cannot tell who is not in it, or what next year will bring.",
    ask="On cases it had never seen, how much better was it than guessing the average?",
)
