"""What a visitor can set, and the questions the lesson suggests."""

from typing import Any

from mlcore.teaching.search import learned
from plainfit.kit.controls import Control, Slider, Text

QUERY = Text(
    "query",
    "Boolean search",
    'definition /s "adequate protection"',
    term="Boolean search",
    help='Put "a phrase" in quotation marks. /s means in the same sentence. protect! finds any ending. '
    "Brackets group words.",
)
QUESTION = Text("question", "Search that has learned", "what is the definition of adequate protection")
WORD = Text("word", "Type a word", "lender", longest=40)
LESSON_QUESTION = Text("teach", "Ask, then mark the results", "can my employer sack me for going bankrupt")
TRUST = Slider(
    "trust",
    "Weight of related words",
    round(100 * learned.TRUST),
    low=0,
    high=100,
    step=5,
    format="%d%%",
    help="How much the words it adds count, beside the words you typed. At 0% it uses only yours.",
)
RELATED = Slider("related", "Words added for each you type", learned.ASSOCIATES, low=1, high=10)

CONTROLS = (QUERY, QUESTION, WORD, LESSON_QUESTION, TRUST, RELATED)

WITHOUT_THE_TERM: dict[Control[Any], str] = {
    QUERY: "lender AND security AND fall! AND value",
    QUESTION: "what if a lender's security falls in value",
}
NEW_WORDING: dict[Control[Any], str] = {LESSON_QUESTION: "could I be sacked"}
