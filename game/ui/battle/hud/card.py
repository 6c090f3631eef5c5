"""The card of one model: who it is, how it fares, its numbers and its kit."""

from collections.abc import Callable

from game.engine.picture import Model, Picture, Rows
from game.engine.text import typed
from game.ui import theme
from game.ui.art.tokens import marker
from game.ui.kit import Box, Ui
from game.ui.kit.box import in_lines
from game.ui.tabletop.miniatures import draw_portrait
from game.ui.theme import Style

Explain = Callable[[str], str]
"""Gives the glossary's words on a label, or nothing."""

_FEW = 3
"""So many stats stand in a list beside a large portrait; more make a profile line."""
_KIT_LINE = 21
_SMALL = Style(13.5)


def card_height(picture: Picture, roomy: bool) -> float:
    """The same for every model of a game, so that nothing jumps as the pointer moves."""
    if all(_simple(model) for model in picture.models):
        return 208 if roomy else 178
    most = max(len(model.card.kit) for model in picture.models)
    return min(296 if roomy else 240, 177 + _KIT_LINE * most)


def _simple(model: Model) -> bool:
    return len(model.card.stats) + len(model.card.kit) <= _FEW


def draw_card(ui: Ui, box: Box, model: Model, explain: Explain) -> None:
    inside = ui.panel(box)
    if _simple(model):
        portrait = inside.cut_left(min(inside.h, inside.w * 0.4), 14)
        draw_portrait(ui, model, portrait.inset(8))
        _draw_heading(ui, inside.cut_top(84 if inside.h > 170 else 76), model, theme.TITLE)
        tokens = tuple(("Has", token.label) for token in model.tokens)
        rows = (*model.card.stats, *model.card.kit, *tokens)
        for (label, value), row in zip(rows, inside.rows(len(rows)), strict=False):
            ui.rule(row)
            ui.fact(row, label, value, explain(label))
        return
    head = inside.cut_top(76, 4)
    draw_portrait(ui, model, head.cut_left(80, 10).inset(5))
    _draw_heading(ui, head, model, theme.HEADING)
    _draw_profile(ui, inside.cut_top(44, 5), model.card.stats, explain)
    if model.tokens:
        _draw_tokens(ui, inside.cut_bottom(22), model, explain)
    _draw_kit(ui, inside, model.card.kit, explain)


def _draw_heading(ui: Ui, box: Box, model: Model, style: Style) -> None:
    colour = ui.palette.sides[model.side]
    ui.line(model.status, box.cut_top(18), theme.CAPTION, colour)
    foot = box.cut_bottom(22, 0)
    ui.text(model.card.name, box, style if ui.width(typed(model.card.name), style) < box.w else theme.LABEL)
    left, full = model.health
    if full:
        pips = (foot.cut_right if model.card.role else foot.cut_left)(
            min((17 if model.card.role else 34) * full, foot.w * 0.5), 8
        )
        for number, pip in enumerate(pips.centred(pips.w, 11).columns(full, 3)):
            ui.plate(pip, colour if number < left else theme.PANEL, None if number < left else theme.EDGE, 3)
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
            ui.spot(cell, tip="\n".join(filter(None, (words, explain(label)))))


def _packed(ui: Ui, kit: Rows, width: float) -> list[Rows]:
    return list(map(tuple, in_lines(kit, lambda item: ui.width(item[0], theme.NOTE.strong), width, 12)))
