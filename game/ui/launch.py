"""The ways into the window from the command line."""

from game.session import Session
from game.ui.app import run
from game.ui.battle import BattleScreen
from game.ui.screens.menu import MenuScreen


def open_menu() -> None:
    run(MenuScreen)


def open_battle(session: Session) -> None:
    run(MenuScreen, lambda app: BattleScreen(app, session))
