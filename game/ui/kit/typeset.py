"""Text into lines: units, wrapping and ellipses. Lengths here are pixels."""

import re
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple

from game.engine.text import TextSpan, spans
from game.table.lengths import MM_PER_INCH
from game.ui.lettering import graphemes, text_width

_LENGTHS = re.compile(r'(?<![\w.])(?:(\d+(?:\.\d+)?)(?:"(?= × ))?([-–]| to | × ))?(\d+(?:\.\d+)?)"')
_NUMBER_IN_A_LIST = re.compile(r"(, \d+) (?=\w)")
"""It stays with its noun: "2 Relics, 30 Crowns" breaks at the comma."""
_WORD = re.compile(r"\n| +|[^ \n]{1,200}")
_LONGEST_LINE = 500


class Face(NamedTuple):
    pixels: int
    bold: bool
    tracking: int

    def width(self, span: TextSpan) -> int:
        return text_width(span.text, self.pixels, self.bold or span.bold, self.tracking)


class TextLine(NamedTuple):
    spans: tuple[TextSpan, ...]
    width: int
    shortened: bool = False


def in_centimetres(text: str) -> str:
    def converted(inches: str) -> str:
        figure = f"{float(inches) * MM_PER_INCH / 10:.2f}"
        return figure if "." in inches else figure.rstrip("0").rstrip(".")

    def length(match: re.Match[str]) -> str:
        return f"{converted(match[1]) + match[2] if match[1] else ''}{converted(match[3])}\u00a0cm"

    return _LENGTHS.sub(length, text)


@lru_cache(maxsize=4096)
def typeset(markup: str, face: Face, width: int, most: int | None, metric: bool) -> tuple[TextLine, ...]:
    """At most `most` lines. If there is more to say, the last one ends in an ellipsis."""
    pieces = []
    for span in spans(markup):
        text = in_centimetres(span.text) if metric and not span.typed else span.text
        text = text if span.typed else _NUMBER_IN_A_LIST.sub("\\1\u00a0", text)
        pieces.append(span._replace(text=text.upper() if face.tracking else text))
    rows = [pieces] if most == 1 else _wrap(pieces, face, width)
    if most is not None and len(rows) > most:
        rows[most - 1 :] = [[*rows[most - 1], TextSpan(" "), *rows[most], TextSpan("…")]]
    return tuple(_fit(_joined(row), face, width) for row in rows)


def _wrap(pieces: list[TextSpan], face: Face, width: int) -> list[list[TextSpan]]:
    rows: list[list[TextSpan]] = [[]]
    for word in _words(pieces):
        if word[0].text == "\n":
            rows.append([])
        elif word[0].text.isspace() or _width([*rows[-1], *word], face) <= width:
            rows[-1] += word
        elif _width(word, face) <= width:
            rows.append(word)
        else:
            for letter in (span._replace(text=letter) for span in word for letter in graphemes(span.text)):
                if rows[-1] and _width([*rows[-1], letter], face) > width:
                    rows.append([])
                rows[-1].append(letter)
    return [row[:-1] if row and row[-1].text.isspace() else row for row in rows]


def _words(pieces: list[TextSpan]) -> list[list[TextSpan]]:
    """A word may change style half-way, as a name with a full stop after it does."""
    words: list[list[TextSpan]] = []
    for span in pieces:
        for index, text in enumerate(_WORD.findall(span.text)):
            if index or not words or text.isspace() or words[-1][0].text.isspace():
                words.append([])
            words[-1].append(span._replace(text=text))
    return words


def _joined(row: list[TextSpan]) -> list[TextSpan]:
    runs: list[TextSpan] = []
    for span in row:
        if runs and runs[-1][1:] == span[1:]:
            runs[-1] = span._replace(text=runs[-1].text + span.text)
        else:
            runs.append(span)
    return runs


def _width(row: list[TextSpan], face: Face) -> int:
    return sum(face.width(span) for span in _joined(row))


def _fit(row: list[TextSpan], face: Face, width: int) -> TextLine:
    letters = sum(len(span.text) for span in row)
    if letters <= _LONGEST_LINE and _width(row, face) <= width:
        return TextLine(tuple(row), _width(row, face))

    split = [graphemes(span.text[:_LONGEST_LINE]) for span in row]
    letters = sum(map(len, split))

    def cut(count: int) -> list[TextSpan]:
        for index, span in enumerate(row):
            if count <= len(split[index]):
                return [*row[:index], span._replace(text="".join(split[index][:count]).rstrip() + "…")]
            count -= len(split[index])
        return row

    too_many = bisect_right(range(min(letters, _LONGEST_LINE)), width, key=lambda n: _width(cut(n), face))
    kept = cut(max(0, too_many - 1))
    return TextLine(tuple(kept), _width(kept, face), shortened=True)
