"""A Boolean query, parsed into a tree. NOT binds tightest, then /s, then AND, then OR."""

import re
from dataclasses import dataclass

from mlcore.errors import InputError
from mlcore.teaching.search.wording import words

AND, OR, NOT, SAME_SENTENCE = "AND", "OR", "NOT", "/s"
LONGEST = 200
_DEEPEST = 12
_CONNECTORS = {"and": AND, "&": AND, "or": OR, "not": NOT, "/s": SAME_SENTENCE, "w/s": SAME_SENTENCE}
_LOOSEST_FIRST = (OR, AND, SAME_SENTENCE)
_TOKEN = re.compile(r'"[^"]*"|[()]|[^\s()"]+')


@dataclass(frozen=True)
class Term:
    """A word, or words that must come together. With `open_ended`, the last may carry on: "protect!"."""

    words: tuple[str, ...]
    open_ended: bool = False

    def __str__(self) -> str:
        written = " ".join(self.words) + "!" * self.open_ended
        return f'"{written}"' if len(self.words) > 1 or written in _CONNECTORS else written


@dataclass(frozen=True)
class Join:
    connector: str
    parts: tuple["Query", ...]

    def __str__(self) -> str:
        parts = [f"({part})" if isinstance(part, Join) and part.connector != NOT else str(part) for part in self.parts]
        return f"{NOT} {parts[0]}" if self.connector == NOT else f" {self.connector} ".join(parts)


Query = Term | Join


def parse(text: str) -> Query:
    """Words side by side must all appear, as if joined by AND."""
    if len(text) > LONGEST:
        raise InputError(f"Keep the query to {LONGEST} characters.")
    straight = re.sub("[“”„]", '"', text)
    if straight.count('"') % 2:
        raise InputError('A quotation mark is missing. A phrase needs one at each end: "adequate protection".')
    # Stray punctuation, such as a section sign, is not searched for.
    tokens = [token for token in _TOKEN.findall(straight) if words(token) or token[0] in '()"&/!*']
    if not tokens:
        raise InputError("Type a word to look for, or several joined by AND, OR, NOT or /s.")
    parser = _Parser([_CONNECTORS.get(token.lower(), token) for token in tokens])
    query = parser.joined(0, depth=0)
    if parser.ahead:
        raise InputError(_UNOPENED)
    return query


def wanted(query: Query, *, negated: bool = False) -> list[Term]:
    """The terms that the query looks for, leaving out those that it rules out."""
    if isinstance(query, Term):
        return [] if negated else [query]
    return [term for part in query.parts for term in wanted(part, negated=negated != (query.connector == NOT))]


_UNOPENED = "A closing bracket has no opening one. Remove it, or add ( before the words it groups."
_UNCLOSED = "A bracket is opened and never closed. Add ) after the words it groups."


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens, self.last = tokens[::-1], ""

    @property
    def ahead(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self) -> str:
        self.last = self.tokens.pop()
        return self.last

    def joined(self, level: int, depth: int) -> Query:
        if level == len(_LOOSEST_FIRST):
            return self.single(depth)
        connector = _LOOSEST_FIRST[level]
        parts = [self.joined(level + 1, depth)]
        while self.ahead == connector or (connector == AND and self.ahead not in ("", ")", OR)):
            if self.ahead == connector:
                self.take()
            parts.append(self.joined(level + 1, depth))
        return Join(connector, tuple(parts)) if len(parts) > 1 else parts[0]

    def single(self, depth: int) -> Query:
        if depth > _DEEPEST:
            raise InputError(f"This query has more than {_DEEPEST} brackets or NOTs inside one another. Use fewer.")
        if self.ahead in ("", ")", *_LOOSEST_FIRST):
            raise InputError(self.gap())
        token = self.take()
        if token == NOT:
            return Join(NOT, (self.single(depth + 1),))
        if token != "(":
            return _term(token)
        inside = self.joined(0, depth + 1)
        if not self.ahead:
            raise InputError(_UNCLOSED)
        self.take()
        return inside

    def gap(self) -> str:
        """Why there is no word where one is needed."""
        if self.last in _CONNECTORS.values():
            return f"{self.last} needs a word after it, as in: lease {self.last} rent."
        if self.ahead in _LOOSEST_FIRST:
            return f"{self.ahead} needs a word before it, as in: lease {self.ahead} rent."
        if not self.ahead:
            return _UNCLOSED
        return "There is nothing between the brackets. Put words in them, or remove them." if self.last else _UNOPENED


def _term(token: str) -> Term:
    if re.fullmatch(r"(?i)/.*|(?:w|pre|near)/(?:\d+|p)|\+(?:s|p|\d+)", token):
        raise InputError(f"“{token[:20]}” is not a connector here. Use AND, OR, NOT, or /s for the same sentence.")
    bare = token.strip('"').strip()
    stem = bare.rstrip("!*")
    if "!" in stem or "*" in stem or (bare and not stem):
        raise InputError("! and * go only at the end of a word: protect! finds protects and protection.")
    if not words(stem):
        raise InputError(f"There is no word to look for in {token[:20]}. Put one in, or remove it.")
    return Term(tuple(words(stem)), open_ended=stem != bare)
