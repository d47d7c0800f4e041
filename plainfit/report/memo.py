"""A memo that opens offline and prints on a page or two."""

from datetime import date
from functools import cache
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from mlcore.analysis.base import Analysis
from mlcore.analysis.regression import Regression
from plainfit.report import receipt, summary
from plainfit.report.charts import main_chart
from plainfit.report.svg import svg


@cache
def _template() -> Template:
    markup = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    return Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True).from_string(markup)


def memo(analysis: Analysis, source: str, coverage: float, quote: summary.Quote | None = None) -> bytes:
    """`source` says where the data came from."""
    today = date.today()
    page = _template().render(
        analysis=analysis,
        is_line=isinstance(analysis, Regression),
        source=source,
        today=f"{today.day} {today:%B %Y}",
        chart=svg(main_chart(analysis, new=quote.predictions if quote else None, coverage=coverage)),
        coverage=coverage,
        quote=quote,
        receipt=receipt,
        summary=summary,
    )
    return page.encode()
