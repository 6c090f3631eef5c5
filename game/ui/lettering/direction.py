"""The order on screen of text that may run both ways."""

import re
from unicodedata import bidirectional

from bidi import get_display

_CONTROLS = {"", "NSM", "BN", "B", "S", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
"""Bidi classes that count as neutral here: no name may turn the text around it."""
_LABEL_LETTERS, _CONTROL_CODES = "<0123456789>", "".join(map(chr, range(0x0E, 0x1A)))
"""The algorithm passes over these codes, and each runs the way of the character before it."""
_HIDDEN = str.maketrans(_LABEL_LETTERS, _CONTROL_CODES)
_READABLE = str.maketrans(_CONTROL_CODES, _LABEL_LETTERS, _LABEL_LETTERS)
_LABEL = re.compile("<([0-9]+)>|>([0-9]+)<")


def from_the_left(graphemes: list[str]) -> list[tuple[int, bool]]:
    """Each one's index, and whether it is read from right to left."""
    firsts = ["!" if bidirectional(each[0]) in _CONTROLS else each[0] for each in graphemes]
    strong = [kind != "L" for kind in map(bidirectional, firsts) if kind in ("L", "R", "AL")]
    # An English sentence stays left to right, even if it begins with a Hebrew name.
    leftwards = strong and strong[0] and 2 * sum(strong) >= len(strong)
    base, last_mark = ("R", "\N{RIGHT-TO-LEFT MARK}") if leftwards else ("L", "\N{LEFT-TO-RIGHT MARK}")
    # The library gives only the reordered text, so each character carries its index through it.
    labelled = "".join(first + f"<{index}>".translate(_HIDDEN) for index, first in enumerate(firsts))
    # Codes at the very end would run the way of the line instead.
    shown = str(get_display(labelled + last_mark, base_dir=base)).translate(_READABLE)
    return [(int(ahead or back[::-1]), bool(back)) for ahead, back in _LABEL.findall(shown)]
