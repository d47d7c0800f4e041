"""The handout and the facilitator's guide: two printable pages, each made from the running order."""

from pathlib import Path

import jinja2

from plainfit.kit import share
from plainfit.report.svg import svg
from plainfit.workshop import penguins
from plainfit.workshop.order import CHECKLIST, CONTEST, NOTES, Order, Step
from plainfit.workshop.slides import QUESTIONS

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def handout(order: Order, base: str) -> str:
    """For participants: the questions with room to write, and the answers on a page of their own."""
    return _render("handout.html", order, base)


def guide(order: Order, base: str) -> str:
    return _render("guide.html", order, base)


def _render(template: str, order: Order, base: str) -> str:
    def link(step: Step) -> str:
        return share.link(base, step.page, step.settings(revealed=True).to_query())

    def picture(step: Step, *, revealed: bool) -> str:
        """Only the game has one, to be played with a pencil. A lesson's charts exist only while its page runs."""
        return svg(penguins.picture(revealed=revealed)) if step.page == CONTEST else ""

    helpers = {"link": link, "picture": picture, "notes": NOTES, "questions": QUESTIONS, "source": penguins.SOURCE}
    return _TEMPLATES.get_template(template).render(order=order, checklist=CHECKLIST, **helpers)
