"""A step's charts as SVG, for paper. Its part is run with no screen, and what it draws is collected."""

import re
import threading
from dataclasses import dataclass
from functools import lru_cache

import pyarrow as pa

from plainfit.kit import vega
from plainfit.kit.page import Page
from plainfit.server import internals
from plainfit.workshop import penguins
from plainfit.workshop.order import CONTEST, Step

_SHEET_WIDTH = 860
_WIDEST = 520
_MOST = 4
_one_at_a_time = threading.Lock()  # with no screen, every part shares one session state


@dataclass(frozen=True)
class Picture:
    svg: str
    alt: str
    key: str  # markup


@lru_cache(maxsize=64)
def of(step: Step, *, revealed: bool) -> list[Picture]:
    """Call outside a page's run, so that it can reach nobody's screen or spreadsheet."""
    charts = _charts(step, revealed=revealed)[:_MOST]
    width = _WIDEST if len(charts) == 1 else _SHEET_WIDTH // 2
    return [Picture(_svg(each, width), each.chart.alt, vega.key(*each.chart.layers)) for each in charts]


def _charts(step: Step, *, revealed: bool) -> list[vega.Drawn]:
    if step.lesson is None:
        return [vega.Drawn(penguins.picture(revealed=revealed))] if step.page == CONTEST else []
    settings = step.settings(revealed=revealed)
    page = Page(step.lesson, settings, staged=True, on_phone=True, answer_shows=False, revealed=revealed, frozen=True)
    with _one_at_a_time, internals.no_screen(), vega.collected() as charts:
        page.show()
    return charts


def _svg(drawn: vega.Drawn, width: int) -> str:
    import vl_convert  # large, and only the handout needs it

    spec = vega.spec(drawn.chart)
    tables = {name: pa.ipc.open_stream(rows).read_all() for name, rows in spec["datasets"].items()}
    spec |= {
        "datasets": {name: table.to_pylist() for name, table in tables.items()},
        "params": [{"name": name, "value": value} for name, value in (drawn.params or {}).items()],
        "width": drawn.chart.height if drawn.square else width,
        "autosize": {"type": "fit", "contains": "padding"},
        "padding": 12,
        "background": None,
    }
    svg = vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])
    # Every picture names its clipping paths alike, and they share one page.
    return re.sub(r'( id="|="url\(#)', rf"\1p{hash(svg) % 16**8:x}", svg)
