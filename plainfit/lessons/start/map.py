"""The map of AI, machine learning and analytics, and where some familiar systems sit on it."""

from dataclasses import dataclass
from html import escape

import streamlit as st

from plainfit.kit.lesson import Ending
from plainfit.kit.page import Page
from plainfit.lessons.start.controls import SYSTEM

ENDING = Ending(
    "People draw these borders differently, and one product can mix several kinds.",
    "When you say AI, which part learned from examples, and which part did people write?",
)


@dataclass(frozen=True)
class System:
    places: tuple[str, ...]  # names in _PLACES
    lead: str
    why: str


_LEARNS = ("ai", "learning")
SYSTEMS = {
    "rent": System(
        (*_LEARNS, "supervised", "number", "prediction"),
        "A rent estimator is supervised learning that predicts a number.",
        "It learns from flats whose rent is known, to price the next one.",
    ),
    "spam": System(
        (*_LEARNS, "supervised", "category", "prediction"),
        "A spam filter is supervised learning that predicts a category.",
        "It learns from messages that people marked as spam or not.",
    ),
    "pay": System(
        (*_LEARNS, "analytics", "supervised", "number", "inference"),
        "A pay-gap study is inference, where machine learning and analytics overlap.",
        "It fits the same kind of line as a rent estimator, but to understand a link, not to guess anyone's pay.",
    ),
    "piles": System(
        (*_LEARNS, "unsupervised"),
        "Sorting files by topic is unsupervised learning.",
        "Nobody names the topics. The machine puts similar files together, and people decide what each pile means.",
    ),
    "game": System(
        (*_LEARNS, "reinforcement"),
        "A self-taught chess player is reinforcement learning.",
        "Nobody shows it the right move. It plays, and does more of whatever led to a win.",
    ),
    "tax": System(
        ("ai", "rules"),
        "A tax-advice wizard can be called AI, but it learns nothing.",
        "People wrote every rule, so each answer can be traced to one.",
    ),
    "dashboard": System(
        ("analytics", "reports"),
        "A sales dashboard is analytics without machine learning.",
        "It adds up what happened, and works out no rule.",
    ),
}
_PLACES = {
    "ai": ("Artificial intelligence", "seems to need judgement"),
    "analytics": ("Analytics", "uses data to inform decisions"),
    "learning": ("Machine learning", "works out its rule from examples"),
    "rules": ("Written rules", "people spell out each step"),
    "reports": ("Reports", "totals and charts"),
    "reinforcement": ("Reinforcement", "learns from rewards"),
    "unsupervised": ("Unsupervised", "finds groups by itself"),
    "supervised": ("Supervised", "learns from right answers"),
    "number": ("A number", "regression"),
    "category": ("A category", "classification"),
    "prediction": ("Prediction", "guess the next case"),
    "inference": ("Inference", "understand a link"),
}


def show(page: Page) -> None:
    left, right = st.columns([1, 4])
    with left:
        system = SYSTEMS[page.ask(SYSTEM)]
    right.html(_drawing(system))
    page.takeaway(system.lead, system.why)
    page.explain(
        "[[Machine learning]] is one way to build [[artificial intelligence]], and one of the tools of "
        "[[analytics]]. It comes in three kinds: [[supervised|supervised learning]], "
        "[[unsupervised|unsupervised learning]] and [[reinforcement learning]].",
        "Most of Plainfit is supervised. The answer may be a number ([[regression]]) or a category "
        "([[classification]]), and the aim may be [[prediction]] or [[inference]].",
    )


def _drawing(system: System) -> str:
    """The map as HTML, with the places where `system` belongs ticked."""

    def place(key: str) -> str:
        name, meaning = _PLACES[key]
        here = key in system.places
        return (
            f'<div class="pf-place pf-at-{key}{" pf-here" * here}">'
            f"<b>{'✓ ' * here}{escape(name)}</b> <small>{escape(meaning)}</small></div>"
        )

    def fork(question: str, first: str, second: str) -> str:
        return f'<div><p class="pf-eyebrow">{question}</p>{place(first)}{place(second)}</div>'

    regions = ("ai", "rules", "learning", "reinforcement", "unsupervised", "supervised", "analytics", "reports")
    return (
        f'<div class="pf-map">{"".join(map(place, regions))}</div><div class="pf-forks">'
        f"{fork('Supervised: what is the answer?', 'number', 'category')}"
        f"{fork('Supervised: what is it for?', 'prediction', 'inference')}</div>"
    )
