"""The list of campaigns, from which one is started, resumed or deleted."""

from functools import partial
from itertools import count as numbers
from pathlib import Path
from typing import NamedTuple

import pygame

from game.campaign.roster import card
from game.campaign.standings import progress, ranking
from game.campaign.state import Campaign, seat_of
from game.engine.picture import Card
from game.engine.text import capital, count, typed
from game.errors import UserError
from game.session.campaigner import Campaigner
from game.storage.folders import data_folder
from game.storage.saves.campaigns import CampaignFiles, all_campaigns, load_campaign
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.dialogs import FileDialog
from game.ui.kit import Box, Ui, key_name
from game.ui.screens.campaign.founding import FoundingScreen
from game.ui.screens.campaign.page import CampaignScreen
from game.ui.screens.parts.warband.lineup import draw_lineup

_STEPS = {"up": -1, "down": 1}


class _ListedCampaign(NamedTuple):
    files: CampaignFiles
    campaign: Campaign | None
    trouble: str
    cards: tuple[list[Card], ...] = ()
    wins: tuple[int, ...] = ()
    rival: int = 1
    """The one that stands highest."""
    progress: str = ""

    @property
    def title(self) -> str:
        return self.campaign.name if self.campaign else self.files.series


def _listed(files: CampaignFiles) -> _ListedCampaign:
    try:
        campaign, notice = files.open()
    except UserError as error:
        return _ListedCampaign(files, None, str(error))
    cards = tuple([card(retinue, each) for each in retinue.roster] for retinue in campaign.retinues)
    rival = next(side for side in ranking(campaign) if side)
    wins = tuple(sum(battle.won_by(side) for battle in campaign.battles) for side in range(len(cards)))
    return _ListedCampaign(files, campaign, notice, cards, wins, rival, progress(campaign))


def open_file(app: App, path: Path) -> None:
    """A campaign from elsewhere is copied into the player's own folder, and goes on there."""
    campaign = load_campaign(path)
    known = (each.files for each in map(_listed, all_campaigns()) if each.campaign == campaign)
    app.push(
        CampaignScreen(app, Campaigner(next(known, None) or CampaignFiles.create(campaign), patient=True))
    )


def resume(app: App, series: str) -> None:
    """At the very step where it was left."""
    page = CampaignScreen(app, Campaigner(CampaignFiles(series), patient=True))
    app.push(page)
    if page.campaign.tasks and app.top is page:
        page.go_on()


class CampaignsScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.listed: list[_ListedCampaign] = []
        self.chosen = 0

    def shown(self) -> None:
        before = [each.files.series for each in self.listed]
        self.listed = [_listed(files) for files in all_campaigns()]
        if before != [each.files.series for each in self.listed]:
            self.chosen = 0

    def handle(self, event: pygame.Event) -> None:
        if self.listed and (step := _STEPS.get(key_name(event))):
            self.chosen = min(max(self.chosen + step, 0), len(self.listed) - 1)
            self.controls.reveal_beside_selected(step)

    def dropped(self, path: Path) -> None:
        open_file(self.app, path)

    def _found(self) -> None:
        taken = {each.title for each in self.listed}
        self.app.push(
            FoundingScreen(self.app, next(n for i in numbers(1) if (n := f"Campaign {i}") not in taken))
        )

    def _open(self, files: CampaignFiles) -> None:
        self.app.push(CampaignScreen(self.app, Campaigner(files, patient=True)))

    def _delete(self, listed: _ListedCampaign) -> None:
        def delete() -> None:
            listed.files.delete()
            self.shown()

        question = f"“{typed(listed.title)}” will be gone for good. Its battles stay among the replays."
        self.app.ask("Delete this campaign?", question, {"Delete": delete}, danger=True)

    def _browse(self) -> None:
        self.app.push(
            FileDialog(self.app, "Open a campaign", data_folder("campaigns"), (".json",), self.dropped)
        )

    def draw(self, ui: Ui) -> None:
        body, bar = ui.page("Campaigns", count(len(self.listed), "campaign"))
        ui.bar_button(bar, "Back", self.app.pop, key="escape")
        ui.bar_button(bar, "Open a file", self._browse, key="o")
        if not self.listed:
            text = "No campaign yet. In one, your fighters go from battle to battle, and grow or die."
            ui.line(text, body, theme.LEAD, theme.DIM, "centre")
            ui.bar_button(bar, "New campaign", self._found, right=True, key="return", kind="primary")
            return
        for number, row in ui.rows("campaigns", body, range(len(self.listed)), 116):
            self._draw_row(ui, row, number)
        chosen = self.listed[self.chosen]
        unread = "" if chosen.campaign else "This campaign cannot be read."
        button = partial(ui.bar_button, bar, right=True)
        button("Open", partial(self._open, chosen.files), key="return", kind="primary", disabled=unread)
        button("New campaign", self._found, key="n")
        button("Delete", partial(self._delete, chosen), key="delete", kind="danger")

    def _draw_row(self, ui: Ui, row: Box, number: int) -> None:
        listed, choose = self.listed[number], partial(setattr, self, "chosen", number)
        ui.card(row, listed.title, choose, selected=number == self.chosen, fill=theme.PANEL)
        row, campaign = row.inset(18, 12), listed.campaign
        if campaign:
            for side, cell in zip(
                (0, listed.rival), row.cut_right(row.w * 0.62, 24).columns(2, 32), strict=True
            ):
                retinue, head = campaign.retinues[side], cell.cut_top(30, 6)
                ui.line(
                    count(listed.wins[side], "win"),
                    head.cut_right(80, 8),
                    theme.LABEL,
                    align="right",
                )
                ui.text(retinue.name, head, theme.LABEL, ui.palette.sides[seat_of(side)])
                draw_lineup(ui, cell, listed.cards[side], seat_of(side), retinue.colour)
        ui.text(listed.title, row.cut_top(34), theme.HEADING)
        if campaign:
            ui.line(capital(listed.progress), row.cut_top(26), theme.BODY, theme.DIM)
        ui.paragraph(typed(listed.trouble), row, theme.NOTE, ui.palette.risk)
