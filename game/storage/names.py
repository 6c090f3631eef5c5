"""Names that players type, and the files that are named after them."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import regex

from game.errors import UserError

LONGEST_NAME = 200
_LONGEST_STEM = 60
_WORDS = re.compile(r"[a-z0-9]+")
_LATIN_ACCENTS = re.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_FILLER = regex.compile(r"[\p{P}\p{Z}\p{Cc}\p{Cf}\p{Cs}\p{Variation_Selector}$+<=>^`|~]+")
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def tidy_name(name: str) -> str:
    """On one line, with no stray spaces and each accent in one piece."""
    return " ".join(_UNPRINTABLE.sub("", " ".join(unicodedata.normalize("NFC", name).split())).split())


def mid_sentence(text: str) -> str:
    """With a small first letter, unless it starts with a word in capitals, such as JSON."""
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]


def shortened(value: object) -> str:
    text = tidy_name(str(value).lower() if isinstance(value, bool) else str(value))
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def unaccented(text: str) -> str:
    """Only Latin letters lose their marks: in other scripts a mark makes another letter."""
    return _LATIN_ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


@lru_cache(maxsize=1024)
def folded(text: str) -> str:
    """A name without its case, accents, spaces and punctuation. One that is all punctuation keeps that."""
    return _FILLER.sub("", unaccented(text)) or "".join(text.split())


def matching(typed: str, known: Iterable[str]) -> str | None:
    """The known spelling of what was typed, unless it could as well be another."""
    matches = list(dict.fromkeys(name for name in known if folded(name) == folded(typed)))
    if typed in matches:
        return typed
    if len(matches) > 1:
        matches = [name for name in matches if name.casefold() == typed.casefold()]
    return matches[0] if len(matches) == 1 else None


def file_stem(name: str) -> str:
    """Never a path, and never shared by names that differ in more than letter case."""
    name = tidy_name(name)
    if not name:
        raise UserError("Type a name first.")
    if len(name) > LONGEST_NAME:
        raise UserError(f"A name can have {LONGEST_NAME} characters at most; this one has {len(name)}.")
    words = _WORDS.findall(unaccented(name))
    simple = " ".join(words) == name.casefold() and len(name) <= _LONGEST_STEM
    if simple and not is_device(name):
        return "-".join(words)
    digest = hashlib.sha256(name.casefold().encode()).hexdigest()[:8]
    return f"{'-'.join(words)[:_LONGEST_STEM]}_{digest}"


def is_device(stem: str) -> bool:
    """Windows keeps these names for itself, whatever the extension."""
    return bool(_DEVICES.fullmatch(stem.casefold()))
