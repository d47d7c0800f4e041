"""What to type next: the options that apply a remedy or settle a refusal."""

import os
import re
import shlex
from dataclasses import replace

from mlcore import Ambiguous, InputError
from mlcore.checks.findings import Remedy
from mlcore.models.request import Request
from mlcore.reading.encodings import looks
from mlcore.table import Source
from mlcore.words import quoted

_MOST_ROWS_TO_TYPE = 12
# Where an option is not named after its choice.
_FLAGS = {
    "readings": "--read COL=HOW",
    "drop_rows": "--drop-row",
    "without_rows": "--drop-row",
    "keep_rows": "--keep-row",
    "crossed": "--group",
    "intercept": "--through-zero",
}
_NO_FLAG = ("question",)
_LIVE_IN_DOUBLE_QUOTES = re.compile(r'["`\\!]|\$[^\s)/,.]')  # in a POSIX shell


def _flag(choice: str) -> str:
    return _FLAGS.get(choice, f"--{choice.replace('_', '-')}")


def typed(value: str, *, windows: bool = os.name == "nt") -> str:
    """As one word of a command. Double quotes are the only kind that cmd.exe knows."""
    if re.fullmatch(r"[\w.=:/+-]+", value):
        return value
    if not windows and _LIVE_IN_DOUBLE_QUOTES.search(value):
        return shlex.quote(value)
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", value).replace('"', '""') + '"'


def how_to_apply(remedy: Remedy, request: Request) -> str:
    """The options for the model with the remedy applied."""
    after = replace(request, **remedy.changes)
    if len(after.without_rows) > _MOST_ROWS_TO_TYPE:
        return ""
    if added := [f"--drop-row {row}" for row in after.without_rows if row not in request.without_rows]:
        return f"{remedy.label}: add {' '.join(added)}"
    words = []
    for name, value in vars(after).items():
        if name in _NO_FLAG or value == getattr(Request, name):
            continue
        for each in value if isinstance(value, tuple) else [value]:
            # A name that starts with a dash would be taken for an option.
            given = "" if isinstance(each, bool) else f"{'=' if str(each).startswith('-') else ' '}{typed(str(each))}"
            words.append(_flag("outcome" if (name, after.question) == ("y", "audit") else name) + given)
    return f"{remedy.label}: {'fit' if after.question == 'predict' else after.question} with {' '.join(words)}"


def how_to_reread(source: Source) -> list[str]:
    spellings = {words: name for name, words in reversed(looks(source.telling_words).items()) if words}
    others = [
        f"--encoding {name} gives {quoted(words)}" for words, name in spellings.items() if name != source.encoding
    ]
    lines = ["\n".join(["If that looks wrong:", *reversed(others)])] * bool(others)
    return lines + ["To read another sheet, add --sheet NAME."] * (len(source.sheets) > 1)


def how_to_settle(refusal: InputError) -> str:
    if isinstance(refusal, Ambiguous):
        flags = (
            f"{_flag(refusal.option or 'readings').split()[0]} {typed(f'{refusal.column}={name}')}"
            for name in refusal.readings
        )
        return f" Settle it with {' or '.join(flags)}."
    return f" See {_flag(refusal.option)}." if refusal.option else ""
