"""A report as plain text."""

from plainfit.report.sections import Report


def terminal(report: Report) -> str:
    sections = (f"{each.title}\n{'-' * len(each.title)}\n{each}".strip() for each in report.sections())
    return "\n\n".join([f"{report.result.title}, in {report.source}", *sections])
