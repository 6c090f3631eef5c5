"""Input that was meant for the last go gives no order in the next."""

import math

from game.table.lengths import Point
from game.ui.app import App
from game.ui.tabletop.camera import Camera

_SETTLE = 0.35
"""Seconds after a go begins, or after a stray input, in which nothing is an order."""
_SECOND_THOUGHT = 1.5
"""Seconds for which the key that ends an activation is still in doubt, against the computer."""
_OLD_VIEW = 1.5
"""Seconds for which a click may still be meant for the view before the camera moved."""
_AIMING = 12
"""Pixels that the pointer must travel in a new go."""


class HandOver:
    def __init__(self, app: App) -> None:
        self._app, self._since, self._began = app, -math.inf, -math.inf
        self._left_at: tuple[int, int] | None = None
        """Where the pointer was as the go began, until it has moved on."""
        self._old_view: tuple[Camera, float] | None = None
        self.untouched = False
        """The player has not yet picked anyone in this go, nor chosen anything."""

    def wait(self) -> None:
        """In each frame in which no order can be given."""
        self._since = self._app.clock
        if self.untouched:
            self.begin()

    def begin(self) -> None:
        """Another model's go, or another player's."""
        self._since = self._began = self._app.clock
        self._left_at, self.untouched = self._app.pointer, True

    def go_on(self) -> None:
        """The same model's go, after the enemy has had a say in it."""
        self._left_at, self.untouched = None, False

    def view_moves(self, before: Camera) -> None:
        self._old_view = (before, self._app.clock)

    def point_before(self) -> Point | None:
        """What the pointer would be on, had the camera not just moved by itself. It is asked once."""
        old, self._old_view = self._old_view, None
        return old[0].point(self._app.pointer) if old and self._app.clock - old[1] < _OLD_VIEW else None

    def take_up(self) -> None:
        """The player has done something that shows that they know whose go it is."""
        self._since, self._left_at, self.untouched = -math.inf, None, False

    @property
    def aiming(self) -> bool:
        """Whether the pointer is where the player means it to be in this go."""
        if self._left_at and math.dist(self._left_at, self._app.pointer) > _AIMING:
            self._left_at = None
        return self._left_at is None

    def lets_click(self) -> bool:
        if not self._settled() or self._app.double_clicks.is_second:
            return False
        if not (aiming := self.aiming):
            self._app.toast("A new go has begun. Move the pointer to aim, and then click.")
        return aiming

    def lets_button(self, ends: bool, at_once: bool, hotseat: bool, doubt: str) -> bool:
        """By a click or its key. The button `ends` the activation, or acts `at_once`, with nothing to aim.

        Where a second press would be taken, the player is told the `doubt`.
        """
        clicks = self._app.double_clicks
        # One that acts at once may have taken the place of Skip, under a pointer that has not moved.
        unseen = clicks.by_mouse and at_once and not self.aiming
        doubtful = (ends and not clicks.by_mouse) or unseen
        if self._lets_press(doubtful, hotseat or (unseen and not ends)) and not (
            clicks.by_mouse and clicks.is_second
        ):
            return True
        if doubtful:
            self._app.toast(doubt)
        return False

    def _lets_press(self, doubtful: bool, however_late: bool) -> bool:
        """A doubtful press must be made again, if it would spend an activation that is untouched."""
        if not self._settled():
            return False
        doubted = (
            doubtful and self.untouched and (however_late or self._app.clock - self._began < _SECOND_THOUGHT)
        )
        if doubted:
            self._since, self.untouched = self._app.clock, False
        return not doubted

    def _settled(self) -> bool:
        """A run of quick inputs is stray to its end."""
        if settled := self._app.clock - self._since >= _SETTLE:
            return settled
        self._since = self._app.clock
        return False
