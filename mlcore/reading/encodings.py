"""Which alphabet a text file is in. Short files cannot always show it, so the user may pick by how the names look."""

import codecs
import re
from contextlib import suppress
from itertools import islice

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "mac-roman": "Mac Roman",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Simplified Chinese",
    "big5hkscs": "Traditional Chinese",
    "cp949": "Korean",
}
# Allowing the other Latin ones would mistake Western files for them.
_DETECTED = [each for each in ENCODINGS if each not in ("cp1250", "cp1254", "cp1257", "mac-roman")]
_DECLARED = re.compile(rb"<(meta|\?xml)[^>]{0,200}(charset|encoding)\s*=", re.I)
_NOT_ASCII = re.compile(rb"[A-Za-z]{0,12}(?:[\x80-\xff]+[@-~]*){1,8}")
_WORDS_SHOWN, _LONGEST_WORD = 3, 24


def candidates(raw: bytes) -> list[str] | None:
    """For chardet to choose among. A web page that names its own encoding may have any."""
    return None if _DECLARED.search(raw, 0, 4_000) else ["utf-8-sig", "utf-16-le", "utf-16-be", *_DETECTED]


def standard_name(encoding: str) -> str:
    return re.sub("-(sig|le|be)$", "", codecs.lookup(encoding).name)


def telling_words(raw: bytes, encoding: str) -> bytes:
    """A few words that another encoding would spell differently. Unicode has none."""
    if standard_name(encoding).startswith("utf") or raw.isascii():
        return b""
    first = re.search(rb"[\x80-\xff]", raw)
    found = islice(_NOT_ASCII.finditer(raw, max(first.start() - 12, 0) if first else 0), 50)
    words = dict.fromkeys(word[0][: 8 * _LONGEST_WORD] for word in found)
    if standard_name(encoding) == "cp1252" and not any(map(str.isalpha, b"".join(words).decode("cp1252", "ignore"))):
        return b""  # a pound or euro sign is no accent
    return b"\n".join(sorted(words, key=lambda word: not re.search(rb"[A-Za-z]|...", word))[:_WORDS_SHOWN])


def looks(words: bytes) -> dict[str, str]:
    """How `telling_words` look in each encoding that can hold them."""
    found = {}
    for encoding in ENCODINGS:
        with suppress(UnicodeError):
            if not encoding.startswith("utf"):
                found[encoding] = ", ".join(word[:_LONGEST_WORD] for word in words.decode(encoding).split("\n"))
    return found
