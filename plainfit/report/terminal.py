"""A report as plain text."""

from plainfit.report.sections import Report


def terminal(report: Report) -> str:
    sections = (each.titled for each in report.sections())
    return "\n\n".join([f"{report.result.title}, in {report.source}", *sections])
