"""Watching the computer fight a campaign's battle, in brief."""

from collections.abc import Callable
from functools import partial

from game.engine.events import Hurt, RoundBegan, Said
from game.engine.sides import SEATS
from game.engine.text import bold, typed
from game.session.campaign_battles import AutoBattle
from game.session.replay import Replay
from game.storage.maps import art_of
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.kit import Box, Ui
from game.ui.screens.campaign.parts import SOFT
from game.ui.screens.parts.background import BACKGROUND
from game.ui.screens.parts.posters import with_models

_USUAL_ROUNDS = 7
"""For the progress of a battle that has no last round."""


class AutoBattleDialog(Overlay):
    """`finished` is given the battle as soon as it is over, and `onward` is the button that follows."""

    def __init__(
        self, app: App, battle: AutoBattle, finished: Callable[[Replay], object], onward: Callable[[], object]
    ) -> None:
        super().__init__(app)
        self.battle, self._finished, self._onward = battle, finished, onward
        self._art = art_of(battle.setup.map, battle.setup.table)
        self._log: list[str] = []
        self._progress = 0.0

    def animating(self) -> bool:
        return not self.battle.outcome or BACKGROUND.busy

    def update(self, dt: float) -> None:
        battle = self.battle
        if battle.outcome:
            return
        points, events = [each.points for each in battle.picture.scores], battle.update()
        scored = points != [each.points for each in battle.picture.scores]
        for event in events:
            if isinstance(event, RoundBegan):
                self._log.append(bold(f"Round {event.number}"))
            elif (scored and isinstance(event, Said)) or (
                isinstance(event, Hurt)
                and event.text
                and (event.removed or event.caption in ("Downed", "Stunned"))
            ):
                self._log.append(event.text)
        if trouble := battle.trouble():
            self.app.toast(typed(trouble), 8)
        clock, models = battle.picture.clock, [each for each in battle.picture.models if each.base]
        acted = sum(not each.ready for each in models) / max(1, len(models))
        done = (clock.round - 1 + acted) / max(
            len(clock.track) or _USUAL_ROUNDS, clock.round + (not clock.track)
        )
        self._progress = max(self._progress, done if clock.round else 0)
        if battle.outcome:
            self.app.play("round")
            self._finished(battle.replay())

    def closed(self) -> None:
        self.battle.close()

    def draw(self, ui: Ui) -> None:
        battle = self.battle
        picture, outcome, table = battle.picture, battle.outcome, battle.setup.table
        body, bar = ui.dialog(typed(battle.info.name), 1120, 560)
        frame = body.cut_left(body.h, 24)
        ui.plate(frame, theme.BACK)
        if ground := BACKGROUND.thumbnail(table, ui.px(frame.w), self._art):
            ui.image(with_models(ground, table, picture, ui.palette), frame)
        self._draw_score(ui, body)
        with ui.scroll("log", body, follow=True) as page:
            for line in self._log:
                ui.flow(line, page, theme.BODY, SOFT, 2)
        if outcome:
            ui.bar_button(bar, "Replay", lambda: self.app.router.replay(battle.replay()), icon="play")
            ui.bar_button(
                bar, "Go on", partial(self.close, self._onward), right=True, key="return", kind="primary"
            )
            return
        ui.bar_button(bar, "Stop", self.close, key="escape", tip="The battle is kept as it stands.")
        ui.bar_button(bar, "Take over", lambda: self.close(partial(self.app.router.resume, battle.replay())))
        ui.plate(track := bar.centred(bar.w - 16, 8), theme.LINE, radius=4)
        ui.plate(track.cut_left(max(8, track.w * min(1, self._progress))), theme.ACCENT, radius=4)

    def _draw_score(self, ui: Ui, box: Box) -> None:
        """Cuts its room off the top of the box."""
        picture, outcome, bands = self.battle.picture, self.battle.outcome, self.battle.setup.warbands
        title = picture.clock.title
        if outcome:
            title = "A draw" if outcome.winner is None else f"{typed(bands[outcome.winner].name)} wins"
        ui.fitted(title, box.cut_top(40), theme.FIGURE)
        ui.squeezed(
            outcome.reason if outcome else picture.standing, box.cut_top(48, 6), theme.BODY, theme.DIM
        )
        for side in SEATS:
            row, score = box.cut_top(34), picture.scores[side]
            ui.rule(row)
            ui.line(
                f"{score.points} {score.unit}".strip(), row.cut_right(200, 8), theme.STRONG, align="right"
            )
            ui.text(bands[side].name, row, theme.STRONG, ui.palette.sides[side])
        ui.rule(box)
        box.cut_top(12)
