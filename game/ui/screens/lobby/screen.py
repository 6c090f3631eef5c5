"""The lobby: the invitation, and then both warbands, the table and the rules, to agree to."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import pygame

from game.engine.picture import Card
from game.engine.scenario import Setup
from game.engine.sides import BLUE, SEATS, other
from game.engine.text import bold, count, side_name, typed
from game.missions.briefing import briefing_for
from game.network.lobby import Lobby, Offer
from game.network.seat import RemoteSeat
from game.scenarios import definition_for
from game.session.forces import force_of
from game.session.view import HUMAN
from game.storage.kinds import FileKind
from game.storage.maps import art_of
from game.storage.typed.house_rules import changes
from game.tiled.art import Art
from game.ui import theme
from game.ui.app import App
from game.ui.company import Company
from game.ui.kit import Box, Ui
from game.ui.screens.parts.background import ThumbnailScreen
from game.ui.screens.parts.game.seats import WarbandPicker, cards_of, read_for
from game.ui.screens.parts.mission_plan import draw_aims
from game.ui.screens.parts.table_plan import TablePlan
from game.ui.screens.parts.warband.lineup import draw_lineup

_FAIR = f"{bold('Fair dice.')} Both machines share in each roll, so neither player can foresee or steer one."


class LobbyScreen(ThumbnailScreen):
    def __init__(self, app: App, lobby: Lobby) -> None:
        super().__init__(app)
        self.lobby, self.peer, self._company = lobby, lobby.peer, Company(self, lobby.peer)
        self.hints, self._plan, self._begun = lobby.player != HUMAN, TablePlan(), False
        self._shown: tuple[Offer, Art | None, list[list[Card]]] | None = None

    def tick(self) -> None:
        lobby = self.lobby
        self._company.tick()
        if lobby.exchange and lobby.exchange.match.begun:
            self._begun = True
            self.app.router.battle(RemoteSeat(lobby.exchange))
        elif lobby.table and lobby.table.layout and self.peer.present:
            self._begun = True
            self.app.router.shared_table(lobby.table)
        elif lobby.offer and lobby.player != HUMAN and not (lobby.ours or lobby.bringing):
            lobby.agree(self.hints)
        if (offer := lobby.offer) and not (self._shown and self._shown[0] is offer):
            setup, system = offer.setup, definition_for(offer.setup).info.system
            self._shown = (
                offer,
                art_of(setup.map, setup.table),
                [cards_of(system, each) for each in setup.warbands],
            )

    def closed(self) -> None:
        super().closed()
        if not self._begun:
            self.peer.leave()
            if self.lobby.exchange:
                self.lobby.exchange.close()

    def drop_handlers(self) -> Mapping[FileKind, Callable[[Path], object]]:
        if not self.lobby.offer or self._why_not_bring():
            return {}
        setup = self.lobby.offer.setup
        system = definition_for(setup).info.system
        return {FileKind.WARBAND: lambda path: self.lobby.bring(read_for(path, system, setup.rulings))}

    def draw(self, ui: Ui) -> None:
        met = self._shown and self.peer.route.secret
        setup = self._shown[0].setup if self._shown else None
        title = (
            typed(definition_for(setup).info.name)
            if setup
            else "Free table"
            if self.lobby.table
            else "Joining"
        )
        body, bar = ui.page(title, f"You are {side_name(self.peer.side)}.")
        ui.bar_button(bar, "Leave", self.app.pop, key="escape")
        if met and setup:
            self._draw_terms(ui, body, setup)
            self._draw_answer(ui, bar)
        else:
            self._draw_waiting(ui, body.centred(900, 300))

    def _draw_waiting(self, ui: Ui, box: Box) -> None:
        peer = self.peer
        if peer.fault:
            ui.paragraph(typed(peer.fault), box.cut_top(120), theme.LEAD, ui.palette.risk, "centre")
            ui.button(box.cut_top(50).centred(220, 50), "Try again", peer.try_again)
        elif peer.present:
            ui.line("Waiting for the host to offer a game…", box.cut_top(50), theme.LEAD, theme.DIM, "centre")
            self._company.draw_chat(ui, ui.panel(box, "Chat"))
        elif peer.invitation:
            ui.line("Tell your friend this invitation", box.cut_top(40), theme.LEAD, theme.DIM, "centre")
            ui.fitted(typed(peer.invitation), box.cut_top(80, 8), theme.TITLE, align="centre")
            ui.button(box.cut_top(46, 16).centred(160, 46), "Copy", self._copy)
            text = typed(peer.trouble or "They choose Play a friend on their menu, then Join, and type it.")
            ui.line(text, box.cut_top(30), theme.LEAD, theme.DIM, "centre")
        else:
            doing = "Getting an invitation…" if peer.side == BLUE else "Looking for the host…"
            ui.line(doing, box, theme.LEAD, theme.DIM, "centre")

    def _copy(self) -> None:
        pygame.scrap.put_text(self.peer.invitation)
        self.app.toast("The invitation is on the clipboard.")

    def _draw_terms(self, ui: Ui, body: Box, setup: Setup) -> None:
        assert self._shown
        (_, art, cards), definition = self._shown, definition_for(setup)
        left, right = body.cut_left(body.w * 0.33, theme.GUTTER), body.cut_right(body.w * 0.45, theme.GUTTER)
        for side, box in zip(SEATS, left.rows(2, 12), strict=True):
            self._draw_warband(ui, ui.panel(box), setup, side, cards[side])
        self._company.draw_chat(ui, ui.panel(right.cut_bottom(right.h * 0.42, 12), "Chat"))
        rules = changes(definition.info.system, setup.rulings)
        aims = briefing_for(definition, setup.options, self.peer.side)
        with ui.scroll("aim", ui.panel(right, f"{typed(definition.info.system.name)} rules")) as page:
            for text in (*(f"{bold('House rule.')} {each}" for each in rules), *aims, _FAIR):
                ui.flow(text, page)
        self._plan.draw(ui, body, setup.table, art)
        draw_aims(ui, self._plan, definition.info, setup.table, setup.options)

    def _draw_warband(self, ui: Ui, box: Box, setup: Setup, side: int, cards: list[Card]) -> None:
        lobby, own, band = self.lobby, side == self.peer.side, setup.warbands[side]
        row, agreed = box.cut_top(38, 4), lobby.ours if own else lobby.theirs
        if own and not self._why_not_bring():
            ui.button(row.cut_right(170, 8), "Change warband", partial(self._pick, setup))
        elif agreed:
            ui.line("Agrees", row.cut_right(80), theme.STRONG, ui.palette.good, "right")
        if agreed:
            hint = "Allows the Hint" if agreed.pledge.hints else "Does not allow the Hint"
            ui.line(hint, box.cut_bottom(22), theme.NOTE, theme.DIM, "right")
        ui.line(f"{side_name(side)}: {'you' if own else 'your friend'}", row, theme.LABEL)
        ui.fitted(f"{typed(band.name)}, {count(len(cards), 'model')}", box.cut_top(26, 2), theme.STRONG)
        draw_lineup(ui, box.cut_top(52, 4), cards, side, band.colour)
        with ui.scroll(f"warband {side}", box) as page:
            for card in cards:
                kit = ", ".join(name for name, _ in card.kit) or card.role
                ui.flow(f"{bold(typed(card.name))}  {kit}", page, theme.NOTE, theme.DIM, 1)

    def _why_not_bring(self) -> bool:
        """The host chose on the set-up screen, and a mission may fix the guest's."""
        lobby = self.lobby
        assert lobby.offer
        force = force_of(definition_for(lobby.offer.setup).info, lobby.offer.setup.options, self.peer.side)
        return bool(self.peer.side == BLUE or lobby.ours or lobby.bringing or force.warbands)

    def _pick(self, setup: Setup) -> None:
        system, side = definition_for(setup).info.system, self.peer.side
        self.app.push(
            WarbandPicker(self.app, system, setup.rulings, side, setup.warbands[side], self.lobby.bring)
        )

    def _draw_answer(self, ui: Ui, bar: Box) -> None:
        lobby, peer = self.lobby, self.peer
        assert lobby.offer
        busy = "You have agreed." if lobby.ours else "Your warband is on its way." if lobby.bringing else ""
        agree = partial(lobby.agree, self.hints)
        ui.bar_button(
            bar,
            "Agree and play",
            agree,
            right=True,
            kind="primary",
            disabled="The link has been cut." if peer.fault else busy,
        )
        rules = partial(self.app.router.rules, definition_for(lobby.offer.setup).info)
        ui.bar_button(bar, "Rules", rules, right=True, icon="rules", key="rules")
        if not lobby.ours:
            tip = "The Hint works only if you both allow it."
            ui.toggle(
                bar.cut_right(160, 16), "Allow the Hint", self.hints, partial(setattr, self, "hints"), tip
            )
        if peer.fault:
            ui.squeezed(typed(peer.fault), bar, colour=ui.palette.risk)
        elif not peer.present:
            ui.line("Your friend has gone, or the link has dropped.", bar, colour=ui.palette.risk)
        elif lobby.ours:
            ui.line(f"Waiting for {side_name(other(peer.side))} to agree.", bar, colour=theme.DIM)
