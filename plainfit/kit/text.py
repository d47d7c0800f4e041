"""Words on the page. Everything here shows its text as typed, except `say`, which is for the project's own prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape

import streamlit as st

from mlcore import InputError
from plainfit import glossary

_WORD_JOINER = "\u2060"
# Screen readers get a label's backslashes too, so only signs that can mean something where they stand get one.
_MARKUP = re.compile(
    r"""[\\`*\[\]<>$~|#]
    | (?<![^\W_])_ | _(?![^\W_])  # not inside a word
    | &(?=\S) | :(?=\S)
    | ^[-+] | (?<=\d)[.)](?!\S)  # the start of a list
    """,
    re.VERBOSE,
)
_NEGATIVE_MONEY = re.compile(r"(?<!\S)\(?−[^\w\s]\S{1,20}(?!\S)")


def literal(text: str) -> str:
    """`text` made safe for anything Streamlit reads as Markdown: labels, headings, captions."""
    # Links, emoji codes and arrows are found after backslashes are removed, so an invisible joiner breaks them up.
    unlinked = re.sub(r"(?i):(?=\S)|@|www(?=\.)|<(?=[-=])|-(?=[->])|[>~](?==)", rf"\g<0>{_WORD_JOINER}", text)
    return _MARKUP.sub(r"\\\g<0>", " ".join(unlinked.split()))


def _term(shown: str, name: str) -> str:
    meaning = escape(glossary.define(name))
    return f'<span class="pf-term" tabindex="0">{shown}<span role="tooltip">{meaning}</span></span>'


def _marked_up(prose: str) -> str:
    bold = re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", escape(prose, quote=False))
    return re.sub(r"\[\[(.+?)(?:\|(.+?))?\]\]", lambda found: _term(found[1], found[2] or found[1]), bold)


def say(*paragraphs: str) -> None:
    """The project's own prose, with **bold** and glossary terms: [[model]] or [[shown words|model]]."""
    st.html(f'<div class="pf-prose">{"".join(f"<p>{_marked_up(each)}</p>" for each in paragraphs)}</div>')


def plain(*paragraphs: str) -> None:
    st.html(f'<div class="pf-prose">{"".join(f"<p>{escape(each)}</p>" for each in paragraphs)}</div>')


def small(note: str) -> None:
    """Small print, such as where the data comes from."""
    st.html(f'<p class="pf-small">{escape(note)}</p>')


def eyebrow(label: str) -> None:
    st.html(f'<p class="pf-eyebrow">{escape(label)}</p>')


def heading(words: str) -> None:
    st.html(f'<h2 class="pf-heading">{escape(words)}</h2>')


def equation(words: str) -> None:
    """A learned rule, written out."""
    st.html(f'<p class="pf-card pf-learned pf-equation">{escape(words)}</p>')


def _lead_and_rest(lead: str, rest: str) -> str:
    # Browsers break a line between − and $, which leaves a loss looking like a gain.
    lead, rest = (_NEGATIVE_MONEY.sub(r'<span class="pf-whole">\g<0></span>', escape(each)) for each in (lead, rest))
    return f"<strong>{lead}</strong> {rest}"


def takeaway(lead: str, rest: str = "") -> None:
    """The sentence to remember. A part uses `page.takeaway`, which keeps it back until a workshop's reveal."""
    st.html(f'<p class="pf-takeaway" role="status">{_lead_and_rest(lead, rest)}</p>')


def notice(tone: str, lead: str, rest: str = "") -> None:
    """A boxed message whose `tone` is "good", "info", "care" or "bad"."""
    st.html(f'<p class="pf-notice pf-{tone}" role="status">{_lead_and_rest(lead, rest)}</p>')


def warning(lead: str, rest: str = "") -> None:
    notice("care", lead, rest)


@dataclass(frozen=True)
class Figure:
    """A number on a card. `learned` marks a parameter; `term` puts the technical word and its meaning beside it."""

    label: str
    value: str
    note: str = ""
    term: str | None = None
    learned: bool = False


def figures(*shown: Figure) -> None:
    def note(figure: Figure) -> str:
        return " · ".join(filter(None, [escape(figure.note), figure.term and _term(escape(figure.term), figure.term)]))

    cards(card(each.label, f"<b>{escape(each.value)}</b>", note(each), each.learned) for each in shown)


def card(label: str, value: str, note: str, learned: bool) -> str:
    """`value` and `note` are markup."""
    small = " · ".join(filter(None, ["learned" * learned, note]))
    inside = f"<span>{escape(label)}</span>{value}<small>{small}</small>"
    return f'<div class="pf-card{" pf-learned" * learned}">{inside}</div>'


def cards(markup: Iterable[str]) -> None:
    st.html(f'<div class="pf-cards">{"".join(markup)}</div>')


def table(header: Sequence[str], rows: Iterable[Sequence[object]], *, numeric: Sequence[int] = ()) -> None:
    """A short table of text. The columns whose positions are in `numeric` line up on the right."""

    def line(cells: Sequence[object], tag: str) -> str:
        aligned = (
            f"<{tag}{' class=pf-number' * (place in numeric)}>{escape(str(cell))}</{tag}>"
            for place, cell in enumerate(cells)
        )
        return f"<tr>{''.join(aligned)}</tr>"

    body = "".join(line(row, "td") for row in rows)
    st.html(f'<div class="pf-table" tabindex="0"><table><thead>{line(header, "th")}</thead>{body}</table></div>')


def ending(limits: str, ask: str) -> None:
    st.html(
        f'<div class="pf-ending"><div><p class="pf-eyebrow">What this does not show</p><p>{escape(limits)}</p></div>'
        f'<div><p class="pf-eyebrow">Ask whoever sells you a model</p><p>{escape(ask)}</p></div></div>'
    )


@contextmanager
def refusals() -> Iterator[None]:
    """Show a refusal as a message, in place of the rest of the block."""
    try:
        yield
    except InputError as refusal:
        notice("bad", str(refusal))
