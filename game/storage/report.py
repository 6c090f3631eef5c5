"""The battle report: one HTML page that needs no other file. It tells only what both players could see."""

import base64
from collections.abc import Iterator, Sequence
from datetime import datetime
from html import escape
from pathlib import Path

from game.engine.events import Event, Reasoned, Rolled, Throw
from game.engine.picture import Outcome, Picture, Score
from game.engine.record import Record
from game.engine.sides import SEATS, SIDE_NAMES
from game.engine.text import TextSpan, plain, spans
from game.engine.timeline import Chapter, chapters
from game.scenarios import SCENARIOS
from game.storage.files import write_file
from game.storage.folders import data_folder
from game.storage.names import file_stem
from game.storage.typed.house_rules import changes

_STYLE = Path(__file__).with_name("report.css")
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def export_report(record: Record, jpegs: Sequence[bytes]) -> Path:
    """Writes it to a new file in the user's reports folder. `jpegs` has a picture for each chapter."""
    folder = data_folder("reports")
    stem = file_stem(f"{record.setup.scenario.replace('-', ' ')} {datetime.now():%Y %m %d %H%M%S}")
    taken = {path.name for path in folder.glob(f"{stem}*")}
    names = (f"{stem}{f'-{number}' if number > 1 else ''}.html" for number in range(1, len(taken) + 2))
    path = folder / next(name for name in names if name not in taken)
    write_file(path, report_page(record, jpegs).encode(errors="replace"))
    return path


def report_page(record: Record, jpegs: Sequence[bytes]) -> str:
    info, told = SCENARIOS[record.setup.scenario].info, chapters(record)
    blue, orange = (escape(warband.name) for warband in record.setup.warbands)
    last = told[-1].picture
    links = "".join(f'<a href="#part-{n}">{_words(chapter.title)}</a>' for n, chapter in enumerate(told))
    rulings = "".join(f"<li>{escape(line)}</li>" for line in changes(info.system, record.setup.rulings))
    parts = [
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(info.name)}: {blue} v {orange}</title>",
        f"<style>{_STYLE.read_text(encoding='utf-8')}</style></head><body>",
        f'<header><p class="caption">Base Contact battle report</p><h1>{escape(info.name)}</h1>',
        f'<p class="dim">{escape(record.setup.table.name)}</p>',
        f'<p class="verdict">{_verdict(record.outcome, last)}</p></header>',
        f'<div class="pair">{"".join(_warband(record, last, side) for side in SEATS)}</div>',
        _sheet(record.outcome) if record.outcome and record.outcome.sheet else "",
        f"<h2>House rules</h2><ul>{rulings}</ul>" if rulings else "",
        f"<nav>{links}</nav>",
        *(_chapter(n, chapter, jpeg) for n, (chapter, jpeg) in enumerate(zip(told, jpegs, strict=True))),
        "</body></html>\n",
    ]
    return "\n".join(parts)


def _marked(markup: str) -> str:
    return "".join(map(_span, spans(markup)))


def _span(span: TextSpan) -> str:
    if span.side is not None:
        return f'<b class="side-{span.side}"><bdi>{escape(span.text)}</bdi></b>'
    return f"<b>{escape(span.text)}</b>" if span.bold else escape(span.text)


def _words(markup: str) -> str:
    return escape(plain(markup))


def _verdict(outcome: Outcome | None, picture: Picture) -> str:
    if outcome is None:
        return f"<b>Unfinished.</b> {_marked(picture.standing)}"
    if outcome.winner is None:
        return f"<b>A draw.</b> {_marked(outcome.reason)}"
    return (
        f'<b class="side-{outcome.winner}">{SIDE_NAMES[outcome.winner]} wins.</b> {_marked(outcome.reason)}'
    )


def _warband(record: Record, picture: Picture, side: int) -> str:
    score = picture.scores[side]
    rows = "".join(
        f'<tr class="{"" if model.base or model.tray else "dim"}"><th>{escape(model.card.name)}</th>'
        f"<td>{_words(model.card.role)}</td><td>{_words(model.status)}</td></tr>"
        for model in picture.models
        if model.side == side
    )
    return (
        f'<div class="panel"><p class="points side-{side}">{_words(score.points)}</p>'
        f'<p class="caption side-{side}">{SIDE_NAMES[side]}, {escape(record.players[side])}</p>'
        f"<h2>{escape(record.setup.warbands[side].name)}</h2>"
        f'<p class="dim">{_marked(score.note)}</p><table>{rows}</table></div>'
    )


def _sheet(outcome: Outcome) -> str:
    rows = "".join(
        f"<tr><th>{_marked(label)}</th><td>{_marked(blue)}</td><td>{_marked(orange)}</td></tr>"
        if blue or orange
        else f'<tr><th class="caption" colspan="3">{_marked(label)}</th></tr>'
        for label, blue, orange in outcome.sheet
    )
    heads = "".join(f'<td class="side-{side}"><b>{SIDE_NAMES[side]}</b></td>' for side in SEATS)
    return f'<div class="panel"><table><tr><th class="caption">The score</th>{heads}</tr>{rows}</table></div>'


def _chapter(number: int, chapter: Chapter, jpeg: bytes) -> str:
    title = _words(chapter.title)
    source = f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
    return (
        f'<section id="part-{number}"><h2>{title}<span>{_scores(chapter.scores)}</span></h2>'
        f'<div class="pair"><img src="{source}" alt="The table at the end of {title}">'
        f'<div class="log">{"".join(_log(chapter.events))}</div></div></section>'
    )


def _scores(scores: tuple[Score, Score]) -> str:
    return " v ".join(f'<b class="side-{side}">{_words(scores[side].points)}</b>' for side in SEATS)


def _log(events: list[Event]) -> Iterator[str]:
    for event in events:
        if isinstance(event, Rolled):
            throws = "".join(map(_throw, event.throws))
            heading, verdict = _marked(event.text), _marked(event.verdict)
            yield f'<div class="roll"><p>{heading}</p>{throws}<p>{verdict}</p></div>'
        elif event.text:
            yield f'<p class="{"dim" if isinstance(event, Reasoned) else ""}">{_marked(event.text)}</p>\n'


def _throw(throw: Throw) -> str:
    dice = "".join(
        f'<kbd class="side-{throw.side}{" missed" if index in throw.dim else ""}">{face}</kbd>'
        for index, face in enumerate(throw.faces)
    )
    return f'<span class="throw">{_marked(throw.label)} {dice} {_marked(throw.text)}</span>'
