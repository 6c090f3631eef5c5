"""Bytes into text and text into numbers, as people save and type them."""

import unicodedata

import chardet


def decode_text(data: bytes) -> tuple[str, str]:
    """The text and, if it was not Unicode, a warning that names the encoding taken."""
    # These two are written in plain ASCII, so a name such as "+AGE-" would be taken for them.
    found = chardet.detect(data, max_bytes=len(data) + 1, exclude_encodings=("utf-7", "hz"))
    encoding = found["encoding"] or "utf-8"
    text = data.decode(encoding, errors="replace")
    if encoding.lower().startswith(("utf", "ascii")):
        return text, ""
    return (
        text,
        f"it is not Unicode, and was read as {encoding}. If its letters look wrong, save it as UTF-8.",
    )


def number_in(text: str, *units: str) -> float | None:
    """It takes a decimal comma, and one of the units after the number."""
    text = text.strip().lower()
    text = next((text.removesuffix(unit) for unit in units if text.endswith(unit)), text)
    try:
        return float(unicodedata.normalize("NFKC", text).replace("−", "-").replace(",", "."))
    except ValueError:
        return None
