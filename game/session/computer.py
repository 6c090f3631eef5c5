"""All that the AI does at the table: its own seats, Auto, Quick start and the Hint."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from game.ai import Decision
from game.engine.orders import Order
from game.engine.record import HUMAN
from game.engine.situation import Situation
from game.session.session import Session
from game.session.thinker import Thinker

_ADVISER = "hard"
_STAND_IN = "normal"


class ComputerPlayer:
    def __init__(
        self,
        session: Session,
        quick: bool,
        give: Callable[[Order, str], object],
        decider: Callable[[], str | None],
    ) -> None:
        self._session, self._give, self._decider = session, give, decider
        self.thinker = Thinker()
        self._quick = quick
        """Whether it answers all of the set-up, for both seats."""
        self._delegated: dict[int, frozenset[str]] = {}
        """For each seat, the verbs of the step of the set-up that it was asked to finish."""
        self._auto_at: Situation[Any] | None = None
        self._hint_at: Situation[Any] | None = None
        self._thought: tuple[Situation[Any], str, Decision] | None = None

    def auto(self) -> None:
        """Answers this one prompt of the set-up for the player."""
        self._auto_at = self._session.now

    def auto_for_all(self) -> None:
        """Answers this prompt, and the player's next ones for as long as they ask the same thing."""
        now = self._session.now
        if now.prompt:
            self._delegated[now.prompt.side] = _verbs(now)

    @property
    def standing_in(self) -> bool:
        return self._quick or bool(self._delegated)

    def ask_hint(self) -> None:
        self._hint_at = self._session.now
        self._session.record.hinted = True

    def forget(self) -> None:
        """Drops the hint, and stops standing in."""
        self._auto_at = self._hint_at = None
        self._quick, self._delegated = False, {}

    @property
    def player(self) -> str | None:
        """The AI that is to give the next order, if it is not for a human to."""
        now, decider = self._session.now, self._decider()
        if decider != HUMAN or not now.prompt:
            return decider
        delegated = self._delegated.get(now.prompt.side)
        asked = self._quick or now is self._auto_at or (delegated and delegated == _verbs(now))
        return _STAND_IN if asked and now.prompt.setting_up else None

    @property
    def hinting(self) -> bool:
        return self._hint_at is self._session.now and self.player is None

    @property
    def hint(self) -> Decision | None:
        return self._known(_ADVISER) if self.hinting else None

    @property
    def thinking(self) -> bool:
        return self.player is not None or (self.hinting and self.hint is None)

    def update(self, may_act: bool) -> None:
        """It thinks on while the last order is still being shown, but waits to act."""
        session, prompt = self._session, self._session.now.prompt
        if prompt and not prompt.setting_up and session.now.picture.clock.round:
            self._quick, self._delegated = False, {}
        elif prompt and prompt.setting_up and not self.player:
            self._delegated.pop(prompt.side, None)
        player = self.player or (_ADVISER if self.hinting else None)
        if player and not self._known(player) and (decision := self.thinker.decision(session, player)):
            self._thought = (session.now, player, decision)
        if may_act and self.player and (decision := self._known(self.player)):
            quiet = self._decider() == HUMAN or (prompt and prompt.setting_up)
            self._give(decision.order, "" if quiet else decision.reason)

    def _known(self, player: str) -> Decision | None:
        thought = self._thought
        return thought[2] if thought and thought[:2] == (self._session.now, player) else None


@lru_cache(maxsize=1)
def _verbs(now: Situation[Any]) -> frozenset[str]:
    return frozenset(action.order.verb for action in now.every_action())
