"""Plays the installed package, far from any checkout: its maps, sprites, fonts and rules must be there."""

import os
import subprocess
import sysconfig
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import game
from game.scenarios import SCENARIOS
from game.session import Session
from game.session.setups import new_setup, table_named
from game.session.thinker import think
from game.session.view import SeatView
from game.storage.typed.warbands import open_warband
from game.ui.app import App
from game.ui.battle.screen import BattleScreen
from game.ui.licences import licences
from game.ui.router import Router
from game.ui.screens.menu import MenuScreen
from game.ui.screens.rules import RulesPanel


def main() -> None:
    assert Path(game.__file__).is_relative_to(sysconfig.get_path("purelib")), game.__file__
    command = Path(sysconfig.get_path("scripts")) / "base-contact"
    subprocess.run([command, "sim", "ashfall", "--games", "2"], check=True)
    subprocess.run([command, "sim", "three-wells", "--warbands", "3-3-2", "--games", "1"], check=True)
    assert all(licences()[part] for part in ("Noto Sans", "pygame-ce", "Python"))
    app = App(Router, (1280, 720))
    app.push(MenuScreen(app))
    for scenario in SCENARIOS.values():
        info = scenario.info
        band = open_warband(info.system, info.system.default_warband)
        setups = [new_setup(info, table_named(info, name), (band, band), map=name) for name in info.maps]
        session = Session.start(setups[0], ("human", "human"), 1)
        while not session.now.picture.clock.round:
            session.give(*think(session, "random"))
        for screen in (BattleScreen(app, SeatView(session)), RulesPanel(app, info)):
            app.push(screen)
            app.frame(0.1)
        app.home()
        app.frame(0.1)
        print(info.name, "plays")
    app.quit()


if __name__ == "__main__":
    main()
