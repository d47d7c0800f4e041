"""An analysis in plain sentences for the terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from mlcore.analysis.base import Analysis
from mlcore.analysis.regression import Regression
from mlcore.checks.findings import Finding
from mlcore.models.request import Request
from mlcore.words import count, fixed, listing, quoted
from plainfit.command.options import how_to_apply
from plainfit.report import receipt, summary

if TYPE_CHECKING:
    from mlcore.analysis.classification import Classification


def _similar(analysis: Analysis, quote: summary.Quote) -> str:
    _, rows = summary.similar_rows(analysis, quote.predictions)
    outcomes = listing(f"{row[0]} ({row[-1]})" for row in rows)
    return f"The most similar past rows, with their {quoted(analysis.request.y)}: {outcomes}."


def _warning(warning: Finding, request: Request) -> list[str]:
    remedy = warning.remedy and how_to_apply(warning.remedy, request)
    words = [warning.seen, warning.matters, warning.advice, receipt.rows_concerned(warning), remedy or ""]
    return [f"Warning: {warning.title.lower()}.", *words]


def report(analysis: Analysis, quotes: Sequence[summary.Quote], coverage: float) -> str:
    card, request = analysis.report_card, analysis.request
    sections = [[card.verdict.line]]
    if isinstance(analysis, Regression):
        r2 = f"R² is {fixed(analysis.line.fit.r2)}."
        sections.append([analysis.equation, *analysis.meanings, f"{r2} {analysis.scores[0]}", *analysis.scores[1:]])
    else:
        mistakes = cast("Classification", analysis).commonest_mistakes()
        sections.append([analysis.sentence, *analysis.scores, *mistakes])
    sections.append([analysis.cause_note])
    for quote in quotes:
        covered = quote.fixed_amount and f"A fixed {quote.fixed_amount} {summary.COVERS}."
        sections.append(
            [f"Where {quote.case}, it predicts {quote.answer}.", quote.doubt, covered, _similar(analysis, quote)]
        )
    if quotes and isinstance(analysis, Regression):
        sections.append([analysis.track_record(coverage), analysis.budget_note])
    sections += [_warning(each, request) for each in card.warnings]
    sections.append([card.passed_line, card.not_run_line])
    if request.group:
        groups = analysis.groups(request.group)
        lines = [f"  {each.label} ({count(each.rows, 'row')}): {analysis.describe_group(each)}" for each in groups]
        sections.append([f"By {quoted(request.group)}:", *lines, analysis.stand_in(request.group)])
    kinds = [f"{quoted(name)}: {receipt.kind(analysis.table.column(name))}." for name in (*request.x, request.y)]
    used = f"Used {count(len(analysis.cases), 'row')}. {receipt.opening(analysis.table)}"
    sections.append([used, *kinds, *map(receipt.left_out, analysis.left_out)])
    return "\n\n".join("\n".join(filter(None, section)) for section in sections)
