"""The campaign page: the next battle or the honours, the retinues, and the fallen."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Literal

from game.campaign.contracts import why_not_fight
from game.campaign.honours import veterans
from game.campaign.standings import (
    SCENARIOS_PLAYED,
    definition_of,
    is_finale,
    named,
    progress,
    ranking,
    verdict,
)
from game.campaign.state import Campaign, Fixture
from game.campaign.tables import SAGA
from game.engine.mission import Mission
from game.engine.sides import NEUTRAL, SIDE_NAMES
from game.engine.text import bold, capital, count, typed, unique
from game.session.campaign_battles import AutoBattle, begin_battle, saved_battle, settle
from game.session.campaigner import Campaigner, all_missions
from game.session.replay import Replay
from game.session.view import HUMAN
from game.storage.documents import add_document
from game.storage.kinds import FileKind
from game.storage.typed.warbands import WARBANDS
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.cropping import ROUND, crop_picture
from game.ui.dialogs import ChoiceDialog
from game.ui.kit import Box, Ui
from game.ui.screens.campaign.aftermath import AftermathScreen
from game.ui.screens.campaign.auto_battle import AutoBattleDialog
from game.ui.screens.campaign.contracts import draw_contract, draw_standings
from game.ui.screens.campaign.fallen import draw_fallen
from game.ui.screens.campaign.honours import draw_honours
from game.ui.screens.campaign.parts import SOFT, CampaignPage, draw_chronicle, draw_dice, tell_notice
from game.ui.screens.campaign.retinues import battle_title, draw_retinue, shown_fighter
from game.ui.screens.parts.galleries import Gallery, map_exhibits

Tab = Literal["battle", "retinues", "fallen"]


class CampaignScreen(CampaignPage):
    def __init__(self, app: App, campaigner: Campaigner) -> None:
        super().__init__(app, campaigner)
        self.tab: Tab = "battle"
        self.side = self.contract = 0
        """The retinue and the contract that are picked."""
        self._saved: Replay | None = None

    def shown(self) -> None:
        self._saved = saved_battle(self.campaigner)
        tell_notice(self.app, self.campaigner)

    @property
    def battle(self) -> Fixture | None:
        """The one that is arranged, or else the contract that is picked."""
        contracts = self.campaign.contracts
        return self.campaign.fixture or (contracts[self.contract % len(contracts)] if contracts else None)

    def go_on(self, report: bool = False) -> None:
        self.tab, self.side, self.contract = "battle", 0, 0
        self.app.push(AftermathScreen(self.app, self.campaigner, report))

    def drop_handlers(self) -> Mapping[FileKind, Callable[[Path], object]]:
        if self.tab != "retinues" or self.campaign.retinues[self.side].player != HUMAN:
            return {}
        keep = partial(self.campaigner.set_picture, shown_fighter(self, self.side).id)
        return {FileKind.PICTURE: partial(crop_picture, self.app, ROUND, keep)}

    def _show_retinue(self, side: int) -> None:
        self.tab, self.side = "retinues", side
        self.choose(0)

    def _roll(self) -> None:
        self.campaigner.arrange()
        self.app.play("dice")

    def _pick(self) -> None:
        choices: dict[str, str | Mission] = {kind.info.name: id for id, kind in SCENARIOS_PLAYED.items()}
        for mission in (each for each in all_missions() if not why_not_fight(each)):
            choices[unique(f"Mission: {mission.name}", choices)] = mission
        self.app.push(
            ChoiceDialog(
                self.app, "Scenario", list(choices), "", lambda title: self.campaigner.arrange(choices[title])
            )
        )

    def _pick_map(self, battle: Fixture) -> None:
        use = partial(self.campaigner.use_map, battle)
        self.app.push(Gallery(self.app, "Table", map_exhibits(self.campaigner.maps(battle), battle.map, use)))

    def _fight(self, *, by_computer: bool = False) -> None:
        """Another window may have played since this page was opened, so it looks again."""
        campaigner = self.campaigner
        has_moved_on = campaigner.refresh()
        self._saved, battle = saved_battle(campaigner), self.battle
        if self._saved and self._saved.outcome:
            settle(campaigner, self._saved)
            self.go_on(report=True)
        elif battle is None or (has_moved_on and not self._saved):
            return
        elif by_computer:
            campaigner.take(battle)
            finished, onward = partial(settle, campaigner), self._after_auto_battle
            self.app.push(AutoBattleDialog(self.app, AutoBattle(campaigner), finished, onward))
        elif self._saved:
            self.app.router.resume(self._saved)
        else:
            players = tuple(self.campaign.retinues[side].player for side in (0, battle.rival))
            self.app.router.briefing(
                campaigner.setup(battle), partial(begin_battle, campaigner, battle), players
            )

    def _after_auto_battle(self) -> None:
        if self.campaign.fixture:  # The disk refused its rewards.
            self._fight()
        else:
            self.go_on(report=True)

    def _keep_veterans(self) -> None:
        band = veterans(self.campaign, self.side)
        path = add_document(WARBANDS, band)
        text = f"It is among your warbands, in {bold(typed(path.name))}, with every advance and wound."
        rest = "Unspent Crowns, Relics and Experience stay here, for another season."
        self.app.message(
            f"{typed(band.name)} is kept", f"{text} Field it in any Retinue game or a new campaign. {rest}"
        )

    def _another_season(self) -> None:
        def begin() -> None:
            self.campaigner.another_season()
            self.go_on()

        text = (
            "Every retinue keeps its fighters, gear and grudges, and Renown starts again. "
            "This season's winner stays in the standings, but its honours close."
        )
        self.app.ask("Begin another season?", text, {"Begin": begin})

    def draw(self, ui: Ui) -> None:
        campaign = self.campaign
        body, bar = ui.page(typed(campaign.name), capital(self.known(progress)))
        head, ended = body.cut_top(46, 14), self.known(verdict)
        first = "Honours" if ended else "Contracts" if campaign.contracts else "Next battle"
        tabs: dict[Tab, str] = {"battle": first, "retinues": "Retinues", "fallen": "The fallen"}
        ui.choice(head.cut_left(460, 28), tabs, self.tab, partial(setattr, self, "tab"))
        for place, cell in enumerate(head.columns(campaign.length, 5)):
            self._draw_course(ui, cell, place)
        if self.tab == "retinues":
            names = {side: typed(retinue.name) for side, retinue in enumerate(campaign.retinues)}
            ui.choice(body.cut_top(38, 12), names, self.side, self._show_retinue)
            draw_retinue(self, ui, body, self.side)
        elif self.tab == "fallen":
            draw_fallen(self, ui, body)
        else:
            left = ui.panel(body.cut_left(max(320, body.w * 0.21), theme.GUTTER))
            if ended:
                draw_standings(self, ui, left, partial(setattr, self, "side"), self.side)
                draw_honours(self, ui, body, ended, self.side)
            else:
                draw_standings(self, ui, left, self._show_retinue)
                ui.squeezed(self.known(_how_it_is_won), left.inset(0, 6), theme.BODY, SOFT)
                self._draw_next(ui, body)
        ui.bar_button(bar, "Back", self.app.pop, key="escape", tip="Every step is saved.")
        self._draw_onward(ui, bar)

    def _draw_next(self, ui: Ui, body: Box) -> None:
        campaign = self.campaign
        for number, (contract, cell) in enumerate(zip(campaign.contracts, body.columns(3, 12), strict=False)):
            pick = partial(setattr, self, "contract", number)
            draw_contract(self, ui, cell, contract, pick, contract is self.battle)
            ui.key(str(number + 1), pick)
        if campaign.contracts:
            return
        if fixture := campaign.fixture:
            draw_contract(self, ui, body.cut_left((body.w - 24) / 3, 12), fixture, None, True)
        box = ui.panel(body).inset(12)
        title, notes = self.known(_outlook)
        head = box.cut_top(52, 12)
        if fixture and fixture.roll:
            draw_dice(ui, head, (fixture.roll,), NEUTRAL, 52)
            head.cut_left(10)
        ui.line(title, head, theme.FIGURE)
        with ui.scroll("outlook", box) as page:
            for note in notes:
                ui.flow(note, page, theme.LEAD, SOFT, 12)

    def _draw_onward(self, ui: Ui, bar: Box) -> None:
        campaign, battle = self.campaign, self.battle
        button = partial(ui.bar_button, bar, right=True)
        onward = partial(button, key="return", kind="primary")
        if self.campaigner.is_waiting:
            onward("Go on", self.follow_up)
        elif campaign.tasks:
            fought = len(campaign.this_season)
            onward(f"Go on after battle {fought}" if fought else "Go on", self.go_on)
        elif battle and self._saved and self._saved.outcome:
            onward("Collect the rewards", self._fight)
        elif battle and self.tab != "battle" and campaign.contracts:
            onward("Choose a contract", partial(setattr, self, "tab", "battle"))
        elif battle:
            onward("Resume the battle" if self._saved else "To battle", self._fight)
            tip = "The normal AI plays your side, and the result stands. You can take over at any time."
            button("Let the computer fight it", partial(self._fight, by_computer=True), icon="auto", tip=tip)
            if not self._saved:
                tip = "Your own maps are offered too."
                button("Choose the table", partial(self._pick_map, battle), key="t", tip=tip)
        elif not self.known(verdict):
            onward("Roll the scenario", self._roll, icon="dice")
            button("Choose the scenario", self._pick, key="s")
        else:
            if campaign.is_saga:
                button("Another season", self._another_season, kind="primary")
            nobody = "" if campaign.retinues[self.side].roster else "Nobody is left."
            button("Keep the veterans as a warband", self._keep_veterans, icon="flag", disabled=nobody)

    def _draw_course(self, ui: Ui, cell: Box, place: int) -> None:
        campaign = self.campaign
        number, fought = campaign.earlier_battles + place + 1, campaign.this_season
        label = "Finale" if campaign.is_saga and place + 1 == campaign.length else str(place + 1)
        if place >= len(fought):
            awaited = place == len(fought) and not self.known(verdict)
            ui.plate(cell, theme.BACK, theme.TEXT if awaited else theme.LINE)
            ui.line(label, cell, theme.STRONG, theme.TEXT if awaited else theme.FAINT, "centre")
            return
        winner, is_solo = (
            fought[place].winner,
            campaign.retinues[1].player != HUMAN == campaign.retinues[0].player,
        )
        colour = theme.DIM if winner is None else ui.palette.sides[winner]
        rival = named(campaign, fought[place].rival)
        tip = f"{battle_title(campaign, number)}, against {rival}\nClick for its books."
        books = partial(self._open_chronicle, number)
        ui.card(cell, f"Battle {place + 1}", books, tip=tip, fill=theme.mix(theme.PANEL, colour, 0.3))
        result = "Draw" if winner is None else ("Won", "Lost")[winner] if is_solo else SIDE_NAMES[winner]
        ui.line(label, cell.cut_top(26), theme.STRONG, align="centre")
        ui.line(result, cell.cut_top(15), theme.NOTE, align="centre")

    def _open_chronicle(self, number: int) -> None:
        self.app.push(ChronicleOverlay(self.app, self.campaign, number))


class ChronicleOverlay(Overlay):
    """All that followed one battle, for both retinues."""

    def __init__(self, app: App, campaign: Campaign, number: int) -> None:
        super().__init__(app)
        self.campaign, self.number = campaign, number

    def draw(self, ui: Ui) -> None:
        battle = self.campaign.battles[self.number - 1]
        body, bar = ui.dialog(f"{battle_title(self.campaign, self.number)} · {battle.location}", 1200, 720)
        for side, box in zip(battle.sides, body.columns(2, 32), strict=True):
            draw_chronicle(ui, box, self.campaign, self.number, side)
        ui.bar_button(bar, "Close", self.close, right=True, key="escape", kind="primary")


def _how_it_is_won(campaign: Campaign) -> str:
    if not campaign.is_saga:
        return "Most wins takes the campaign, then most Relics ever gained."
    text = bold("Whoever wins the finale takes the campaign.")
    if len(campaign.retinues) > 2:
        text += " You fight it against the rival with most Renown."
    text += f" A lead in Renown brings you a hired sword for it, and a long lead up to {SAGA.renown_allies}."
    if is_finale(campaign):
        text = bold("This is the finale: its winner takes the campaign.")
        text += " A draw goes to whoever stands higher."
    if campaign.contracts and all(retinue.player == HUMAN for retinue in campaign.retinues):
        text += f"\n{named(campaign, ranking(campaign)[-1])} chooses the contract."
    return text


def _outlook(campaign: Campaign) -> tuple[str, tuple[str, ...]]:
    """What comes next, as a title and some notes."""
    fought = len(campaign.this_season)
    if campaign.tasks:
        return f"After battle {fought}" if fought else "Winter quarters", (
            "There is more to roll and to decide.",
        )
    if campaign.fixture:
        return f"Battle {fought + 1}", definition_of(campaign.fixture).info.briefing
    advice = "" if campaign.is_saga else " Roll for the scenario, or choose it."
    return f"Battle {fought + 1}", (f"{count(campaign.battles_left, 'battle')} to go.{advice}",)
