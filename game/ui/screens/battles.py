"""The ways from any screen to a table. The battle's code is slow to import, so it is loaded on first use."""

from game.engine.record import Record
from game.engine.scenario import Setup
from game.engine.text import typed
from game.rules import TUTORIAL
from game.session import Session
from game.ui.app import App
from game.ui.kit import Screen
from game.ui.screens.briefing import Briefing


def brief(app: App, setup: Setup, players: tuple[str, str], *, quick: bool = False) -> None:
    """The briefing, and from there the battle. A `quick` one answers all of its own set-up."""
    app.push(Briefing(app, setup, lambda: fight(app, Session.start(setup, players), quick=quick)))


def fight(app: App, session: Session, *, quick: bool = False) -> None:
    app.home(battle_screen(app, session, quick=quick))


def battle_screen(app: App, session: Session, *, quick: bool = False) -> Screen:
    """A campaign's battle leads back to its campaign."""
    from game.session.campaigner import campaign_of
    from game.ui.battle import BattleScreen

    if not campaign_of(session.record.setup):
        return BattleScreen(app, session, quick=quick)
    from game.ui.screens.campaign.ending import ending, warn_if_friendly

    warn_if_friendly(app, session.record)
    return BattleScreen(app, session, quick=quick, ending=ending)


def teach(app: App) -> None:
    from game.ui.battle.tutorial import TutorialScreen

    app.change_settings(first_launch=False)
    app.home(TutorialScreen(app, TUTORIAL))


def resume(app: App, record: Record, notice: str = "") -> None:
    fight(app, Session(record))
    if notice:
        app.message("This is not the very last position", typed(notice))
