"""A game's review: the chart of each side's chance of winning, and its turning points."""

from collections.abc import Callable
from functools import partial

import pygame

from game.engine.events import Activated
from game.engine.sides import BLUE, ORANGE, SIDE_NAMES
from game.engine.text import bold, name, percent, side_name
from game.session.replay import Replay
from game.session.review import TURNING_POINTS, Better, TurningPoint
from game.ui import theme
from game.ui.kit import Box, Ui
from game.ui.tabletop.log_entries import LogEntry

_CHART = 120
_DOT = 20


class ReviewPanel:
    """`show` goes to a count of steps, with the order to draw there. `retry` plays on from one."""

    def __init__(
        self,
        replay: Replay,
        show: Callable[[int, Better | None], object],
        retry: Callable[[int], object],
        keep: Callable[[Better], object],
    ) -> None:
        self.replay, self.review, self.show, self.retry, self.keep = (
            replay,
            replay.review(),
            show,
            retry,
            keep,
        )
        self._cards: list[tuple[str, str, TurningPoint]] | None = None

    def update(self) -> None:
        self.review.batch.collect()
        if self._cards is None and not self.review.batch.running:
            turns, costly = self.review.highlights()
            self._cards = [(f"Turning point {n}", self._story(each), each) for n, each in enumerate(turns, 1)]
            self._cards += [("A costly choice", self._opening(costly), costly)] if costly else []

    def _opening(self, point: TurningPoint) -> str:
        picture, steps = self.replay.picture_after(point.start), self.replay.steps[point.start : point.end]
        actors = (picture.model(e.model) for step in steps for e in step.events if isinstance(e, Activated))
        what = next((f"{name(each.card.name, each.side)}’s activation" for each in actors), "its end")
        return f"{picture.clock.title}, {what}."

    def _story(self, point: TurningPoint) -> str:
        side = BLUE if point.after > point.before else ORANGE
        before, after = (percent(each if side == BLUE else 1 - each) for each in (point.before, point.after))
        # A reaction is the other side's choice, though it comes within this activation.
        steps = self.replay.steps[point.crux.start : point.crux.stop]
        picture = self.replay.picture_after(point.crux.start)
        entry = LogEntry(steps[0].side, picture)
        for event in (event for step in steps for event in step.events):
            entry.add(event, picture)
        choice = "That" if entry.side is None else f"{SIDE_NAMES[entry.side]}’s choice"
        cause = bold("The dice" if point.by_dice else choice)
        what = f"{picture.clock.title}: {entry.summary}." if entry.summary else self._opening(point)
        return f"{what} {cause} took {side_name(side)} from {before} to {after}."

    def draw(self, ui: Ui, box: Box, step: int, shown: Better | None) -> None:
        """`step` is the count on show."""
        batch = self.review.batch
        box = ui.panel(
            box, "Chance of winning", f"{len(batch.results) / max(1, batch.size):.0%} done" * batch.running
        )
        self._draw_chart(ui, box.cut_top(_CHART, 10), step)
        box.w += 10
        with ui.scroll("review", box) as page:
            if not self._cards:
                ui.flow(
                    "Working it out…" if batch.running else "Nothing has turned the game.",
                    page,
                    colour=theme.DIM,
                )
            for title, story, point in self._cards or ():
                card = page.cut_top(ui.height(story, page.w - 20) + 42, 6)
                ui.card(card, title, partial(self.show, point.end, None), selected=step == point.end)
                inside = card.inset(10, 8)
                ui.caption(title, inside.cut_top(22, 2))
                ui.paragraph(story, inside)
                if point.better:
                    self._draw_better(ui, page, point.better, point.better == shown)
                elif step == point.end:
                    ui.button(
                        page.cut_top(38, 12), "Try it from just before", partial(self.retry, point.start)
                    )

    def _draw_better(self, ui: Ui, page: Box, better: Better, shown: bool) -> None:
        ui.flow(
            f"{bold(f'A better order, +{percent(better.gain)} to win:')} {better.text}",
            page,
            theme.NOTE,
            gap=4,
        )
        show, retry = page.cut_top(38, 6).columns(2, 6)
        ui.button(show, "Show me", partial(self.show, better.step, better), selected=shown)
        ui.button(retry, "Try it from here", partial(self.retry, better.step))
        ui.button(page.cut_top(38, 12), "Keep it as a puzzle", partial(self.keep, better))

    def _draw_chart(self, ui: Ui, box: Box, step: int) -> None:
        """Blue's share rises from the foot, and Orange has the rest."""
        rect, steps, moments = ui.rect(box), max(1, len(self.replay.steps)), self.review.moments
        ui.spot(box, "Chart").drag = lambda pixel: self.show(
            round(steps * (pixel[0] - rect.x) / rect.w), None
        )
        ui.fill(box, theme.BACK)

        def pixel(at: int, chance: float) -> tuple[float, float]:
            return rect.x + (rect.w - 1) * at / steps, rect.y + (rect.h - 1) * (1 - chance)

        line = [pixel(each.step, each.chance) for each in moments]
        if len(line) < 2:
            return
        for side, edge in ((BLUE, rect.bottom - 1), (ORANGE, rect.top)):
            ink = theme.mix(ui.palette.sides[side], theme.PANEL, 0.45)
            pygame.draw.polygon(ui.surface, ink, [*line, (line[-1][0], edge), (line[0][0], edge)])
        ui.fill(box.centred(box.w, 1), theme.PANEL)
        pygame.draw.aalines(ui.surface, theme.TEXT, False, line)
        pygame.draw.line(ui.surface, theme.TEXT, pixel(step, 0), pixel(step, 1), ui.px(2))
        for number, (_, _, point) in enumerate(self._cards or (), 1):
            x, y = pixel(point.end, point.after)
            dot = Box(x / ui.scale - _DOT / 2, y / ui.scale - _DOT / 2, _DOT, _DOT)
            ui.plate(dot, theme.TEXT, theme.BACK, _DOT / 2)
            ui.text(
                str(number) if number <= TURNING_POINTS else "!", dot, theme.NOTE.strong, theme.BACK, "centre"
            )
        chance = next((each.chance for each in moments if each.step >= step), moments[-1].chance)
        inside = box.inset(6, 2)
        ui.text(f"Orange {percent(1 - chance)}", inside.cut_top(22), theme.NOTE.strong)
        ui.text(f"Blue {percent(chance)}", inside.cut_bottom(22), theme.NOTE.strong)
