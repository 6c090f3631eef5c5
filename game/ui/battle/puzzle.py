"""A puzzle on the battle screen. Its panel has the aim, and then the answer against the best line."""

from collections.abc import Callable, Hashable
from functools import partial

from game.engine.text import bold, percent, typed
from game.errors import UserError
from game.puzzles.words import Step, line_text
from game.session.attempt import Attempt, Judged
from game.session.progress import count_puzzle
from game.session.puzzle_book import Listed
from game.table.lengths import Point, along
from game.ui import theme
from game.ui.app import App
from game.ui.battle.hud.dock import Dock
from game.ui.battle.hud.panels import Hud
from game.ui.battle.screen import BattleScreen
from game.ui.battle.tips import Tips
from game.ui.keeping import TROUBLE_SECONDS
from game.ui.kit import Box, Ui
from game.ui.kit.buttons import Button, draw_row
from game.ui.kit.widgets import Kind
from game.ui.tabletop.overlays.preview import base_named
from game.ui.tabletop.panels.frame import Frame, draw_panel
from game.ui.tabletop.panels.help import HINT
from game.ui.tabletop.panels.top_bar import Banner
from game.ui.tabletop.pen import Pen

_HOW = "No dice are rolled. Your orders make a plan, which is judged by its exact chance against the best."
_NAMES_THE_IDEA = 2
"""The first hint names the model."""


class PuzzleScreen(BattleScreen):
    seat: Attempt

    def __init__(self, app: App, listed: Listed, onward: Callable[[], object] | None = None) -> None:
        """`onward` opens the next puzzle."""
        super().__init__(app, Attempt(listed.open()))
        self.listed, self.onward = listed, onward
        self.tips = Tips(app, self.seat.info, self.battle.keeper, tips=False)
        self.hud = _Hud(self)
        self.hints = 0
        self.showing_best = False
        self._counted: Judged | None = None

    def update(self, dt: float) -> None:
        super().update(dt)
        if (answer := self.seat.answer) and answer is not self._counted:
            self._counted, self.showing_best = answer, self.seat.solved or not answer.steps
            self._count(self.seat.solved)
            self.app.play("victory" if self.seat.solved else "round")
            self.table.view.camera.show_all()

    def _count(self, solved: bool) -> None:
        try:
            count_puzzle(self.listed.id, solved)
        except UserError as error:
            self.app.toast(typed(str(error)), TROUBLE_SECONDS)

    def hint(self) -> None:
        self.hints = min(self.hints + 1, _NAMES_THE_IDEA)
        self._count(solved=False)

    def show_best(self) -> None:
        self.showing_best = True

    def try_again(self) -> None:
        self.showing_best = False
        self.seat.start_again()
        self.battle.pick("")

    def _who_matters(self) -> set[str]:
        seat = self.seat
        lines = (*seat.answer.steps, *(seat.best.steps if self.showing_best else ())) if seat.answer else ()
        named = {
            seat.puzzle.aim.model,
            *(id for step in lines for id in step.models),
        }
        return super()._who_matters() | named

    def _draw_over(self, pen: Pen) -> None:
        seat, picture, gold = self.seat, self.battle.picture, pen.ui.palette.relic
        if base := base_named(picture, seat.puzzle.aim.model):
            (pen.reticle if seat.puzzle.aim.attacks else partial(pen.ring, out=10, dash=5))(base, gold)
        if seat.answer is None:
            if self.hints and (base := base_named(picture, seat.puzzle.line[0].model)):
                pen.ring(base, gold, 3, out=7)
            super()._draw_over(pen)
        elif seat.solved:
            self._draw_line(pen, seat.answer.steps, pen.ui.palette.good, numbered=True)
        else:
            self._draw_line(pen, seat.answer.steps, theme.TEXT, numbered=not self.showing_best)
            self._draw_line(pen, seat.best.steps if self.showing_best else [], gold, numbered=True)

    def _draw_line(self, pen: Pen, steps: list[Step], colour: theme.Colour, numbered: bool) -> None:
        numbers: dict[Point, list[str]] = {}
        for number, step in enumerate(_worth_telling(steps), 1):
            if (stands := step.stands) is None:
                continue
            middle = stands.at
            if step.route:
                pen.arrow(step.route, colour, short=stands.radius, after=stands.radius)
                self.table.draw_ghost(pen, self.battle.picture.model(step.order.model), stands)
                middle = along(step.route[-2], step.route[-1], 0.5)
            elif step.aimed_at:
                pen.tie(stands, step.aimed_at, colour, 2.5, dash=7)
                pen.ring(step.forecast.template or step.aimed_at, colour, 2, out=3)
                middle = along(stands.at, step.aimed_at.at, 0.5)
            pen.ring(stands, colour, 2.5, out=3)
            pen.precious.append(pen.square(stands, 4))
            numbers.setdefault(middle, []).append(str(number))
        for at, texts in numbers.items() if numbered else ():
            pen.label(", ".join(texts), at, colour)

    @property
    def line_on_show(self) -> tuple[str, list[Step]]:
        """The one whose orders are numbered on the table."""
        seat = self.seat
        if seat.answer and (seat.solved or not self.showing_best):
            return "Your plan", seat.answer.steps
        return "The best line", seat.best.steps


def _worth_telling(steps: list[Step]) -> list[Step]:
    return [step for step in steps if step.is_worth_telling]


class _Dock(Dock):
    aim_caption = "The game that it comes from"


class _Hud(Hud):
    def __init__(self, screen: PuzzleScreen) -> None:
        super().__init__(screen.battle, screen.tips, None)
        self._screen, self._attempt = screen, screen.seat
        self._dock = _Dock(screen.battle, self.sidelines)

    def _orders_version(self) -> Hashable:
        return super()._orders_version(), id(self._attempt.answer), self._screen.showing_best

    def _draw_orders(self, ui: Ui, box: Box) -> None:
        if not self._attempt.answer:
            super()._draw_orders(ui, box)
            return
        title, steps = self._screen.line_on_show
        ui.caption(title, box.cut_top(22, 2))
        picture, rows = self._battle.picture, []
        for number, step in enumerate(_worth_telling(steps), 1):
            who, whom = (next((m.named for m in picture.models if m.id == id), "") for id in step.models)
            rows.append(f"{number}. {who} {bold(step.button.label)} {whom}")
        ui.squeezed("\n".join(rows) or "To do nothing.", box)

    def _banner(self) -> Banner:
        attempt, builder = self._attempt, self._battle.builder
        if attempt.answer:
            return Banner(
                attempt.side, attempt.aim, tab="Solved" if attempt.solved else "The aim", urgent=True
            )
        if builder and not builder.picked:
            return Banner(attempt.side, bold(attempt.aim), tab="Your aim", urgent=True)
        return super()._banner()

    def _tool_buttons(self) -> list[Button]:
        """The battle's own Hint would be the AI's, and its menu is for a whole game."""
        return [each for each in super()._tool_buttons() if each.label not in ("Hint", "Menu")]

    def _draw_story(self, ui: Ui, frame: Frame) -> None:
        screen, attempt = self._screen, self._attempt
        version: Hashable = (
            id(attempt.answer),
            attempt.step_count,
            screen.hints,
            screen.showing_best,
            screen.tips.tip,
        )
        draw_panel(ui, "puzzle", frame.recap.union(frame.dice), version, partial(self._draw_panel, ui))

    def _draw_panel(self, ui: Ui, box: Box) -> None:
        screen, attempt = self._screen, self._attempt
        ui.caption(typed(screen.listed.name), box.cut_top(24, 2), f"{typed(screen.listed.rules)} rules")
        first, *others = self._buttons()
        draw_row(ui, box.cut_bottom(38, 5), others)
        kind: Kind = "primary" if attempt.answer else "plain"
        ui.button(
            box.cut_bottom(40, 6), first.label, first.click, key=first.key, disabled=first.disabled, kind=kind
        )
        with ui.scroll("puzzle", Box(box.x, box.y, box.w + 10, box.h)) as page:
            if attempt.answer:
                self._draw_verdict(ui, page, attempt.answer)
            else:
                self._draw_task(ui, page)

    def _buttons(self) -> list[Button]:
        """The chief one first."""
        screen, attempt = self._screen, self._attempt
        back = Button("Back", self._app.pop)
        again = Button("Try again", screen.try_again)
        onward = [Button("Next puzzle", screen.onward, key="return")] if screen.onward else []
        if attempt.answer is None:
            spent = "There is no more to hint at." if screen.hints == _NAMES_THE_IDEA else ""
            hint = Button("Another hint" if screen.hints else "Hint", screen.hint, key=HINT, disabled=spent)
            afresh = Button(
                "Start again", screen.try_again, disabled="" if attempt.can_undo else "No order is given."
            )
            return [hint, back, afresh, Button("Give up", attempt.give_up, tip="Shows the best line.")]
        if not screen.showing_best:
            return [Button("Show the best line", screen.show_best, key="return"), back, again]
        return [*onward, back, again] if onward else [back._replace(key="return"), again]

    def _draw_task(self, ui: Ui, page: Box) -> None:
        screen, attempt, gold = self._screen, self._attempt, ui.palette.relic
        ui.flow(attempt.aim, page, theme.LABEL)
        if attempt.scoring:
            ui.flow(attempt.scoring, page, theme.BODY)
        for each in attempt.supposed:
            ui.flow(f"{bold('Suppose')} ({percent(each.odds)}): {each.text}", page, theme.BODY, gap=4)
        if attempt.can_undo:
            rolled = "Every other result is counted too. " * bool(attempt.supposed)
            ui.flow(f"{rolled}The plan is judged when the activation ends.", page, theme.NOTE, theme.DIM)
        if screen.hints:
            model = attempt.puzzle.line[0].model
            begin = (
                f"Begin with {self._battle.picture.model(model).named}." if model else "Begin with no model."
            )
            idea = f" {attempt.reason.hint}" if screen.hints == _NAMES_THE_IDEA else ""
            ui.flow(begin + idea, page, theme.BODY, gold)
        if not attempt.can_undo:
            ui.flow(f"{attempt.terms}\n{_HOW}".strip(), page, theme.BODY, theme.DIM)

    def _draw_verdict(self, ui: Ui, page: Box, answer: Judged) -> None:
        attempt, palette = self._attempt, ui.palette
        best, shown = attempt.best, self._screen.showing_best
        if answer.steps:
            title = (
                "Better than our line"
                if attempt.beaten
                else "Solved"
                if attempt.solved
                else "There is better"
            )
            ui.flow(title, page, theme.HEADING, palette.good if attempt.solved else theme.TEXT, gap=2)
            _draw_chance(ui, page, "Your plan", answer, palette.good if attempt.solved else theme.TEXT, True)
        if not attempt.solved or attempt.beaten:
            _draw_chance(
                ui, page, "Our line" if attempt.beaten else "The best line", best, palette.relic, shown
            )
        if shown and not attempt.beaten:
            ui.flow(f"{bold(attempt.reason.theme + '.')} {attempt.reason.text}", page, gap=0)


def _draw_chance(ui: Ui, page: Box, title: str, judged: Judged, colour: theme.Colour, told: bool) -> None:
    row = page.cut_top(24, 2)
    ui.line(percent(judged.chance), row.cut_right(58), theme.LABEL, colour, "right")
    ui.line(title, row.cut_left(104, 4), theme.NOTE.strong, colour)
    track = row.centred(row.w, 8)
    ui.plate(track, theme.LINE, radius=4)
    if judged.chance:
        ui.plate(track.cut_left(max(8, track.w * float(judged.chance))), colour, radius=4)
    if told:
        ui.flow(f"{line_text(judged.steps)}.", page, theme.NOTE, gap=6)
