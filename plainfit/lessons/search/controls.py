"""What a visitor can set, and the questions the lesson suggests."""

from mlcore.teaching.search import learned
from plainfit.kit.controls import Choice, Slider, Text

QUERY = Text(
    "query",
    "Boolean search",
    'definition /s "adequate protection"',
    term="Boolean search",
    help='Put "a phrase" in quotation marks. /s means in the same sentence. protect! finds any ending. '
    "Brackets group words.",
)
QUESTION = Text("question", "A question in plain words", "what is the definition of adequate protection")
WORD = Text("word", "Type a word", "lender", longest=40)
LESSON_QUESTION = Text("teach", "Ask, then mark the results", "my aunt left me money in her will")
TAUGHT = Choice("taught", "Search to teach", "meaning", options={"meaning": "By meaning", "words": "By words"})
WHY = Text("why", "A question in plain words", "is lying punished with jail")
RESULT = Choice(
    "result",
    "Passage to compare it with",
    "1",
    options={"1": "The nearest", "2": "The second nearest", "3": "The third nearest", "last": "The furthest"},
)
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

CONTROLS = (QUERY, QUESTION, WORD, WHY, RESULT, LESSON_QUESTION, TAUGHT, TRUST, RELATED)

NEW_WORDING = "my late uncle bequeathed me some cash"
NEAR_AND_FAR = {
    "Another with no word in common": "will they shut off my power and heating",
    "A question with no answer here": "how do I bake bread",
}
# These need no download. After changing them, run `python -m data.embed`.
SUGGESTED = QUESTION.default, WHY.default, LESSON_QUESTION.default, NEW_WORDING, *NEAR_AND_FAR.values()
