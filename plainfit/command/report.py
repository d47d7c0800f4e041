"""An analysis in plain sentences for the terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

from mlcore.analysis.base import Analysis
from mlcore.analysis.regression import Regression
from mlcore.words import count, fixed, quoted
from plainfit import receipt, summary

if TYPE_CHECKING:
    from mlcore.analysis.classification import Classification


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
        covered = quote.fixed_amount and f"A fixed {quote.fixed_amount} would have covered 8 in 10 such cases."
        record = analysis.track_record(coverage) if isinstance(analysis, Regression) else ""
        sections.append([f"Where {quote.case}, it predicts {quote.answer}.", quote.doubt, covered, record])
    sections += [[f"Warning: {each.title.lower()}.", each.seen, each.matters, each.advice] for each in card.warnings]
    sections.append([card.passed_line, card.not_run_line])
    if request.group:
        groups = analysis.groups(request.group)
        lines = [f"  {each.label} ({count(each.rows, 'row')}): {analysis.describe_group(each)}" for each in groups]
        sections.append([f"By {quoted(request.group)}:", *lines, analysis.stand_in(request.group)])
    kinds = [f"{quoted(name)}: {receipt.kind(analysis.table.column(name))}." for name in (*request.x, request.y)]
    used = f"Used {count(len(analysis.cases), 'row')}. {receipt.opening(analysis.table)}"
    sections.append([used, *kinds, *map(receipt.left_out, analysis.left_out)])
    return "\n\n".join("\n".join(filter(None, section)) for section in sections)
