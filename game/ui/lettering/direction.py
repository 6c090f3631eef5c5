"""The order on screen of text that may run both ways."""

import re
from unicodedata import bidirectional

from bidi import get_display

_CONTROLS = {"", "NSM", "BN", "B", "S", "LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
"""Bidi classes that count as neutral here: no name may turn the text around it."""
_LABEL_LETTERS = "<0123456789>"
_MARKS, _TAGS = (
    {ord(letter): first + ord(letter) for letter in _LABEL_LETTERS} for first in (0xE0100, 0xE0000)
)
"""Two invisible alphabets: variation selectors, which cling to the character before, and tags."""
_READABLE = dict.fromkeys(_MARKS, " ") | {
    code: chr(letter) for letter, code in (*_MARKS.items(), *_TAGS.items())
}
_LABEL = re.compile("<([0-9]+)>|>([0-9]+)<")


def from_the_left(graphemes: list[str]) -> list[tuple[int, bool]]:
    """Each one's index, and whether it is read from right to left."""
    firsts = ["!" if bidirectional(each[0]) in _CONTROLS else each[0] for each in graphemes]
    strong = [kind != "L" for kind in map(bidirectional, firsts) if kind in ("L", "R", "AL")]
    # An English sentence stays left to right, even if it begins with a Hebrew name.
    leftwards = strong and strong[0] and 2 * sum(strong) >= len(strong)
    labelled = "".join(_labelled(first, index) for index, first in enumerate(firsts))
    shown = str(get_display(labelled, base_dir="R" if leftwards else "L")).translate(_READABLE)
    return [(int(ahead or back[::-1]), bool(back)) for ahead, back in _LABEL.findall(shown)]


def _labelled(character: str, index: int) -> str:
    """The library gives only the reordered text, so each character carries its index through it."""
    in_a_number = bidirectional(character) in ("CS", "ES")  # marks would split 3.5 in two
    return character + f"<{index}>".translate(_TAGS if in_a_number else _MARKS)
