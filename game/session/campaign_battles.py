"""A campaign's battles as the window holds them: as a seat's view or a replay, never as a record."""

from game.campaign.sequence import is_awaited
from game.campaign.state import Fixture
from game.engine.events import Event
from game.engine.picture import Outcome, Picture
from game.engine.record import HUMAN
from game.session.campaigner import Campaigner
from game.session.replay import Replay
from game.session.session import Session
from game.session.thinker import Thinker
from game.session.view import SeatView
from game.storage.saves.autosave import Autosaver

_STAND_IN = "normal"


class AutoBattle:
    """The arranged battle, fought by the computer for every seat. Call `update` once a frame.

    It is saved after each order like any other, so stopping it changes no dice.
    """

    def __init__(self, campaigner: Campaigner) -> None:
        saved = campaigner.saved_battle()
        self._session = Session(saved[0]) if saved else campaigner.new_battle()
        self._thinker, self._saver = Thinker(), Autosaver(self._session.record)
        self._session.watchers.append(self._saver)
        self.setup, self.info = self._session.record.setup, self._session.scenario.info

    @property
    def picture(self) -> Picture:
        return self._session.now.picture

    @property
    def outcome(self) -> Outcome | None:
        return self._session.now.outcome

    def replay(self) -> Replay:
        return Replay(self._session.record.copy())

    def update(self) -> list[Event]:
        """Gives the next order if it is ready, and returns what came of it."""
        session, told = self._session, len(self._session.record.history)
        player = _STAND_IN if session.decider == HUMAN else session.decider
        if player and (decision := self._thinker.decision(session, player)):
            session.give(*decision)
        return [event for entry in session.record.history[told:] for event in entry.events]

    def trouble(self) -> str | None:
        """What the player has yet to be told, about the disk or the AI's process."""
        trouble, self._thinker.trouble = self._thinker.trouble, None
        return trouble or self._saver.trouble()

    def close(self) -> None:
        self._thinker.close()
        self._saver.close()


def begin_battle(campaigner: Campaigner, battle: Fixture) -> SeatView:
    campaigner.take(battle)
    return SeatView(campaigner.new_battle())


def saved_battle(campaigner: Campaigner) -> Replay | None:
    saved = campaigner.saved_battle()
    return Replay(*saved) if saved else None


def counts(campaigner: Campaigner, battle: Replay) -> bool:
    return is_awaited(campaigner.campaign, battle._record)


def settle(campaigner: Campaigner, battle: Replay) -> bool:
    return campaigner.settle(battle._record)
