"""The handout and the facilitator's guide: two printable pages, each made from the running order."""

from pathlib import Path

import jinja2

from plainfit import catalogue
from plainfit.kit import share
from plainfit.workshop import order as orders
from plainfit.workshop.order import Order, Step
from plainfit.workshop.slides import QUESTIONS

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_ACTIVITIES = {
    orders.WELCOME: "Welcome",
    orders.CONTEST: "Game",
    orders.SURVEY: "The room's own data",
    orders.CHECKLIST: "Checklist",
}


def handout(order: Order, base: str) -> str:
    """For participants: the questions with room to write, and the answers on a page of their own."""
    return _render("handout.html", order, base)


def guide(order: Order, base: str) -> str:
    return _render("guide.html", order, base)


def clock(minutes: float) -> str:
    """Time since the start, as 1:05."""
    return "{}:{:02}".format(*divmod(int(minutes), 60))


def kind(step: Step) -> str:
    return (_ACTIVITIES.get(step.page) or catalogue.PAGES[step.page].title) + ", with a poll" * bool(step.options)


def _render(template: str, order: Order, base: str) -> str:
    def link(step: Step) -> str:
        return share.link(base, step.page, step.settings(revealed=True).to_query())

    helpers = {"clock": clock, "kind": kind, "link": link, "notes": orders.NOTES, "questions": QUESTIONS}
    return _TEMPLATES.get_template(template).render(order=order, checklist=orders.CHECKLIST, **helpers)
