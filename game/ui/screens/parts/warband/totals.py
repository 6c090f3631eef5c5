"""A warband's running total, and whether it is legal."""

from game.engine.text import count, typed
from game.engine.warband import Budget
from game.ui import theme
from game.ui.kit import Box, Ui
from game.ui.screens.parts.warband.draft import WarbandCheck


def price(amount: int, unit: str) -> str:
    """A budget names its unit as it would for many: "Crowns", "Grit"."""
    return count(amount, unit.removesuffix("s"), unit)


def draw_total(ui: Ui, box: Box, budget: Budget) -> None:
    """Cuts its room off the top of the box."""
    left = budget.limit - budget.spent
    ink, row = ui.palette.risk if left < 0 else theme.TEXT, box.cut_top(40, 4)
    row.cut_left(ui.line(f"{budget.spent} of {budget.limit} {budget.unit}", row, theme.HEADING, ink), 8)
    if left:
        ui.line(f"{abs(left)} {'left' if left > 0 else 'over'}", row, theme.BODY, theme.DIM, "right")
    track = box.cut_top(8, 14)
    ui.plate(track, theme.LINE, radius=4)
    spent = track.cut_left(track.w * min(1, max(0, budget.spent) / max(1, budget.limit)))
    ui.plate(spent, ui.palette.risk if left < 0 else ui.palette.relic, radius=4)


def draw_faults(ui: Ui, box: Box, check: WarbandCheck) -> None:
    """And under them the warnings, which leave it legal."""
    if not check.faults:
        row = box.cut_top(28)
        ink = ui.palette.relic if check.oddities else ui.palette.good
        ui.icon("end", row.cut_left(22, 8), 20, ink)
        words = "Legal, but look again." if check.oddities else "Legal, and ready to play."
        ui.line(words, row, theme.STRONG, ink)
    box.w += 10
    with ui.scroll("faults", box) as content:
        notes = [(typed(fault), "close", ui.palette.risk) for fault in check.faults]
        notes += [
            (warning, "threat", ui.palette.relic) for warning in (*check.warband.warnings(), *check.oddities)
        ]
        for text, icon, colour in notes:
            row = content.cut_top(ui.height(text, content.w - 26), 8)
            ui.icon(icon, row.cut_left(18, 8).cut_top(theme.BODY.line), 16, colour)
            ui.paragraph(text, row, colour=theme.mix(colour, theme.TEXT, 0.5))
