"""Bytes into text and text into numbers, as people save and type them."""

import unicodedata

import chardet

_USUAL = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")


def encoding_of(data: bytes, *also: str) -> str:
    """One of Unicode's, Windows' or the Mac's old Western one, or one of `also`."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_USUAL + also)
    return found["encoding"] or "utf-8"


def number_in(text: str, *units: str) -> float | None:
    """It takes a decimal comma, and one of the units after the number."""
    text = text.strip().lower()
    text = next((text.removesuffix(unit) for unit in units if text.endswith(unit)), text)
    try:
        return float(unicodedata.normalize("NFKC", text).replace("−", "-").replace(",", "."))
    except ValueError:
        return None
