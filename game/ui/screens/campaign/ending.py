"""From the end of a campaign's battle back to its campaign, however the battle was opened."""

from contextlib import suppress

from game.campaign.sequence import is_awaited
from game.engine.record import Record
from game.errors import UserError
from game.session import Session
from game.session.campaigner import Campaigner, campaign_of
from game.storage.campaigns import CampaignFiles
from game.ui.app import App
from game.ui.kit import Screen
from game.ui.screens.campaign.page import CampaignScreen
from game.ui.screens.end import EndScreen, Onward

_FRIENDLY = (
    "This game does not count for its campaign: the battle is settled already, or these are other dice."
)


def _open(record: Record) -> Campaigner:
    return Campaigner(CampaignFiles(campaign_of(record.setup)))


def warn_if_friendly(app: App, record: Record) -> None:
    with suppress(UserError):  # trouble with the campaign is told when the battle ends
        if not is_awaited(_open(record).campaign, record):
            app.toast(_FRIENDLY, 10)


def ending(app: App, session: Session) -> Screen:
    """Pays at once. If that fails, the button tries again and says why."""
    record, paid = session.record, False
    if CampaignFiles(campaign_of(record.setup)).entry() is None:
        return EndScreen(app, session)
    notice = ""
    with suppress(UserError):
        campaigner = _open(record)
        paid, notice = campaigner.settle(record), campaigner.notice

    def onward() -> None:
        campaigner = _open(record)
        paid_now = campaigner.settle(record)
        campaigner.notice = campaigner.notice or notice
        page = CampaignScreen(app, campaigner)
        app.home(page)
        if not (paid or paid_now):
            app.toast(_FRIENDLY, 10)
        elif app.top is page:
            page.go_on()

    return EndScreen(app, session, Onward("To the campaign", onward))
