"""The card of one model: who it is, how it fares, its numbers and its kit."""

from collections.abc import Callable

from game.engine.picture import Model, Rows
from game.engine.text import typed
from game.ui import theme
from game.ui.art.tokens import marker
from game.ui.kit import Box, Ui
from game.ui.kit.box import in_lines
from game.ui.tabletop.miniatures import draw_portrait
from game.ui.theme import Style

Explain = Callable[[str], str]
"""Gives the glossary's words on a label, or nothing."""

_PAD, _HEAD, _PROFILE = 9, 64, 42
_KIT_LINE = 21
_SMALL = Style(13.5)


def card_height(ui: Ui, model: Model, width: float) -> float:
    """With room for all that it has to say."""
    room = width - 2 * _PAD - 2
    wraps = sum(ui.width(a, theme.NOTE.strong) + 12 + ui.width(b, _SMALL) > room for a, b in model.card.kit)
    lines = len(model.card.kit) + wraps + bool(model.tokens)
    return 2 * _PAD + _HEAD + _PROFILE + 10 + _KIT_LINE * lines


def draw_card(ui: Ui, box: Box, model: Model, explain: Explain) -> None:
    ui.panel(box)
    inside = box.inset(_PAD)
    head = inside.cut_top(_HEAD, 3)
    draw_portrait(ui, model, head.cut_left(_HEAD + 4, 8).inset(7.5))
    _draw_heading(ui, head, model, explain)
    _draw_profile(ui, inside.cut_top(_PROFILE, 4), model.card.stats, explain)
    if model.tokens and inside.h >= _KIT_LINE:
        _draw_tokens(ui, inside.cut_bottom(_KIT_LINE), model, explain)
    if inside.h >= _KIT_LINE:
        _draw_kit(ui, inside, model.card.kit, explain)


def _draw_heading(ui: Ui, box: Box, model: Model, explain: Explain) -> None:
    colour, style = ui.palette.sides[model.side], theme.HEADING
    status, foot = box.cut_top(17), box.cut_bottom(20)
    ui.spot(status, tip=explain(model.status))
    ui.line(model.status, status, theme.CAPTION, colour)
    ui.text(model.card.name, box, style if ui.width(typed(model.card.name), style) < box.w else theme.LABEL)
    left, full = model.health
    if full:
        pips = (foot.cut_right if model.card.role else foot.cut_left)(
            min((17 if model.card.role else 34) * full, foot.w * 0.5), 8
        )
        ui.spot(pips, tip=f"{left} left, of {full}.")
        for number, pip in enumerate(pips.centred(pips.w, 11).columns(full, 3)):
            ui.plate(pip, colour if number < left else theme.PANEL, None if number < left else theme.EDGE, 3)
    ui.spot(foot, tip=explain(model.card.role))
    ui.line(model.card.role, foot, theme.NOTE, theme.DIM)


def _draw_profile(ui: Ui, box: Box, stats: Rows, explain: Explain) -> None:
    ui.plate(box, theme.BUTTON, radius=6)
    widths = [max(ui.width(label, _SMALL), ui.width(value, theme.STRONG)) for label, value in stats]
    spare = (box.w - sum(widths)) / max(1, len(stats))
    for (label, value), width in zip(stats, widths, strict=True):
        cell = box.cut_left(width + spare).inset(0, 2)
        ui.spot(cell, tip=explain(label))
        ui.line(label, cell.cut_top(18), _SMALL, theme.DIM, "centre")
        ui.line(value, cell, theme.STRONG, align="centre")


def _draw_tokens(ui: Ui, box: Box, model: Model, explain: Explain) -> None:
    words = [t.label if t.text in t.label else f"{t.label} {t.text}" for t in model.tokens]
    terse = sum(ui.width(text, _SMALL) + 32 for text in words) > box.w
    for token, text in zip(model.tokens, words, strict=True):
        shown = token.text if terse else text
        cell = box.cut_left(ui.width(shown, _SMALL) + 24, 8)
        ui.spot(cell, tip=f"[b]{text}[/] {explain(token.label)}".strip())
        ui.image(marker(token.look, ui.px(20)), cell.cut_left(20, 3))
        ui.line(shown, cell, _SMALL)


def _draw_kit(ui: Ui, box: Box, kit: Rows, explain: Explain) -> None:
    """A line to each while there is room. The last lines share theirs, and keep their words in tooltips."""
    room = max(1, int(box.h // _KIT_LINE))
    whole = max(n for n in range(len(kit) + 1) if n == 0 or n + len(_packed(ui, kit[n:], box.w)) <= room)
    lines = [*((item,) for item in kit[:whole]), *_packed(ui, kit[whole:], box.w)]
    if len(lines) > room:
        rest = "\n".join(f"[b]{label}[/] {words}" for line in lines[room - 1 :] for label, words in line)
        lines[room - 1 :] = [(("And more…", rest),)]
    spare = room - len(lines)
    for number, line in enumerate(lines):
        row = box.cut_top(_KIT_LINE)
        for label, words in line:
            cell = row.copy()
            used = ui.line(label, cell, theme.NOTE.strong)
            row.cut_left(used, 12)
            if number < whole and spare > 0 and ui.width(words, _SMALL) > row.w:
                spare -= 1
                cell.h += box.cut_top(_KIT_LINE).h
                ui.paragraph(words, Box(row.x, row.y + 1, row.w, cell.h), _SMALL, theme.DIM)
            elif number < whole:
                ui.line(words, row, _SMALL, theme.DIM)
            else:
                cell.w = used
            ui.spot(cell, tip="\n".join(filter(None, dict.fromkeys((words, explain(label), explain(words))))))


def _packed(ui: Ui, kit: Rows, width: float) -> list[Rows]:
    return list(map(tuple, in_lines(kit, lambda item: ui.width(item[0], theme.NOTE.strong), width, 12)))
