"""Who sits at each seat, and with which warband."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.ai import LEVELS
from game.engine.picture import Card
from game.engine.sides import BLUE, ORANGE, SEATS, SIDE_NAMES
from game.engine.text import count, side_name, typed
from game.engine.warband import RuleSystem, Rulings, Warband
from game.errors import UserError
from game.session.view import HUMAN
from game.storage.folders import data_folder
from game.storage.typed.warbands import read_warband, ready_made, user_warbands
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.dialogs import FileDialog
from game.ui.kit import Box, Ui
from game.ui.screens.parts.game.draft import GameDraft
from game.ui.screens.parts.warband.lineup import draw_lineup
from game.ui.screens.parts.warband.trimming import offer_trim

_MODES = {2: "Hotseat", 1: "Solo", 0: "Two AIs"}
"""By the number of people playing."""
_PLAYERS = {player: player.title() for player in (HUMAN, *LEVELS)}


class Seats:
    def __init__(self, app: App, draft: GameDraft) -> None:
        self.app, self.draft = app, draft
        self._lineups: list[tuple[object, Warband, list[Card]] | None] = [None, None]
        self._over = [False, False]

    def draw(self, ui: Ui, box: Box) -> None:
        """Cuts its room off the top of the box."""
        ui.choice(box.cut_top(42, 12), _MODES, self.draft.players.count(HUMAN), self._set_mode)
        height = min(190, box.h * 0.27)
        for side in SEATS:
            self._draw_seat(ui, ui.panel(box.cut_top(height, 12)), side)

    def _draw_seat(self, ui: Ui, panel: Box, side: int) -> None:
        draft, row = self.draft, panel.cut_top(38, 8)
        ui.line(side_name(side), row.cut_left(88), theme.HEADING)
        ui.choice(row, _PLAYERS, draft.players[side], partial(draft.seat, side))
        force, row = draft.role(side), panel.cut_top(40, 6)
        terms = (draft.warbands[side], draft.chosen, force, draft.rulings)
        kept = self._lineups[side]
        if not kept or kept[0] != terms:
            band = draft.lineup(side)
            kept = self._lineups[side] = (terms, band, cards_of(draft.info.system, band))
            self._over[side] = side in draft.over_budget()
        _, band, cards = kept
        if force.side:
            ui.text(
                force.side,
                row.cut_left(min(row.w / 2, ui.width(typed(force.side), theme.STRONG) + 4), 12),
                theme.STRONG,
            )
        if force.warbands:
            ui.line(f"{typed(band.name)}, as the mission has it", row, theme.BODY, theme.DIM)
        else:
            if self._over[side]:
                tip = "It is over the budget. See what would go to bring it within."
                ui.button(row.cut_right(84, 6), "Trim", partial(self.trim, side), tip=tip, kind="primary")
            ui.drop_down(row, f"{SIDE_NAMES[side]} warband", band.name, partial(self._pick, side))
        draw_lineup(ui, panel, cards, side, band.colour)

    def _set_mode(self, people: int) -> None:
        """An AI that keeps its seat keeps its level."""
        for side, player in enumerate(self.draft.players):
            self.draft.seat(side, HUMAN if side < people else "normal" if player == HUMAN else player)

    def _pick(self, side: int) -> None:
        draft = self.draft
        self.app.push(
            WarbandPicker(
                self.app,
                draft.info.system,
                draft.rulings,
                side,
                draft.warbands[side],
                partial(draft.field, side),
            )
        )

    def trim(self, *sides: int) -> None:
        draft = self.draft
        warbands = [(draft.warbands[side], partial(draft.field, side)) for side in sides]
        offer_trim(self.app, draft.info.system, draft.rulings, warbands)

    def offer(self, path: Path) -> None:
        band = read_for(path, self.draft.info.system, self.draft.rulings)
        seats = {SIDE_NAMES[side]: partial(self.draft.field, side, band) for side in (BLUE, ORANGE)}
        self.app.ask("Who fields this warband?", typed(band.name), seats)


def cards_of(system: RuleSystem, band: Warband) -> list[Card]:
    return [system.card_with_picture(band, index) for index in range(len(band.models))]


def read_for(path: Path, system: RuleSystem, rulings: Rulings) -> Warband:
    band = read_warband(path, rulings, system)
    if band.rules != system.id:
        raise UserError(f"{path.name} is for the {band.rules} rules, not the {system.id} rules.")
    return band


class WarbandPicker(Overlay):
    def __init__(
        self,
        app: App,
        system: RuleSystem,
        rulings: Rulings,
        side: int,
        chosen: Warband,
        done: Callable[[Warband], object],
    ) -> None:
        super().__init__(app)
        self.system, self.rulings, self.side, self.chosen, self.done = system, rulings, side, chosen, done
        self._rows: list[Callable[[Ui, Box], None]] = []

    def shown(self) -> None:
        own, complaints = user_warbands(self.system)
        lists = (("Yours", own), ("Ready-made", ready_made(self.system)))
        self._rows = [self._row(band, origin) for origin, bands in lists for band in bands.values()]
        self._rows += [partial(_draw_complaint, complaint) for complaint in complaints]

    def _row(self, band: Warband, origin: str) -> Callable[[Ui, Box], None]:
        cards, budget = cards_of(self.system, band), self.system.budget(band, self.rulings)
        faults = " ".join(self.system.faults(band, self.rulings))
        note = f"{origin} · {count(len(cards), 'model')} · {budget.spent} of {budget.limit} {budget.unit}"

        def draw(ui: Ui, row: Box) -> None:
            chosen = band == self.chosen
            ui.card(row, band.name, partial(self._field, band), selected=chosen)
            row = row.inset(14, 8)
            draw_lineup(ui, row.cut_right(row.w * 0.48, 12), cards, self.side, band.colour)
            ui.text(band.name, row.cut_top(28), theme.LABEL)
            ui.line(faults or note, row, theme.NOTE, ui.palette.risk if faults else theme.DIM)

        return draw

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog(f"{side_name(self.side)}’s warband", 940, 74 * len(self._rows))
        for draw, row in ui.rows("warbands", body, self._rows, 68):
            draw(ui, row)
        ui.bar_button(bar, "Cancel", self.close, key="escape")
        ui.bar_button(bar, "Build your own", self._build, right=True, icon="edit")
        ui.bar_button(bar, "Open a file", self._browse, right=True, icon="folder")

    def dropped(self, path: Path) -> None:
        self._field(read_for(path, self.system, self.rulings))

    def _field(self, band: Warband) -> None:
        self.close()
        if self.system.budget(band, self.rulings).is_exceeded:
            offer_trim(self.app, self.system, self.rulings, [(band, self.done)], partial(self.done, band))
        else:
            self.done(band)

    def _browse(self) -> None:
        self.app.push(
            FileDialog(self.app, "Open a warband", data_folder("warbands"), (".toml",), self.dropped)
        )

    def _build(self) -> None:
        self.app.router.warbands(self.system, self.rulings)


def _draw_complaint(complaint: str, ui: Ui, row: Box) -> None:
    ui.plate(row, theme.PANEL, theme.LINE)
    ui.paragraph(typed(complaint), row.inset(14, 12), theme.NOTE, ui.palette.risk)
