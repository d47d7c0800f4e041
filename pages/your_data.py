"""What does your spreadsheet say?"""

from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.report.sections import Report
from plainfit.your_data import (
    LESSON,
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

SHOW = {
    "line": fit_part.show,
    "checks": checks_part.show,
    "predict": predict_part.show,
    "groups": groups_part.show,
    "export": export_part.show,
}

page = Page(LESSON)
bench = source.current_bench(page)
sidebar.show(page, bench)
result = verdict.result_or_question(bench)

if page.part == "receipt":
    receipt_part.show(bench, result)
elif result:
    verdict.show(page, result)
    SHOW[page.part](page, bench, Report(result, bench.source, bench.choices.coverage))
    if page.part != "line":  # which names it beside the chart
        text.small(f"{bench.source}.")

page.end(
    limits="The checks see only this file. They cannot tell who is not in it, or what next year will bring.",
    ask="On cases it had never seen, how much better was it than guessing the average?",
)
