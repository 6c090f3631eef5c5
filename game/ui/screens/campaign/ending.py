"""From the end of a campaign's battle back to its campaign, however the battle was opened."""

from collections.abc import Callable
from contextlib import suppress

from game.errors import UserError
from game.session.campaign_battles import counts, settle
from game.session.campaigner import Campaigner, campaign_of
from game.session.replay import Replay
from game.storage.saves.campaigns import CampaignFiles
from game.ui.app import App
from game.ui.screens.campaign.page import CampaignScreen

_FRIENDLY = (
    "This game does not count for its campaign: the battle is settled already, or these are other dice."
)


def _open(battle: Replay) -> Campaigner:
    return Campaigner(CampaignFiles(campaign_of(battle.setup)), patient=True)


def warn_if_friendly(app: App, battle: Replay) -> None:
    with suppress(UserError):  # trouble with the campaign is told when the battle ends
        if not counts(_open(battle), battle):
            app.toast(_FRIENDLY, 10)


def back_to_campaign(app: App, battle: Replay) -> tuple[str, Callable[[], None]] | None:
    """The end screen's button, if the battle has a campaign. It pays now, or else on the click."""
    series = campaign_of(battle.setup)
    if not series or CampaignFiles(series).entry() is None:
        return None
    paid, notice = False, ""
    with suppress(UserError):
        campaigner = _open(battle)
        paid, notice = settle(campaigner, battle), campaigner.notice

    def onward() -> None:
        campaigner = _open(battle)
        paid_now = settle(campaigner, battle)
        campaigner.notice = campaigner.notice or notice
        page = CampaignScreen(app, campaigner)
        app.home(page)
        if not (paid or paid_now):
            app.toast(_FRIENDLY, 10)
        elif app.top is page:
            page.go_on(report=True)

    return "To the campaign", onward
