"""A campaign's battles as the window holds them: as a seat's view or a replay, never as a record."""

from game.campaign.sequence import is_awaited
from game.session.campaigner import Campaigner
from game.session.replay import Replay
from game.session.view import SeatView


def begin_battle(campaigner: Campaigner) -> SeatView:
    return SeatView(campaigner.new_battle())


def saved_battle(campaigner: Campaigner) -> Replay | None:
    saved = campaigner.saved_battle()
    return Replay(*saved) if saved else None


def counts(campaigner: Campaigner, battle: Replay) -> bool:
    return is_awaited(campaigner.campaign, battle._record)


def settle(campaigner: Campaigner, battle: Replay) -> bool:
    return campaigner.settle(battle._record)
