"""Points the camera at the action: the model in hand, an attack with both its ends, the computer's move."""

from collections.abc import Hashable, Sequence

from game.engine.events import Attacked, Moved
from game.engine.orders import OnRoute
from game.table.bases import Base
from game.ui import theme
from game.ui.battle.advice import hint_advice
from game.ui.battle.controller import BattleController
from game.ui.tabletop.miniatures import SMALL
from game.ui.tabletop.overlays.preview import base_named

FRAMED = 40.2
"""Design units across the smallest base, when the camera is close."""
_LEAST_FRAMED = 40
"""Pixels at 1080p. If bases are so large with the whole table in view, that is close enough."""
_MARGIN = 1.5
"""Inches kept clear round what is framed."""


class Director:
    def __init__(self, battle: BattleController) -> None:
        self._battle, self._camera = battle, battle.table.view.camera
        self._framed: Hashable = None
        self._picked = ""

    def update(self) -> None:
        """Once the player has moved the camera, it is theirs until another model is in hand."""
        battle, builder = self._battle, self._battle.builder
        if builder and builder.picked != self._picked:
            self._picked = builder.picked
            self._camera.steered &= not builder.picked
        if not battle.app.settings.camera_follows or self._camera.steered:
            self._framed = None
        elif battle.table.held or not self._camera.rim:
            return
        elif battle.watching:
            self._follow_playback()
        elif builder and not battle.playback.busy:
            self._follow_orders()

    def _is_new(self, scene: Hashable) -> bool:
        before, self._framed = self._framed, (scene, self._camera.view.size)
        return before != self._framed

    def _follow_playback(self) -> None:
        playback = self._battle.playback
        cue = next((cue for cue in reversed(playback.cues) if isinstance(cue.event, Moved | Attacked)), None)
        if cue and playback.picture.clock.round and self._is_new(cue.event):
            event = cue.event
            points = (
                event.route
                if isinstance(event, Moved)
                else (event.at,)
                if isinstance(event, Attacked)
                else ()
            )
            self._frame([*map(Base, points), *([cue.base] if cue.base else [])], may_widen=True)

    def _follow_orders(self) -> None:
        builder, model = self._battle.builder, self._battle.subject
        assert builder
        targets = [base for id in builder.targets if (base := base_named(builder.now.picture, id))]
        if builder.prompt.setting_up or (builder.picked and model and not model.base):
            if self._is_new("whole"):
                self._camera.glide_to(self._camera.centre, 0)
        elif builder.now.question:
            acting = [each.base for each in builder.now.picture.models if each.active and each.base]
            if acting and self._is_new(builder):
                self._frame(acting)
        elif hint := self._battle.computer.hint:
            advice = hint_advice(builder.now, hint)
            if advice.rings and self._is_new(hint):
                self._frame([*advice.rings, *map(Base, advice.route)], may_widen=True)
        elif model and model.base and builder.chosen and builder.focus:
            if self._is_new(builder.chosen.order):
                self._frame([model.base, *targets], may_widen=True)
        elif builder.picked and model and model.base and self._is_new((model.id, model.base)):
            aim = builder.mover and builder.mover.aim
            reach = aim.mover.allowance if isinstance(aim, OnRoute) else 0
            self._frame([Base(model.base.at, model.base.radius + reach)], targets)

    def _frame(self, needed: Sequence[Base], wished: Sequence[Base] = (), may_widen: bool = False) -> None:
        """A player's closer zoom is kept while all that is needed fits."""
        camera = self._camera
        smallest = min(model.card.radius for model in self._battle.picture.models)
        close = FRAMED * self._battle.app.scale / (2 * smallest)
        plain = max(SMALL, _LEAST_FRAMED * self._battle.app.surface.height / theme.DESIGN_SIZE[1])
        close = 0 if 2 * smallest * camera.scale / camera.zoom >= plain else close
        scales = [scale for scale in (camera.goal_scale, close) if scale >= close]
        fitting = (scale for scale in scales if camera.holds(_bounds(needed), scale))
        scale = next(fitting, 0 if may_widen else close)
        camera.frame_on(_bounds(needed), _bounds([*needed, *wished]), scale)


def _bounds(bases: Sequence[Base]) -> tuple[float, float, float, float]:
    xs, ys = (
        [base.at[axis] + way * (base.radius + _MARGIN) for base in bases for way in (-1, 1)]
        for axis in (0, 1)
    )
    return min(xs), min(ys), max(xs), max(ys)
