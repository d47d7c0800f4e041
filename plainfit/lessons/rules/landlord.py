"""Rules for a landlord's claim, dropping out as cases arrive."""

from collections.abc import Sequence
from html import escape

import streamlit as st

from mlcore.teaching.rules import landlord
from mlcore.words import count, dollars
from plainfit.kit import text
from plainfit.kit.page import Page
from plainfit.lessons.rules import results
from plainfit.lessons.rules.controls import CASES_SEEN, OWED, OWN_CASE, RENT


def show(page: Page) -> None:
    seen = page.choose(CASES_SEEN)
    if page.choose(OWN_CASE):
        page.choose(OWED)
        page.choose(RENT)
    cases = results.cases(page.settings)
    trials = landlord.eliminate(cases)
    text.say("**A tenant goes bankrupt. How much may the landlord claim?** The machine guesses at the court's rule.")
    st.html(_grid(cases, trials, seen))

    standing = [trial.rule for trial in trials if trial.standing]
    if len(standing) > 1:
        page.takeaway(
            f"After {count(len(cases), 'case')}, {len(standing)} rules still fit.",
            "Only another case can tell them apart.",
        )
    elif standing:
        page.takeaway(f"One rule is left: {standing[0].lower()}.", "It fits every case so far. That does not prove it.")
    else:
        page.takeaway("No rule is left.", "The court's rule was never on the list, and only your case could show that.")
    if seen < CASES_SEEN.high:
        page.try_this({"Add a case": {CASES_SEEN: seen + 1}})
    elif standing:
        page.try_this({"Try a far larger claim": {OWN_CASE: True, OWED: OWED.default, RENT: RENT.default}})
    else:
        page.try_this({"Start again": {CASES_SEEN: 1, OWN_CASE: False}})
    with page.detail():
        text.say(
            "The machine is never told the law. It lists rules that fit the first case, and drops each one that a "
            "later case contradicts. It can only ever find a rule that is on its list."
        )
        with st.expander("The rule this court really uses"):
            text.say(
                "The cap is 15% of what is owed, but never below one year's rent or above three years'. "
                "In small cases that looks exactly like a cap of one year's rent."
            )
        text.small("Made-up cases, decided by a simplified form of 11 U.S.C. §\u00a0502(b)(6). Teaching text, not law.")


def _grid(cases: Sequence[landlord.Case], trials: Sequence[landlord.Trial], seen: int) -> str:
    def money(amount: int) -> str:
        return dollars(amount, whole=True)

    heads = "".join(
        f"<th scope=col>{f'Case {place}' if place <= seen else 'Your case'}"
        f"<small>owed {money(case.owed)}<br>rent {money(case.rent)} a year</small></th>"
        for place, case in enumerate(cases, 1)
    )
    allowed = "".join(f"<td><b>{money(case.allowed)}</b></td>" for case in cases)
    rows = [f"<tr><th scope=row><b>The court allowed</b></th>{allowed}</tr>"]
    for trial in trials:
        cells = [
            f"<td>✓ {money(answer)}</td>" if answer == case.allowed else f"<td><mark>✕ {money(answer)}</mark></td>"
            for answer, case in zip(trial.answers, cases, strict=False)
        ]
        name = escape(trial.rule) if trial.standing else f"<s>{escape(trial.rule)}</s>"
        rows.append(f"<tr><th scope=row>{name}</th>{''.join(cells)}{'<td></td>' * (len(cases) - len(cells))}</tr>")
    return (
        '<div class="pf-table pf-trials" tabindex="0"><table>'
        f"<thead><tr><th scope=col>Made-up cases</th>{heads}</tr></thead>"
        f"{''.join(rows)}</table></div>"
    )
