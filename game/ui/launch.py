"""The ways into the window from the command line."""

from game.session import Session
from game.ui.app import run
from game.ui.screens.menu import MenuScreen


def open_menu() -> None:
    run(MenuScreen)


def open_battle(session: Session) -> None:
    from game.ui.battle import BattleScreen  # the menu opens sooner without it

    run(MenuScreen, lambda app: BattleScreen(app, session))
