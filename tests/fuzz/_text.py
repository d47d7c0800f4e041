"""Slips of the hand, shared by the fuzzers."""

import random

_STRAYS = [*"0019.,.,-−+()/:'\" \t\u00a0\0%$€eEkmT٣²５．\u200b", "", "9" * 30, "e999", "n/a"]


def garble(chance: random.Random, text: str) -> str:
    for _ in range(chance.choice([1, 1, 2, 5])):
        at = chance.randint(0, len(text))
        text = text[:at] + chance.choice(_STRAYS) + text[at + chance.randint(0, 1) :]
    return text
