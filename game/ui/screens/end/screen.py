"""The end of a battle: who won and why, the dice, and what was kept secret."""

from collections.abc import Callable
from functools import partial

from game.engine.sides import SEATS, SIDE_NAMES
from game.engine.text import bold, count, side_name, typed
from game.session.forces import rematch
from game.session.view import HUMAN, SeatView
from game.storage.maps import art_of
from game.ui import theme
from game.ui.app import App
from game.ui.kit import Box, Ui
from game.ui.screens.end.dice_chart import draw_dice, faces_rolled
from game.ui.screens.parts.background import BACKGROUND, ThumbnailScreen
from game.ui.screens.parts.posters import with_models
from game.ui.screens.parts.warband.lineup import draw_lineup

_APART = 14
"""The least gap between two columns of the sheet."""


Onward = tuple[str, Callable[[], object]]
"""The label and the click of the button that leads on from a battle that is part of something larger."""


class EndScreen(ThumbnailScreen):
    def __init__(self, app: App, seat: SeatView, onward: Onward | None = None) -> None:
        super().__init__(app)
        assert seat.now.outcome, "the game is not over"
        self.replay, self.outcome, self.onward = seat.replay(), seat.now.outcome, onward
        self.info, self.picture = seat.info, seat.now.picture
        self.art = art_of(seat.setup.map, seat.setup.table)
        self.dice = [faces_rolled(self.replay, side) for side in SEATS]
        self.secrets = [
            f"{side_name(side)}: {bold(secret.title)}. {secret.text}"
            for side in SEATS
            if (secret := seat.secret(side))
        ]
        app.play("round" if self.outcome.winner is None else "victory")

    def draw(self, ui: Ui) -> None:
        rounds = self.outcome.rounds
        length = count(rounds, self.picture.clock.round_word) if rounds else "ended in set-up"
        note = f"{typed(self.replay.setup.table.name or 'Table')} · {length}"
        body, bar = ui.page(typed(self.info.name), note)
        self._draw_verdict(ui, body.cut_top(body.h * 0.2, theme.GUTTER))
        dice = body.cut_right(body.w * 0.3, theme.GUTTER)
        left = body.cut_left(min(body.h, body.w * 0.44), theme.GUTTER)
        if self.secrets:
            self._draw_secrets(ui, left)
        self._draw_table(ui, ui.panel(left, "The table at the end"))
        self._draw_sheet(ui, ui.panel(body))
        for side, box in zip(SEATS, dice.rows(2, theme.GUTTER), strict=True):
            draw_dice(ui, box, side, self.dice[side])
        ui.bar_button(bar, "Menu", self.app.home, icon="menu", key="escape")
        ui.bar_button(bar, "Replay", partial(self.app.router.replay, self.replay), icon="play")
        review, tip = partial(self.app.router.replay, self.replay, True), "Where the game turned, and why."
        ui.bar_button(bar, "Review", review, icon="hint", tip=tip)
        export = partial(self.app.router.report, self.replay)
        ui.bar_button(bar, "Export report", export, icon="save", tip="The whole game on one HTML page.")
        self._draw_onward(ui, bar)

    def _draw_onward(self, ui: Ui, bar: Box) -> None:
        label, go = self.onward or ("Rematch, sides swapped", self._rematch)
        # Enter skips the last dice of a game: pressed once too often, it must not start the next one.
        ui.bar_button(bar, label, go, right=True, key="return" if self.onward else "r", kind="primary")

    def _draw_verdict(self, ui: Ui, box: Box) -> None:
        winner = self.outcome.winner
        colour = theme.TEXT if winner is None else ui.palette.sides[winner]
        ui.plate(box, theme.mix(theme.PANEL, colour, 0.13), theme.mix(theme.PANEL, colour, 0.6), 12, 2)
        inside = box.centred(box.w - 48, 116)
        flank = inside.w * 0.28
        for side, cell in zip(SEATS, (inside.cut_left(flank, 24), inside.cut_right(flank, 24)), strict=True):
            band, player = self.replay.setup.warbands[side], self.replay.players[side]
            ui.text(band.name, cell.cut_top(30), theme.HEADING, ui.palette.sides[side], "centre")
            seat = f"{SIDE_NAMES[side]}, {'a player' if player == HUMAN else f'the {player} AI'}"
            ui.text(seat, cell.cut_top(24, 6), theme.BODY, theme.DIM, "centre")
            models = [model for model in self.picture.models if model.side == side]
            gone = {
                n for n, model in enumerate(models) if not (model.base or model.yet_to_come or model.escaped)
            }
            notes = [model.status for model in models]
            draw_lineup(
                ui, cell, [model.card for model in models], side, band.colour, gone, notes, centred=True
            )
        title = "A draw" if winner is None else f"{SIDE_NAMES[winner]} wins"
        ui.text(title, inside.cut_top(60), theme.BANNER, colour, "centre")
        ui.paragraph(self.outcome.reason, inside, theme.LEAD, align="centre")

    def _draw_sheet(self, ui: Ui, panel: Box) -> None:
        head = panel.cut_top(34, 4)
        head.cut_right(14)
        column = head.w * 0.3
        for side in reversed(SEATS):
            ui.line(side_name(side), head.cut_right(column), theme.LABEL, align="centre")
        ui.caption("The score", head)
        rows = self.outcome.sheet
        height = min(64, max(32, panel.h / max(1, len(rows)) - 2))
        style = theme.LEAD if height >= 56 else theme.BODY
        with ui.scroll("sheet", panel) as sheet:
            for label, blue, orange in rows:
                if not blue and not orange:
                    ui.caption(label, sheet.cut_top(34), colour=theme.ACCENT)
                    continue
                texts = (label, bold(blue), bold(orange))
                widths = (sheet.w - 2 * column, column, column)
                needs = [
                    ui.height(text, width - _APART, style) for text, width in zip(texts, widths, strict=True)
                ]
                row = sheet.cut_top(max(height, max(needs) + 6))
                ui.rule(row)
                for place, (text, width, need) in enumerate(zip(texts, widths, needs, strict=True)):
                    cell = (
                        row.cut_left(width).centred(width - _APART, need).move(0 if place else -_APART / 2, 0)
                    )
                    ui.paragraph(text, cell, style, align="centre" if place else "left")

    def _draw_table(self, ui: Ui, box: Box) -> None:
        table = self.replay.setup.table
        if ground := BACKGROUND.thumbnail(table, ui.px(min(box.size)), self.art):
            ui.image(with_models(ground, table, self.picture, ui.palette), box)

    def _draw_secrets(self, ui: Ui, body: Box) -> None:
        text = "\n".join(self.secrets)
        height = min(body.h * 0.6, ui.height(text, body.w - 2 * theme.GUTTER) + 60)
        ui.paragraph(text, ui.panel(body.cut_bottom(height, theme.GUTTER), "Secrets revealed"))

    def _rematch(self) -> None:
        """Each player keeps their warband and takes the other seat."""
        setup, (blue, orange) = self.replay.setup, self.replay.players
        self.app.router.battle(SeatView.start(rematch(setup), (orange, blue)))
