"""Names that players type, and the files that are named after them."""

import hashlib
import re
import unicodedata
from pathlib import Path

from game.errors import UserError

LONGEST_NAME = 200
_LONGEST_STEM = 60
_WORDS = re.compile(r"[a-z0-9]+")
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
"""Windows keeps these names for itself, whatever the extension."""
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u200b\u202a-\u202e\u2066-\u2069\ufeff]")


def tidy_name(name: str) -> str:
    """On one line, with no stray spaces and each accent in one piece."""
    return " ".join(_UNPRINTABLE.sub("", " ".join(unicodedata.normalize("NFC", name).split())).split())


def mid_sentence(text: str) -> str:
    """With a small first letter, unless it starts with a word in capitals, such as JSON."""
    return text if text[1:2].isupper() else text[:1].lower() + text[1:]


def unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def file_stem(name: str) -> str:
    """Never a path, and never shared by names that differ in more than letter case."""
    name = tidy_name(name)
    if not name:
        raise UserError("Type a name first.")
    if len(name) > LONGEST_NAME:
        raise UserError(f"A name can have {LONGEST_NAME} characters at most; this one has {len(name)}.")
    words = _WORDS.findall(unaccented(name))
    simple = " ".join(words) == name.casefold() and len(name) <= _LONGEST_STEM
    if simple and not _DEVICES.fullmatch(name.casefold()):
        return "-".join(words)
    digest = hashlib.sha256(name.casefold().encode()).hexdigest()[:8]
    return f"{'-'.join(words)[:_LONGEST_STEM]}_{digest}"


def delete_file(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot delete {path}: {error.strerror}.") from error
