"""A memo that opens offline and prints on a few pages."""

from datetime import date
from functools import cache
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from mlcore.analysis.blocks import Block, Cards, Gallery, Picture, Section
from plainfit.report.charts import drawn
from plainfit.report.sections import Report
from plainfit.report.svg import svg


@cache
def _template() -> Template:
    markup = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    return Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True).from_string(markup)


def memo(report: Report) -> bytes:
    def drawing(block: Block, *, small: bool = False) -> object:
        if isinstance(block, Gallery):
            return {"figures": [(name, words, drawing(each, small=True)) for name, words, each in block.items]}
        return svg(drawn(block.make(), report.result.cases), small=small) if isinstance(block, Picture) else block

    def shown(section: Section) -> list[object]:
        # An estimate's picture is the main one with the case marked on it, and paper has room for only one of them.
        repeated = section.picture if section.title == report.result.answer.title and report.quotes else None
        blocks = (each for each in section.blocks if each is not repeated and not isinstance(each, Cards))
        return list(map(drawing, blocks))

    today, sections = date.today(), [(each.title, shown(each)) for each in report.sections()]
    return _template().render(report=report, sections=sections, today=f"{today.day} {today:%B %Y}").encode()
