"""Opens each screen. It imports one on first use, so that the window opens at once."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.mission import Mission
from game.engine.picture import Picture
from game.engine.rule_file import RuleFile
from game.engine.scenario import Info, Setup
from game.engine.text import bold, typed
from game.engine.warband import RuleSystem, Rulings, Warband
from game.errors import UserError
from game.free_table.layout import LayoutRecord
from game.scenarios.lessons import Lesson
from game.session.coach import Coach
from game.session.replay import Replay
from game.session.view import REMOTE, SeatView
from game.storage.documents import Document, add_document
from game.storage.kinds import FileKind, is_bundle, kind_of
from game.storage.maps import art_of
from game.storage.saves.drafts import Recovered
from game.table.terrain import Table
from game.tiled.art import Art
from game.ui.app import App, Screen
from game.ui.keeping import TROUBLE_SECONDS, once_pictures_named
from game.ui.routes import TakesFiles
from game.ui.screens.briefing import Briefing
from game.ui.screens.menu import MenuScreen
from game.ui.screens.parts.game.draft import GameDraft
from game.ui.screens.parts.manual import topic_for
from game.ui.screens.settings import SettingsScreen

if TYPE_CHECKING:
    from game.network.invitations import Route
    from game.network.lobby import Lobby
    from game.network.shared_table import SharedTable
    from game.session.puzzle_book import Listed
    from game.storage.bundles.kind import Flatten


class Router:
    def __init__(self, app: App) -> None:
        self.app = app
        self._drafts: dict[RuleSystem, GameDraft] = {}
        """By rule system: the set-up screen is found as it was left."""

    def dropped(self, screen: TakesFiles, path: Path) -> None:
        """A bundle is installed from any screen. A map or a mission may need bringing in first."""
        from game.ui.sharing import receive_bundle, receive_mission

        handlers = screen.drop_handlers()
        if is_bundle(path):
            receive_bundle(self.app, path)
        elif FileKind.MAP in handlers and kind_of(path) is FileKind.MAP:
            self.bring_map(path, screen.dropped)
        elif FileKind.MISSION in handlers and kind_of(path) is FileKind.MISSION:
            receive_mission(self.app, path, screen.dropped)
        else:
            screen.dropped(path)

    def open_on_menu(self, path: Path) -> None:
        self._on_menu(lambda menu: menu.dropped(path))

    def new_mission(self, mission: Mission) -> None:
        self._on_menu(lambda menu: menu.missions.begin(mission))

    def _on_menu(self, then: Callable[[MenuScreen], object]) -> None:
        def go() -> None:
            self.app.home()
            menu = self.app.screens[0]
            assert isinstance(menu, MenuScreen)
            then(menu)

        self.app.once_secure(go)

    def choose_map(self, done: Callable[[str | Path], object]) -> None:
        from game.ui.screens.parts.galleries import choose_map

        choose_map(self.app, done)

    def bring_map(self, path: Path, done: Callable[[Path], object]) -> None:
        from game.ui.screens.table_editor.importing import bring_map

        bring_map(self.app, path, done)

    def set_up(self, info: Info, map: Path | None = None) -> None:
        from game.ui.screens.setup.screen import SetupScreen

        draft = self._drafts[info.system] = self._drafts.get(info.system) or GameDraft(info)
        if draft.chosen is not info:
            draft.change_scenario(info)
        self._open(SetupScreen(self.app, draft), map)

    def briefing(
        self, setup: Setup, start: Callable[[], SeatView] | None = None, players: tuple[str, ...] = ()
    ) -> None:
        """With `start`, it leads on to the battle that this makes."""
        self._open(Briefing(self.app, setup, (lambda: self.battle(start())) if start else None, players))

    def battle(self, seat: SeatView) -> None:
        from game.session.campaigner import campaign_of
        from game.ui.battle.screen import BattleScreen

        if campaign_of(seat.setup):
            from game.ui.screens.campaign.ending import warn_if_friendly

            warn_if_friendly(self.app, seat.replay())
        seat.once_over(self._count)
        if REMOTE in seat.players:
            from game.network.seat import RemoteSeat
            from game.ui.battle.remote import RemoteBattleScreen

            assert isinstance(seat, RemoteSeat)
            self.app.home(RemoteBattleScreen(self.app, seat))
        else:
            self.app.home(BattleScreen(self.app, seat))

    def _count(self, replay: Replay) -> None:
        try:
            if medal := replay.count_for_the_record():
                self.app.toast(f"You have earned the {bold(medal)} medal for {typed(replay.info.name)}.", 8)
        except UserError as error:
            self.app.toast(typed(str(error)), TROUBLE_SECONDS)

    def puzzles(self, file: Path | None = None) -> None:
        from game.ui.screens.challenges.puzzles import PuzzlesScreen

        self._open(PuzzlesScreen(self.app), file)

    def puzzle(self, listed: "Listed", onward: Callable[[], object] | None = None) -> None:
        from game.ui.battle.puzzle import PuzzleScreen

        self._open(PuzzleScreen(self.app, listed, onward))

    def record(self) -> None:
        from game.ui.screens.challenges.record import RecordScreen

        self._open(RecordScreen(self.app))

    def host(self, setup: Setup, warbands: tuple[Warband, Warband]) -> None:
        from game.network.lobby import proposal_of
        from game.ui.screens.lobby.meeting import HostDialog

        self._open(HostDialog(self.app, partial(self._meet, proposal_of(setup, warbands))))

    def host_table(self, record: LayoutRecord) -> None:
        from game.network.lobby import Lobby
        from game.network.peer import Peer
        from game.network.shared_table import SharedTable
        from game.ui.screens.lobby.meeting import HostDialog
        from game.ui.sharing import once_flattened

        def meet(flatten: "Flatten", route: "Route") -> None:
            lobby = Lobby(Peer(route), "human")
            lobby.table = SharedTable(lobby.peer, record)
            lobby.table.flatten = flatten
            self.lobby(lobby, None)

        layout = record.layout
        once_flattened(
            self.app,
            layout.map,
            layout.table,
            lambda flatten: self._open(HostDialog(self.app, partial(meet, flatten))),
        )

    def shared_table(self, table: "SharedTable") -> None:
        from game.ui.free_table.shared import SharedTableScreen

        self.app.home(SharedTableScreen(self.app, table))

    def join(self) -> None:
        from game.ui.screens.lobby.meeting import JoinDialog

        self._open(JoinDialog(self.app, partial(self._meet, None)))

    def _meet(self, proposal: Setup | None, route: "Route") -> None:
        from game.network.lobby import Lobby
        from game.network.peer import Peer

        self.lobby(Lobby(Peer(route), "human"), proposal)

    def lobby(self, lobby: "Lobby", proposal: Setup | None) -> None:
        from game.ui.screens.lobby.screen import LobbyScreen
        from game.ui.sharing import once_flattened

        self._open(LobbyScreen(self.app, lobby))
        if proposal:
            once_flattened(self.app, proposal.map, proposal.table, partial(lobby.propose, proposal))

    def resume(self, saved: Replay) -> None:
        if saved.match and not saved.outcome:
            self._rejoin(saved)
            return
        self.battle(SeatView.resume(saved))
        if saved.notice:
            self.app.message("This is not the very last position", typed(saved.notice))

    def _rejoin(self, saved: Replay) -> None:
        """The log decides where the game stands, whichever of its saves was opened."""
        from game.network.exchange import Exchange
        from game.network.journal import journal_path
        from game.network.seat import RemoteSeat

        try:
            if not (path := journal_path(saved.match)).exists():
                raise UserError("It is over, or its log is on another machine.")
            self.battle(RemoteSeat(Exchange.resume(path)))
        except UserError as error:
            answers = {"Play on against the computer": lambda: self.battle(SeatView.resume(saved))}
            self.app.ask("This game cannot go on with your friend", typed(str(error)), answers)

    def tutorial(self, lesson: Lesson) -> None:
        from game.ui.battle.screen import BattleScreen

        self.app.change_settings(first_launch=False)
        coach = Coach(lesson)
        self.app.home(BattleScreen(self.app, coach.seat, coach))

    def game_over(self, seat: SeatView, taught: bool) -> None:
        """The tutorial leads back to the menu, and a campaign's battle to its campaign."""
        from game.ui.screens.campaign.ending import back_to_campaign
        from game.ui.screens.end.screen import EndScreen

        app = self.app
        if REMOTE in seat.players:
            from game.network.seat import RemoteSeat
            from game.ui.screens.end.apart import RemoteEndScreen

            assert isinstance(seat, RemoteSeat)
            app.replace(RemoteEndScreen(app, seat))
            return
        onward = ("Choose your next game", app.home) if taught else back_to_campaign(app, seat.replay())
        app.replace(EndScreen(app, seat, onward))

    def replay(self, replay: Replay, review: bool = False) -> None:
        from game.ui.screens.replay import ReplayScreen

        self._open(screen := ReplayScreen(self.app, replay))
        screen.show_review(review)

    def report(self, replay: Replay) -> None:
        from game.ui.screens.report import ReportProgress

        art = art_of(replay.setup.map, replay.setup.table)
        once_pictures_named(self.app, art, lambda: self._open(ReportProgress(self.app, replay)))

    def save_as(self, replay: Replay) -> None:
        from game.ui.screens.saves import ask_to_save

        ask_to_save(self.app, replay)

    def saves(self) -> None:
        from game.ui.screens.saves import SavesScreen

        self._open(SavesScreen(self.app))

    def campaigns(self, file: Path | None = None) -> None:
        from game.ui.screens.campaign.library import CampaignsScreen

        self._open(CampaignsScreen(self.app), file)

    def resume_campaign(self, series: str) -> None:
        from game.ui.screens.campaign.library import resume

        resume(self.app, series)

    def warbands(self, system: RuleSystem, rulings: Rulings | None = None, file: Path | None = None) -> None:
        from game.ui.screens.builder.library import WarbandsScreen

        self._open(WarbandsScreen(self.app, system, rulings), file)

    def free_table(self, map: str = "") -> None:
        """Bare, on that map. With none, as it was last left."""
        from game.network.sharing import sharing_of
        from game.storage.saves.layouts import layout_autosaves, open_layout
        from game.storage.saves.series import series_of
        from game.ui.free_table.screen import open_free_table

        alone = partial(open_free_table, self.app, map)
        last = None if map else next(iter(layout_autosaves()), None)
        if not (last and (sharing := sharing_of(series_of(last.path)[0]))):
            alone()
            return

        def rejoin() -> None:
            from game.network.shared_table import SharedTable

            self.shared_table(SharedTable.resume(sharing, open_layout(last)[0]))

        answers: dict[str, Callable[[], object]] = {"Back to your friend": rejoin, "Go on alone": alone}
        self.app.ask("You left a shared table", "It is shared again once you have both come back.", answers)

    def layout(self, file: Path) -> None:
        from game.ui.free_table.screen import open_layout_file

        open_layout_file(self.app, file)

    def team(self, file: Path) -> None:
        """It is offered to the free table as that was last left."""
        from game.ui.free_table.screen import open_team_file

        open_team_file(self.app, file)

    def measure_position(self, info: Info, setup: Setup, picture: Picture) -> None:
        """A copy of it, on the free table."""
        from game.free_table.fielding import from_position
        from game.ui.free_table.screen import FreeTableScreen

        self._open(FreeTableScreen(self.app, LayoutRecord(from_position(info.system, setup, picture))))

    def table_editor(self, photo: Path | None = None) -> None:
        from game.ui.screens.table_editor.screen import TableEditorScreen

        TableEditorScreen(self.app).open(photo)

    def edit_table(
        self,
        table: Table,
        art: Art | None,
        map: Path | None,
        done: Callable[[Path], object],
        photo: Path | None,
    ) -> None:
        from game.ui.screens.table_editor.screen import TableEditorScreen

        TableEditorScreen(self.app, table, art, map, done).open(photo)

    def playing_area(
        self, table: Table, art: Art | None, size: tuple[float, float], done: Callable[[Path], object]
    ) -> None:
        """The part that the player chooses is saved as a map of its own."""
        from game.storage.tables import TABLES
        from game.ui.screens.table_editor.draft import TableAndArt
        from game.ui.screens.table_editor.playing_area import PlayingAreaScreen

        def save(part: TableAndArt) -> None:
            name = "{} {:g} × {:g}".format(table.name, *size)
            once_pictures_named(self.app, art, lambda: done(add_document(TABLES, part.as_file(name))))

        self._open(PlayingAreaScreen(self.app, TableAndArt.of(table, art), size, save))

    def recover_table(self, recovered: Recovered) -> None:
        from game.ui.screens.table_editor.screen import TableEditorScreen

        self._open(TableEditorScreen(self.app, recovered=recovered))

    def recover_warband(self, recovered: Recovered) -> None:
        from game.ui.screens.builder.library import recover_warband

        recover_warband(self.app, recovered)

    def mission_editor(
        self,
        mission: Mission,
        document: Document[Mission],
        saved: Callable[[Path], object],
        recovered: Recovered | None = None,
    ) -> None:
        from game.ui.screens.mission.screen import MissionEditorScreen

        self._open(MissionEditorScreen(self.app, mission, document, saved, recovered))

    def game_editor(
        self,
        file: RuleFile,
        document: Document[RuleFile],
        saved: Callable[[Path], object],
        recovered: Recovered | None = None,
    ) -> None:
        from game.ui.screens.game_editor.screen import GameEditorScreen

        self._open(GameEditorScreen(self.app, file, document, saved, recovered))

    def rules(self, info: Info) -> None:
        from game.ui.screens.rules import RulesPanel

        self._open(RulesPanel(self.app, info))

    def manual(self) -> None:
        """Opens the page that fits the screen, or closes the one that is open."""
        from game.ui.screens.rules import RulesPanel

        if isinstance(self.app.top, RulesPanel):
            self.app.pop()
        else:
            self._open(RulesPanel(self.app, topic_for(self.app.screens)))

    def settings(self) -> None:
        self._open(SettingsScreen(self.app))

    def credits(self) -> None:
        from game.ui.screens.credits import CreditsScreen

        self._open(CreditsScreen(self.app))

    def _open(self, screen: Screen, file: Path | None = None) -> None:
        self.app.push(screen)
        if file:
            screen.dropped(file)
