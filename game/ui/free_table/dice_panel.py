"""The free table's dice: what to roll, the last roll with dice to pick and roll again, and the log."""

from collections.abc import Collection, Hashable
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.engine.events import Rolled, Throw
from game.engine.sides import NEUTRAL, SIDE_NAMES
from game.engine.text import bold
from game.free_table import rolling
from game.free_table.layout import MOST_DICE, LoggedRoll
from game.ui import theme
from game.ui.free_table.controller import FreeTableController
from game.ui.free_table.numbers import NumberFields
from game.ui.kit import Box, Ui
from game.ui.kit.buttons import Button, draw_chips
from game.ui.tabletop.dice import draw_roll, roll_size

_DICE = {sides: f"D{sides}" for sides in (3, 4, 6, 8, 10, 12, 20, 100)}
_ROLL_SECONDS = 0.5
_WHILE_ROLLING = 12
"""Rolls of the log. While dice turn it is drawn in every frame, and the rest are out of view."""
_DIE = 38
_SMALL = theme.Style(13)


class DicePanel:
    def __init__(self, controller: FreeTableController) -> None:
        """It is set as it was for the last roll."""
        self._controller, self._numbers = controller, NumberFields(controller.app)
        last = next((roll for roll in controller.rolls[-1:] if roll.sides in _DICE and roll.faces), None)
        self._terms, self._count = (last, len(last.faces)) if last else (LoggedRoll(0, 6, ()), 2)
        self._picked: frozenset[int] = frozenset()
        self._progress = 1.0

    @property
    def version(self) -> Hashable:
        return (self._controller.rolls, self._terms, self._count, self._picked, self._progress)

    @property
    def rolling(self) -> bool:
        return self._progress < 1

    def update(self, dt: float) -> None:
        speed = self._controller.app.settings.animation_speed
        self._progress = min(1, self._progress + dt * speed / _ROLL_SECONDS) if speed else 1

    def _set(self, field: str, value: Any) -> None:
        terms = replace(self._terms, **{field: value})
        need, critical = (min(mark, terms.sides) for mark in (terms.need, terms.critical))
        self._terms = replace(terms, need=need, critical=critical)

    def _roll(self) -> None:
        self._controller.roll(self._terms, self._count)
        self._thrown(0)

    def _roll_again(self, places: Collection[int]) -> None:
        self._controller.roll_again(places)
        self._thrown(1)

    def _thrown(self, progress: float) -> None:
        self._picked, self._progress = frozenset(), progress
        if log := self._controller.app.top.controls.scrolls.get("rolls"):
            log.move_to(0)

    def draw(self, ui: Ui, box: Box) -> None:
        terms, rolls = self._terms, self._controller.rolls
        ui.choice(box.cut_top(28, 3), _DICE, terms.sides, partial(self._set, "sides"))
        dice, *cells = box.cut_top(52, 5).columns(3, 8)
        ui.line("Dice", dice.cut_top(20), _SMALL, theme.DIM, "centre")
        self._numbers.draw(ui, dice, "Dice", self._count, (1, MOST_DICE), partial(setattr, self, "_count"))
        marks = (("Success on", "need", terms.need), ("Critical on", "critical", terms.critical))
        for (label, field, mark), cell in zip(marks, cells, strict=True):
            ui.line(label, cell.cut_top(20), _SMALL, theme.DIM, "centre")
            text = "–" if not mark else str(mark) if mark > 9 or terms.low else f"{mark}+"
            self._numbers.draw(ui, cell, label, mark, (0, terms.sides), partial(self._set, field), text)
        row, tip = box.cut_top(34, 6), "A die succeeds on that number or less."
        ui.button(
            row.cut_left(110, 5),
            "Roll low",
            partial(self._set, "low", not terms.low),
            tip=tip,
            selected=terms.low,
        )
        ui.button(row, f"Roll {self._count}D{terms.sides}", self._roll, key="d")
        if rolls:
            self._draw_again(ui, box.cut_bottom(26, 4), rolls[-1])
        box.w += 14  # the scroll bar's own room
        with ui.scroll("rolls", box) as log:
            if rolls:
                self._draw_last(ui, log, rolls[-1])
            for roll in reversed(rolls[-_WHILE_ROLLING if self.rolling else 0 : -1]):
                faces = " ".join(map(str, roll.faces))
                text = f"{_heading(roll)}: {bold(faces)}{',' * bool(roll.need)} {rolling.verdict(roll)}"
                ui.flow(text, log, theme.NOTE, theme.DIM, 2)

    def _draw_last(self, ui: Ui, box: Box, roll: LoggedRoll) -> None:
        def under(place: int, cell: Box) -> None:
            pick = partial(setattr, self, "_picked", self._picked ^ {place})
            ui.spot(cell, f"Die {place + 1}", pick)
            if place in self._picked or place in critical:
                ui.plate(cell.inset(-2), theme.TEXT if place in self._picked else ui.palette.relic, radius=7)
            if place in roll.again:
                ui.fill(Box(cell.x + 3, cell.bottom + 2, cell.w * 0.4, 2), theme.TEXT)

        critical = rolling.criticals(roll)
        throw = Throw(roll.side, roll.faces, dim=tuple(rolling.failures(roll)), sides=roll.sides)
        throw = replace(throw, passed=True) if roll.need else throw
        told = Rolled("", (throw,))
        ui.flow(_heading(roll), box, _SMALL, theme.DIM, 3)
        ui.line("…" if self.rolling else rolling.verdict(roll), box.cut_top(22, 3), theme.STRONG)
        room = box.cut_top(roll_size(ui, told, box.w - 6, _DIE)[1], 4).move(3, 0)
        draw_roll(ui, told, room, room.w - 6, _DIE, progress=self._progress, under=under)

    def _draw_again(self, ui: Ui, row: Box, roll: LoggedRoll) -> None:
        def again(label: str, places: Collection[int], none: str) -> Button:
            return Button(label, partial(self._roll_again, places), disabled="" if places else none)

        ui.line("Again", row.cut_left(42), _SMALL, theme.DIM)
        made = len(rolling.successes(roll))
        buttons = [
            again("Picked", self._picked, "Click the dice to roll again."),
            again("Failures", rolling.failures(roll), "No die failed."),
            again(f"{roll.sides}s" if roll.low else "Ones", rolling.worst(roll), "There are none."),
            Button(
                "Keep hits",
                partial(setattr, self, "_count", made),
                tip="The next roll has a die for each success.",
                disabled="" if made else "No die succeeded.",
            ),
        ]
        draw_chips(ui, row, buttons)


def _heading(roll: LoggedRoll) -> str:
    need = f" on {roll.need}{' or less' if roll.low else '+'}" if roll.need else ""
    again = f", {len(roll.again)} rolled again" if roll.again else ""
    whose = "" if roll.side == NEUTRAL else f", for {SIDE_NAMES[roll.side]}"
    return f"Round {roll.round}, {len(roll.faces)}D{roll.sides}{need}{whose}{again}"
