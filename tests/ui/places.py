"""A way from the menu to each screen, for the monkey and the screenshots. Each takes a driver and a seed."""

import importlib
import pkgutil
from functools import partial

import game.ui
from game.engine.orders import Order
from game.engine.record import HUMAN
from game.network.lobby import proposal_of
from game.network.seat import RemoteSeat
from game.scenarios import SCENARIOS, SYSTEMS
from game.session import Session
from game.session.campaigner import Campaigner
from game.session.puzzle_book import supplied_puzzles
from game.session.replay import Replay
from game.session.review import Better
from game.session.thinker import think
from game.session.view import SeatView
from game.storage.kinds import FileKind, kind_of
from game.storage.saves.save_files import save_as
from game.ui.app import Screen
from game.ui.free_table.screen import FreeTableScreen
from game.ui.screens.campaign.page import CampaignScreen
from game.ui.screens.end.apart import RemoteEndScreen
from game.ui.screens.end.screen import EndScreen
from game.ui.screens.parts.game.draft import GameDraft
from game.ui.screens.parts.keeping_a_puzzle import KeepPuzzleDialog
from tests.campaign.games import OUT, fought, league, roll, skip_to
from tests.network.tables import two_models
from tests.network.wire import Pair
from tests.storage.games import finished, midgame, small_game
from tests.tiled.drawing import SAMPLES
from tests.ui.documents.editors import NAMED

DROP = "(drop the file)"
_BASES = ("Overlay", "ThumbnailScreen", "EditorScreen", "TestDialog", "CampaignPage")


def every_screen():
    """Each class of screen in the game."""
    for module in pkgutil.walk_packages(game.ui.__path__, "game.ui."):
        importlib.import_module(module.name)
    found, parents = set(), [Screen]
    while parents:
        children = parents.pop().__subclasses__()
        found.update(children)
        parents += children
    return {each for each in found if each.__module__.startswith("game.") and each.__name__ not in _BASES}


def clicks(*labels, after=None):
    def go(driver, seed):
        if after:
            after(driver, seed)
        for label in labels:
            driver.frame()
            driver.click(label)

    return go


def _any(ids, seed):
    return list(ids)[seed % len(ids)]


def battle(id, driver, seed):
    """The seed picks whole or small warbands, the computer or hotseat, and whether set-up is done."""
    setup = GameDraft(SCENARIOS[id].info).setup() if seed % 4 == 0 else small_game(id).record.setup
    session = Session.start(setup, (HUMAN, "easy" if seed % 5 > 1 else HUMAN), seed)
    while seed % 3 and session.now.prompt.setting_up:
        session.give(think(session, "random").order)
    driver.app.router.battle(SeatView(session))


def _menu(driver, seed):
    driver.key(str(1 + seed % len(SCENARIOS)))


def _briefing(driver, seed):
    setup = GameDraft(SCENARIOS[_any(SCENARIOS, seed)].info).setup()
    driver.app.router.briefing(setup, partial(SeatView.start, setup, (HUMAN, "easy"), quick=True))


def _saves(driver, seed):
    save_as(midgame(), "Thursday night")
    save_as(finished(), "The rematch")
    driver.click("Saves and replays")


def _end(driver, seed):
    driver.app.push(EndScreen(driver.app, SeatView(Session(finished()))))


def _warbands(driver, seed):
    driver.click(next(s.info.name for s in SCENARIOS.values() if s.info.system.id == _any(SYSTEMS, seed)))
    driver.click("Warbands")


def _kit(driver, seed):
    clicks("Copy and change", after=_warbands)(driver, 1 + seed % 2)
    driver.click("Add to")


def _in_campaign(make, *labels):
    def place(driver, seed):
        driver.app.push(CampaignScreen(driver.app, Campaigner.start(make(), patient=True)))
        driver.frame()
        for label in labels:
            driver.click(label)

    return place


_campaign = _in_campaign(lambda: fought(league(), haul=(40, 2, 1), Ilka=OUT))
"""One battle in."""


def _wounded():
    return skip_to(roll(roll(fought(league(), Corvin=OUT), 2), 3, 3), "market")


def _picture(driver, seed, first=_menu):
    first(driver, seed)
    driver.drop(SAMPLES / "same-table" / "art" / "mat.png")


def _import(driver, seed):
    _menu(driver, seed)
    driver.drop(SAMPLES / "wide-window.dd2vtt")


def _curtain(driver, seed):
    session = Session.start(GameDraft(SCENARIOS["bloody-fog"].info).setup(), (HUMAN, HUMAN), seed)
    while not session.scenario.presenter.secret(session.now.state, session.now.prompt.side):
        session.give(think(session, "random").order)
    driver.app.router.battle(SeatView(session))


def _lobby(driver, seed):
    """As the host or the guest, with the other machine in this process."""
    draft = GameDraft(SCENARIOS[_any(SCENARIOS, seed)].info)
    pair = Pair(proposal_of(draft.setup(), draft.warbands))
    driver.app.router.lobby(pair.lobbies[seed % 2], None)
    driver.frame()


def _apart(driver, seed):
    pair = Pair(small_game("ashfall").record.setup, seed=seed).begin()
    pair.peers[1 - pair.due].say("Good luck")
    pair.pump()
    driver.app.router.battle(RemoteSeat(pair.exchanges[pair.due]))


def _end_apart(driver, seed):
    pair = Pair(small_game("ashfall").record.setup, seed=seed).begin()
    pair.exchanges[0].wish("concede")
    pair.pump()
    driver.app.push(RemoteEndScreen(driver.app, RemoteSeat(pair.exchanges[seed % 2])))


def _shared_table(driver, seed):
    driver.app.router.shared_table(Pair().at_a_table(two_models())[seed % 2])


def _token(driver, seed):
    driver.app.push(FreeTableScreen(driver.app, two_models()))
    driver.screen.controller.pick(1)
    clicks("New token")(driver, seed)


def _draft(driver, seed):
    """What an earlier window left unsaved."""
    editor = NAMED[_any(("table", "mission", "warband"), seed)]
    editor.new(driver)
    editor.mark(driver, 1)
    driver.app.home()
    driver.frame()
    driver.click("Unsaved work")


def _puzzle(driver, seed):
    driver.app.router.puzzle(_any(supplied_puzzles(), seed))


def _keeping_a_puzzle(driver, seed):
    driver.app.push(KeepPuzzleDialog(driver.app, Replay(finished()), Better(0, Order("end"), "", 0.1)))


_set_up = clicks("Set up", after=_menu)
_first_battle = partial(battle, next(iter(SCENARIOS)))
_replay = clicks("Replay", after=_end)

_mission = clicks("Missions", "Three Wells", "Edit a copy")
_game = clicks("Games", "Pike and Powder", "Edit a copy")

PLACES = {
    **{id: partial(battle, id) for id in SCENARIOS},
    "menu": _menu,
    "tutorial": clicks("Tutorial"),
    "briefing": _briefing,
    "rules": clicks("Rules", after=_menu),
    "settings": clicks("Settings"),
    "new key": clicks("Settings", "Key for Undo"),
    "set-up": _set_up,
    "warband picker": clicks("Blue warband", after=_set_up),
    "free table": clicks("Free table", after=_menu),
    "layouts": clicks("Free table", "Roll 2D6", "Menu", "Open"),
    "token": _token,
    "free table help": clicks("Free table", "Help"),
    "profiles": clicks("Free table", "Teams", "Add a game's profiles", "Ashfall"),
    "teams": clicks("Free table", "Teams", "Add a team"),
    "photo": _picture,
    "crop": partial(_picture, first=clicks("Copy and change", after=_warbands)),
    "table editor": clicks("Tables"),
    "import": _import,
    "gallery": clicks("Tables", "Ground"),
    "playing area": clicks("Tables", "Playing area"),
    "mission editor": _mission,
    "new score": clicks("Add a score", after=_mission),
    "mission test": clicks("Test", after=_mission),
    "game editor": _game,
    "game's actions": clicks("Actions", "For Hits, it rolls", after=_game),
    "game test": clicks("Test", after=_game),
    "host": clicks("Host", after=_set_up),
    "join": clicks("Play a friend", "Join"),
    "lobby": _lobby,
    "apart": clicks("Chat", after=_apart),
    "end apart": _end_apart,
    "shared table": _shared_table,
    "chat": clicks("Chat", after=_shared_table),
    "curtain": _curtain,
    "help": clicks("Menu", "Help", after=_first_battle),
    "game menu": clicks("Menu", after=_first_battle),
    "concede": clicks("Menu", "Concede", after=_first_battle),
    "end": _end,
    "report": clicks("Export report", after=_end),
    "replay": _replay,
    "play on": clicks("Play on", after=_replay),
    "saves": _saves,
    "name": clicks("Name", after=_saves),
    "file": clicks("Open a file", after=_saves),
    "warbands": _warbands,
    "editor": clicks("Copy and change", after=_warbands),
    "kit": _kit,
    "duel": clicks("Copy and change", "Test against", after=_warbands),
    "campaigns": clicks("Back", "Campaign", after=_campaign),
    "founding": clicks("Campaign", "New campaign"),
    "choice": clicks("Campaign", "New campaign", "Classic", "Start", "Choose the scenario"),
    "campaign": _campaign,
    "books": clicks("Battle 1", after=_campaign),
    "aftermath": clicks("Go on", after=_campaign),
    "hiring": _in_campaign(_wounded, "Go on", "Build a recruit"),
    "surgeon": _in_campaign(_wounded, "Go on", "Cure"),
    "farewell": _in_campaign(
        lambda: roll(fought(league(), haul=(0, 3, 0), Ilka=OUT), 1), "Go on", "Dig the grave"
    ),
    "waiting": _in_campaign(_wounded, "Go on", "Let the computer choose"),
    "auto battle": _in_campaign(league, "Let the computer fight it"),
    "honours": _in_campaign(lambda: skip_to(fought(league(length=1), Ilka=OUT))),
    "unsaved work": _draft,
    "puzzles": clicks("Puzzles"),
    "puzzle": _puzzle,
    "verdict": clicks("Give up", after=_puzzle),
    "keeping a puzzle": _keeping_a_puzzle,
    "record": clicks("Daily battle"),
}


def stored_routes(path):
    """Each way to a screen that shows a stored file, as the labels to click once it is dropped."""
    if kind_of(path) is not FileKind.SAVE:
        return [(), ("Edit",), ("Edit terrain",), ("Go on",), ("Start", "Begin")]
    watch = ("Saves and replays", DROP, "Replay")
    return [
        (),
        ("Menu", "Concede", "Blue concedes", "Orange concedes", "Review"),
        ("Menu", "Free table"),
        ("Menu", "Briefing"),
        (*watch, "Review"),
        (*watch, "Play on"),
        (*watch, "Report"),
        (*watch, "Free table"),
    ]
