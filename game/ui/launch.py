"""The ways into the window from the command line."""

from game.engine.record import Record
from game.session import Session
from game.ui.app import run
from game.ui.screens.battles import battle_screen
from game.ui.screens.menu import MenuScreen


def open_menu() -> None:
    run(MenuScreen)


def open_battle(session: Session) -> None:
    run(MenuScreen, lambda app: battle_screen(app, session))


def open_replay(record: Record) -> None:
    from game.ui.screens.replay import ReplayScreen  # the menu opens sooner without it

    run(MenuScreen, lambda app: ReplayScreen(app, record))
