"""All that stands round the table in a battle."""

from collections.abc import Hashable
from functools import partial

import pygame

from game.engine.picture import Model, Picture
from game.engine.sides import BLUE, SIDE_NAMES
from game.engine.text import bold, count
from game.ui import theme
from game.ui.battle.advice import hint_advice
from game.ui.battle.controller import BattleController
from game.ui.battle.hud.dock import Dock
from game.ui.battle.hud.orders_panel import OrdersPanel
from game.ui.battle.hud.tools import draw_tools, tool_buttons
from game.ui.battle.hud.tutorial import TutorialPanel
from game.ui.battle.orders import OrderBuilder
from game.ui.battle.tips import Tips
from game.ui.kit import Box, Ui
from game.ui.kit.buttons import Button
from game.ui.tabletop.panels.card import cut_card, draw_card
from game.ui.tabletop.panels.frame import Frame, draw_panel
from game.ui.tabletop.panels.roster import Handlers, Marks
from game.ui.tabletop.panels.sidelines import Page, Sidelines
from game.ui.tabletop.panels.top_bar import Banner

RECAP, LESSON = "Since your last order", "Lesson"
_CARD_LINGERS = 0.6
"""Seconds for which the card stays on a model that the pointer has left."""


class Hud:
    def __init__(self, battle: BattleController, tips: Tips, tutorial: TutorialPanel | None) -> None:
        self._battle, self._seat, self._app = battle, battle.seat, battle.app
        self._tips, self._tutorial = tips, tutorial
        left = BLUE if battle.hotseat or self._seat.side is None else self._seat.side
        self.sidelines = Sidelines(battle.playback, self._seat.info, left, RECAP)
        self.sidelines.tab = LESSON if tutorial else RECAP
        self.orders, self._dock = OrdersPanel(battle), Dock(battle, self.sidelines)
        self._carded, self._pointed, self._pointed_for = "", "", 0.0
        self._notice = ""

    def update(self, dt: float) -> None:
        battle, table = self._battle, self._battle.table
        entry = self.sidelines.pointed(table.controls)
        table.lit = entry.models if entry and not battle.watching else set()
        on_card = (
            table.controls.hovered and table.controls.hovered[0] == "orders/" and not battle.pointed_action
        )
        self._pointed_for -= 0 if on_card else dt
        if self._app.pointer == battle.resting_at or battle.pointed_action:
            self._pointed_for = 0
        elif isinstance(table.hovered, Model):
            self._pointed, self._pointed_for = table.hovered.id, _CARD_LINGERS
        hint = battle.computer.hint
        notice = hint_advice(battle.builder.now, hint).text if hint and battle.builder else self._tips.tip
        notice = "Thinking of a hint…" if battle.computer.hinting and not hint else notice
        if notice and notice != self._notice:
            self.sidelines.tab = RECAP
        elif self._notice and not notice and self._tutorial:
            self.sidelines.tab = LESSON
        self._notice = notice

    def draw(self, ui: Ui, frame: Frame) -> None:
        battle, picture, sidelines = self._battle, self._battle.picture, self.sidelines
        viewer = None if battle.hotseat else battle.keeper.side
        sidelines.draw_top(ui, frame, picture, self._banner(), viewer)
        model = self._model_on_show(picture)

        def draw_orders(box: Box) -> None:
            draw_card(ui, cut_card(box), model, sidelines.explain)
            orders, builder = box.copy(), battle.builder
            self._draw_orders(ui, box)
            if builder and builder.picked not in ("", model.id):
                _draw_veil(ui, orders, picture.model(builder.picked))

        draw_panel(ui, "orders", frame.card, (model, self._orders_version()), draw_orders)
        if self.orders.is_open:
            draw_panel(ui, "others", frame.dock, self.orders.version, partial(self.orders.draw_others, ui))
        else:
            self._dock.draw(ui, frame.dock)
        sidelines.draw_rosters(
            ui, frame, picture, self._marks(), Handlers(battle.click_listed, battle.drag_listed)
        )
        self._draw_story(ui, frame)
        draw_tools(ui, frame.tools, battle, self._tool_buttons())

    def _tool_buttons(self) -> list[Button]:
        return tool_buttons(self._battle)

    def _draw_story(self, ui: Ui, frame: Frame) -> None:
        battle, picture, sidelines = self._battle, self._battle.picture, self.sidelines
        pages, version = self._pages(ui)
        version = (self._notice, version)
        notice = partial(self._draw_notice, ui) if self._notice else None
        sidelines.draw_story(
            ui, frame.recap, picture, battle.keeper.side, battle.show_again, pages, version, notice
        )
        sidelines.draw_dice(ui, frame.dice)

    def _orders_version(self) -> Hashable:
        return self.orders.version

    def _draw_orders(self, ui: Ui, box: Box) -> None:
        self.orders.draw(ui, box)

    def _pages(self, ui: Ui) -> tuple[dict[str, Page], Hashable]:
        """More tabs beside the recap, and their version."""
        tutorial = self._tutorial
        return ({LESSON: partial(tutorial.draw, ui)}, tutorial.version) if tutorial else ({}, None)

    def _banner(self) -> Banner:
        battle, now, builder = self._battle, self._seat.now, self._battle.builder
        if battle.watching:
            entry = battle.playback.entry
            actor = battle.picture.model(entry.actor) if entry and entry.actor else None
            began = bold(entry.round.text) if entry and entry.round else battle.picture.clock.title
            text = f"{actor.called} acts." if actor else began
            aside = "Shown again" if battle.playback.again else "Paused" if battle.paused else ""
            return Banner(actor.side if actor else None, text, aside)
        if now.prompt is None:
            return Banner(None, bold("The game is over."))
        if builder is None:
            doing = (
                "is paused" if battle.paused else "is setting up" if now.prompt.setting_up else "is thinking"
            )
            return Banner(now.prompt.side, f"The computer {doing}.", (battle.computer.player or "").title())
        reserves = sum(
            not now.picture.model(id).base for id in now.prompt.models if not now.prompt.setting_up
        )
        aside = f"{count(reserves, 'reserve')} can enter" if reserves else now.prompt.aside
        tab = SIDE_NAMES[now.prompt.side] if battle.hotseat else "Your turn"
        return Banner(
            now.prompt.side, _next_step(builder) or now.prompt.text, aside, tab, urgent=not now.prompt.models
        )

    def _marks(self) -> Marks:
        builder, weighing = self._battle.builder, self._battle.table.weighing
        if builder is None:
            return Marks()
        danger, best = weighing.danger, weighing.best_attack
        threats = tuple((reply.foe, reply.chance) for reply in danger.replies) if danger else ()
        return Marks(builder.picked, builder.prompt.models, threats, best.target if best else "")

    def _model_on_show(self, picture: Picture) -> Model:
        """The one pointed at, or else the one that matters most."""
        battle, entry = self._battle, self._battle.playback.entry
        if self._pointed_for > 0:
            return picture.model(self._pointed)
        shown = [*entry.targets[-1:], entry.actor] if entry and battle.watching else []
        choosable = battle.builder.prompt.models if battle.builder else ()
        active = (model.id for model in picture.models if model.active)
        own = (model.id for model in picture.models if model.side == battle.side)
        ids = (
            battle.inspected,
            battle.subject.id if battle.subject else "",
            *shown,
            *active,
            *choosable,
            self._carded,
            *own,
        )
        self._carded = next(filter(None, ids), picture.models[0].id)
        return picture.model(self._carded)

    def _draw_notice(self, ui: Ui, box: Box) -> None:
        """The Hint or a tip. It cuts its room off the top of the box."""
        computer = self._battle.computer
        label, close = ("hint", computer.forget) if computer.hinting else ("tip", self._tips.dismiss)
        card = box.cut_top(min(box.h, ui.height(self._notice, box.w - 42, theme.NOTE) + 14), 5)
        ui.card(card, f"Put the {label} away", close, selected=True)
        inside = card.inset(10, 6)
        ui.icon("close", inside.cut_right(18, 4).cut_top(20), 15, theme.DIM)
        ui.squeezed(self._notice, inside, theme.NOTE)


def _draw_veil(ui: Ui, box: Box, picked: Model) -> None:
    """While the card is another model's, the orders must not seem to be its own."""
    veil = pygame.Surface(ui.rect(box).size)
    veil.fill(theme.PANEL)
    veil.set_alpha(215)
    ui.surface.blit(veil, ui.rect(box))
    with ui.floating():
        ui.plate(label := box.centred(box.w - 30, 36), theme.PANEL, theme.LINE)
        ui.fitted(f"Your orders are for {picked.named}", label.inset(8, 0), theme.BODY, theme.DIM, "centre")


def _next_step(builder: OrderBuilder) -> str:
    """The prompt asks for a model. Once one is picked, the player needs to hear what comes next."""
    if not builder.picked or builder.prompt.setting_up or builder.now.question:
        return ""
    model = builder.now.picture.model(builder.picked)
    if builder.chosen:
        aim = "a target" if builder.focus else "where"
        return f"{bold(builder.chosen.label)}: click {aim}, or press Esc."
    if model.active or not model.ready:
        return ""
    allowed = [action for action in builder.actions if action.order.model and not action.refusal]
    if len(allowed) == 1 and allowed[0].aim is None:
        return f"Click {bold(allowed[0].label)} for {model.named}, or pick another."
    if builder.mover and model.base:
        return f"{bold('Choose where')} {model.named} {bold('moves')}, or give another order."
    if builder.mover:
        return f"{bold('Choose where')} {model.named} {bold('enters')}, on the lit edge."
    return f"{bold('Give')} {model.named} {bold('an order')}."
