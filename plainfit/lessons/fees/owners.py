"""Who supplied what: the live model's data, human choices and learned numbers."""

from html import escape

import streamlit as st

from mlcore.words import count
from plainfit.kit import text
from plainfit.kit.controls import bends
from plainfit.kit.lesson import Ending, Settings
from plainfit.kit.page import Page
from plainfit.lessons.fees import controls, results
from plainfit.lessons.fees.controls import COST, EXAMPLES, PLAIN
from plainfit.lessons.fees.results import Recipe

ENDING = Ending(
    "These are questions, not legal advice. The answers depend on the contract and the jurisdiction.",
    "If we leave, what happens to our data, and to what your model learned from it?",
)

_MOST_LISTED = 6
Rows = list[tuple[str, str]]


def show(page: Page) -> None:
    recipe = Recipe.of(page.settings)
    page.sidebar(*controls.for_judging(recipe.subject))
    _panels(recipe, page.settings)
    numbers = count(len(results.model(recipe).weights) + 1, "number")
    page.takeaway(
        f"What it learned from {recipe.subject.cases(recipe.examples)} is kept as {numbers}.",
        "Delete the data, and the model goes on quoting. Settle who owns each part before training starts.",
    )
    with page.detail():
        page.try_this(
            {"Same data, other choices": PLAIN | {COST: "under"}, "Same choices, more data": PLAIN | {EXAMPLES: 200}}
        )
        text.say(
            "Change the data or any choice, and the [[learned numbers|parameter]] usually change. "
            "Neither the firm nor the builder could have produced them alone.",
            "The numbers can be confidential too. These ones tell a rival how the firm prices its work.",
        )
        text.small(recipe.subject.source)


def _data(recipe: Recipe) -> Rows:
    subject, training = recipe.subject, recipe.papers.training
    x, y = training.x, training.y
    return [
        ("Learned from", subject.cases(len(training))),
        ("Kept for exams", subject.cases(len(recipe.papers.validation) + len(recipe.papers.test))),
        (f"Lowest {subject.outcome}", subject.exact(y.min())),
        (f"Highest {subject.outcome}", subject.exact(y.max())),
        (f"{subject.main.name.capitalize()}, up to", subject.main.unit(x.max(), whole=True)),
    ]


def _choices(recipe: Recipe, settings: Settings) -> Rows:
    subject, degree = recipe.subject, results.model(recipe).degree
    names = [subject.inputs[column].name for column in recipe.columns]
    shape = f"curve, {bends(degree)}" if degree > 1 else "straight line" if recipe.columns else "one flat figure"
    return [
        ("Predict", subject.outcome),
        ("From", names[0] if len(names) == 1 else count(len(names), "input") if names else "nothing"),
        ("Shape", shape),
        ("Cost", controls.COST.options[settings[controls.COST]].lower()),
        ("Examples", f"{recipe.examples}"),
    ]


def _numbers(recipe: Recipe) -> Rows:
    subject = recipe.subject
    model = results.model(recipe)
    intercept, *weights = model.coefficients
    rows = [("Base amount", subject.exact(intercept))]
    for (column, power), weight in zip(model.terms, weights, strict=True):
        name = subject.inputs[column].name
        if power > 1:
            amount = "under a millionth" if 0 < abs(weight) < 1e-6 else subject.unit(weight)
            rows.append((f"× {name}{' ¹²³⁴⁵⁶⁷⁸⁹'[power]}", amount))
        else:
            rows.append((f"× {name}", subject.exact(weight) if column else subject.slope(weight)))
    if len(rows) > _MOST_LISTED:
        return [*rows[: _MOST_LISTED - 1], ("and", f"{len(rows) - _MOST_LISTED + 1} more")]
    return rows


def _panel(tone: str, title: str, supplier: str, rows: Rows, question: str) -> str:
    facts = "".join(f"<dt>{escape(name)}</dt><dd>{escape(value)}</dd>" for name, value in rows)
    return (
        f'<section style="--tone:var(--pf-{tone})"><p class="pf-eyebrow">{title}</p><p>{supplier}</p><dl>{facts}</dl>'
        f"<footer><b>Open question.</b> {question}</footer></section>"
    )


def _panels(recipe: Recipe, settings: Settings) -> None:
    data = _panel(
        "data",
        "The data (made up)",
        "From clients and the firm’s books",
        _data(recipe),
        "Does it belong to the clients or to the firm? Did anyone agree to its use for training?",
    )
    choices = _panel(
        "yours",
        "The choices",
        "From whoever built the model",
        _choices(recipe, settings),
        "Are they the builder’s know-how, or work the firm paid for? Who answers for a bad one?",
    )
    numbers = _panel(
        "model",
        "The learned numbers",
        "From the machine, given the other two",
        _numbers(recipe),
        "No person wrote them. Can anyone own them? May the builder sell them to a rival firm?",
    )
    st.html(f'<div class="fees-owners">{data}{choices}{numbers}</div>')
