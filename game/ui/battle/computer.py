"""All that the AI does at the table: its own seats, Auto, Quick start and the Hint."""

from typing import Any

from game.ai import Decision
from game.engine.record import HUMAN
from game.engine.situation import Situation
from game.session import Session
from game.session.thinker import Thinker

_ADVISER = "hard"
_STAND_IN = "normal"


class Computer:
    def __init__(self, session: Session, quick: bool) -> None:
        self.session = session
        self.thinker = Thinker()
        self.automatic = {0, 1} if quick else set()
        """The seats for which it answers the rest of the set-up."""
        self._auto_at: Situation[Any] | None = None
        self._hint_at: Situation[Any] | None = None
        self._thought: tuple[Situation[Any], str, Decision] | None = None

    def auto(self, whole: bool) -> None:
        """Answers this step of the set-up for the player, or all of theirs that remain."""
        self._auto_at = self.session.now
        if whole and self.session.now.prompt:
            self.automatic.add(self.session.now.prompt.side)

    def ask_hint(self) -> None:
        self._hint_at = self.session.now

    def forget(self) -> None:
        """Drops the hint, and stops standing in."""
        self._auto_at = self._hint_at = None
        self.automatic.clear()

    @property
    def player(self) -> str | None:
        """The AI that is to give the next order, if it is not for a human to."""
        now, decider = self.session.now, self.session.decider
        if decider != HUMAN or not now.prompt:
            return decider
        asked = now is self._auto_at or now.prompt.side in self.automatic
        return _STAND_IN if asked and now.prompt.setting_up else None

    @property
    def hinting(self) -> bool:
        return self._hint_at is self.session.now and self.player is None

    @property
    def hint(self) -> Decision | None:
        return self._known(_ADVISER) if self.hinting else None

    @property
    def thinking(self) -> bool:
        return self.player is not None or (self.hinting and self.hint is None)

    def update(self, may_act: bool) -> None:
        """It thinks on while the last order is still being shown, but waits to act."""
        session, prompt = self.session, self.session.now.prompt
        if prompt and not prompt.setting_up and session.now.picture.clock.round:
            self.automatic.clear()
        player = self.player or (_ADVISER if self.hinting else None)
        if player and not self._known(player) and (decision := self.thinker.decision(session, player)):
            self._thought = (session.now, player, decision)
        if may_act and self.player and (decision := self._known(self.player)):
            quiet = session.decider == HUMAN or (prompt and prompt.setting_up)
            session.give(decision.order, "" if quiet else decision.reason)

    def _known(self, player: str) -> Decision | None:
        thought = self._thought
        return thought[2] if thought and thought[:2] == (self.session.now, player) else None
