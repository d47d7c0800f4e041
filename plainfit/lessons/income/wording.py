"""How the lesson writes its amounts and scores."""

from mlcore.teaching.income.explained import Explained
from mlcore.words import dollars, fixed

UNKNOWN = "not known"


def money(amount: float) -> str:
    """Three digits and no cents, so that rounding dust is $0. Rounding twice could change the last digit."""
    return dollars(amount if abs(amount) >= 100 else round(amount))


def exact(amount: float) -> str:
    return dollars(round(amount), whole=True)


def leaning(amount: float) -> str:
    return f"{money(abs(amount))} too {'high' if amount > 0 else 'low'}" if round(amount) else "right"


def score(r2: float) -> str:
    return fixed(r2) if r2 > -10 else "below −10"


def card_score(explained: Explained | None) -> str:
    """Beside a sentence about it, an R² is never rounded to 0 or 1, which have meanings of their own."""
    if not explained or not explained.varies:
        return UNKNOWN
    r2, rounded = round(explained.r2, 9), round(explained.r2, 2)
    if rounded in (0, 1) and r2 != rounded:
        return f"just {'above' if r2 > rounded else 'below'} {abs(rounded):.0f}"
    return score(r2)


def shape(degree: int) -> str:
    return "curve" if degree > 1 else "line"
