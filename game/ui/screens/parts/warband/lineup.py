"""A warband's miniatures in a row."""

import math
from collections.abc import Collection, Sequence

from game.engine.picture import Card
from game.engine.text import name
from game.ui import theme
from game.ui.art.miniatures import miniature
from game.ui.kit import Box, Ui


def draw_lineup(
    ui: Ui,
    box: Box,
    cards: Sequence[Card],
    side: int,
    colour: str = "",
    gone: Collection[int] = (),
    notes: Sequence[str] = (),
    *,
    centred: bool = False,
) -> None:
    """Those whose places are in `gone` lie fallen. Each one's note joins its tooltip.

    A model with only one stat wears it.
    """
    step = min(box.h, box.w / max(1, len(cards)))
    row = box.centred(step * len(cards), box.h) if centred else box.copy()
    for number, card in enumerate(cards if ui.visible(box) else ()):
        cell, standing = row.cut_left(step), number not in gone
        picture = miniature(
            card.figure,
            side,
            ui.px(step * 0.7),
            facing=-math.pi / 4,
            ready=standing,
            pose="standing" if standing else "down",
            colour=colour,
            palette=ui.palette,
        )
        ui.image(picture, cell)
        if len(card.stats) == 1 and step >= 40:
            numeral = cell.copy().cut_bottom(20).cut_right(20)
            ui.plate(numeral, theme.BACK, ui.palette.sides[side], 10)
            ui.text(card.stats[0][1], numeral, theme.NOTE.strong, align="centre")
        lines = (
            f"{name(card.name, side)} {card.role}",
            "  ".join(f"{label} [b]{value}[/]" for label, value in card.stats),
            ", ".join(label for label, _ in card.kit),
            *notes[number : number + 1],
        )
        ui.spot(cell, tip="\n".join(filter(None, lines)))
