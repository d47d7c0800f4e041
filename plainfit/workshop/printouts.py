"""The handout, with and without its answers, and the facilitator's guide: pages to print, from the running order."""

import re
from pathlib import Path
from typing import Any

import jinja2

from plainfit.kit import share, style
from plainfit.workshop import penguins, pictures
from plainfit.workshop.order import CHECKLIST, CONTEST, NOTES, Order, Step
from plainfit.workshop.slides import QUESTIONS

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_APP_RULES = Path(style.__file__).with_suffix(".css").read_text(encoding="utf-8")
_TEMPLATES.globals["key_rules"] = "\n".join(re.findall(r"^\.pf-key[^}]*}", _APP_RULES, re.M))


def handout(order: Order) -> str:
    """For participants: each question with its picture and room to write. No answer is anywhere in the file."""
    return _render("handout.html", order)


def with_answers(order: Order, base: str) -> str:
    """The answers follow on pages of their own. They link to the app only where other computers can reach it."""

    def link(step: Step) -> str:
        reachable = step.lesson and not share.is_local(base)
        return share.link(base, step.page, step.settings(revealed=True).to_query()) if reachable else ""

    return _render("answers.html", order, link=link)


def guide(order: Order) -> str:
    return _render("guide.html", order, notes=NOTES)


def _render(template: str, order: Order, **more: Any) -> str:
    names = {"checklist": CHECKLIST, "contest": CONTEST, "questions": QUESTIONS, "source": penguins.SOURCE}
    return _TEMPLATES.get_template(template).render(order=order, pictures=pictures.of, **names, **more)
