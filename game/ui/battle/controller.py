"""Turns the player's clicks and keys into orders, and keeps the playback in step with the game."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial

from game.engine.events import Rolled
from game.engine.forecast import Forecast
from game.engine.orders import Action, OnRoute, OnTarget, Order
from game.engine.picture import Marker, Model, Picture
from game.engine.sides import BLUE, SEATS
from game.engine.text import bold, side_name
from game.session.coach import Coach
from game.session.view import HUMAN, SeatView
from game.table.lengths import Point
from game.ui.app import Screen
from game.ui.battle.ground import LitGround
from game.ui.battle.hand_over import HandOver
from game.ui.battle.orders import OrderBuilder
from game.ui.battle.secret import Peek, SecretKeeper
from game.ui.tabletop.backdrop import GroundMark
from game.ui.tabletop.log_entries import LogEntry
from game.ui.tabletop.overlays.intent import OrderIntent
from game.ui.tabletop.overlays.preview import base_named
from game.ui.tabletop.playback import Playback
from game.ui.tabletop.tabletop import Tabletop

_HASTE = {"normal": 0.85, "fast": 2.5, "instant": 0}
"""Of the playback of the computer's orders. 0 shows none."""
_PASSING_UP = "passing up a win"


class BattleController:
    """The state of a battle in the window. The screen and its panels draw it; it knows neither."""

    def __init__(self, screen: Screen, seat: SeatView, coach: Coach | None) -> None:
        self.app, self.seat, self.computer, self._coach = screen.app, seat, seat.computer, coach
        self.playback = Playback(self.app, seat.opening, seat.steps())
        self.table = Tabletop(screen, self, seat.now, self.playback, seat.setup.map)
        self._ground, self.hand_over = LitGround(self.table.jobs), HandOver(self.app)
        self.table.targets = lambda: self.builder.targets if self.builder and self.builder.chosen else ()
        self.peek, self.keeper = Peek(screen), SecretKeeper(self.app, seat)
        self.inspected = ""
        """A model clicked on just to look at."""
        self.pointed_action: Action | None = None
        """The one whose button the pointer is on."""
        self.resting_at: tuple[int, int] | None = None
        """Where the pointer lay at the last order or pick by key. Until it moves, the card ignores it."""
        self._builder: OrderBuilder | None = None
        self._steps, self._before = seat.step_count, seat.now
        self._gliding = self.paused = False
        self.concerned: list[str] | None = None
        """The enemies that matter to the picked model, once that is known."""
        self._odds: dict[int, Callable[[], Forecast]] = {}
        """By step: what each attack that has been made in this window was forecast to do."""
        self._aimed: tuple[object, OrderIntent | None] = (None, None)
        self._warned: set[tuple[int, str, str]] = set()
        self._plan: list[Order] = []
        """What is left to give of the last click's orders."""
        self._plans_began: dict[int, int] = {}
        """From the count of steps after each of a plan's later orders to that before its first."""
        self._last_picked: dict[int, str] = {}
        self._skipping, self._ordered = False, ""
        self._builder_for = lru_cache(maxsize=1)(OrderBuilder)
        seat.now.survey()
        seat.open(self._catch_up)
        self._catch_up()

    def _catch_up(self) -> None:
        seat, now = self.seat, self.seat.now
        news = seat.steps(self._steps)
        if self.keeper.follow():
            self.peek.let_go()
        if seat.step_count < self._steps:
            self.playback.jump(seat.opening, seat.steps())
        own = seat.human_decides and now.prompt and all(step.side == now.prompt.side for step in news)
        rolled = any(isinstance(event, Rolled) for step in news for event in step.events)
        self._gliding = bool(own and not rolled and not self.watching)
        self.playback.queue(news)
        if news and not self._before.question and (attack := seat.attack_in(self._steps)):
            self._odds = dict(list(self._odds.items())[-1:])
            self._odds[self._steps] = cache(partial(self._before.forecast, attack))
        self._steps, self._before, self.table.rules = seat.step_count, now, now
        picked = self._builder.picked if self._builder else ""
        acting = any(model.active and model.id == picked for model in now.picture.models)
        if picked and self._builder and not self._builder.prompt.setting_up:
            self._last_picked[self._builder.prompt.side] = picked
        step = self._coach and self._coach.step
        going_on = any(model.active and model.id == self._ordered for model in now.picture.models)
        if going_on and seat.human_decides and not self.hotseat:
            self.hand_over.go_on()
        elif news and not (acting and own):
            self.hand_over.begin()
        changed_hands = self.hotseat and not own
        picked = picked if acting else "" if step or changed_hands else self._next_model()
        self._builder = OrderBuilder(now, picked) if seat.human_decides else None

    def _next_model(self) -> str:
        """To offer once a side has activated one: the next on its list that is on the table."""
        prompt, models = self.seat.now.prompt, self.seat.now.picture.models
        if prompt is None or prompt.setting_up or prompt.side not in self._last_picked:
            return ""
        after = [model.id for model in models].index(self._last_picked[prompt.side]) + 1
        return next(
            (m.id for m in (*models[after:], *models[:after]) if m.base and m.id in prompt.models), ""
        )

    # How things stand

    @property
    def watching(self) -> bool:
        """Something is being shown that the player must see before deciding. Their own move is not that."""
        playback = self.playback
        return (playback.busy and (not self._gliding or playback.again is not None)) or playback.holding

    @property
    def hotseat(self) -> bool:
        return all(self.seat.players[side] == HUMAN for side in SEATS)

    @property
    def computers_go(self) -> bool:
        """Whether the computer is deciding, or one of its orders is being shown."""
        side = self.playback.side
        shown = (
            self.watching and not self.playback.again and (side is None or self.seat.players[side] != HUMAN)
        )
        return shown or (bool(self.computer.player) and not self.watching)

    @property
    def odds_shown(self) -> Forecast | None:
        """Of the last attack in the activation that is being shown."""
        playback, entry = self.playback, self.playback.entry
        first = (
            playback.steps_begun - len(entry.steps) if entry and not playback.again else playback.steps_begun
        )
        found = [odds for step, odds in self._odds.items() if first <= step < playback.steps_begun]
        return found[-1]() if found else None

    @property
    def builder(self) -> OrderBuilder | None:
        """None unless a human can give an order now."""
        return None if self.watching or self.computer.player or self.seat.waiting else self._builder

    @property
    def picture(self) -> Picture:
        return self.playback.picture if self.watching else self.seat.now.picture

    @property
    def subject(self) -> Model | None:
        picked = self.builder.picked if self.builder else ""
        return next((model for model in self.picture.models if model.id == (picked or self.inspected)), None)

    @property
    def side(self) -> int:
        return BLUE if self.keeper.side is None else self.keeper.side

    # Orders

    def click(self, point: Point, thing: Model | Marker | None) -> None:
        builder = self.builder
        if self.watching and not self.computers_go:
            self.playback.skip()
        elif builder and thing and builder.would_pick(thing.id):
            self.pick(thing.id)
        elif (
            builder
            and (before := self.hand_over.point_before())
            and self.table.thing_at(before) not in (None, thing)
        ):
            self.app.toast("The view has just moved, so that click gave no order.", 2)
        elif builder and (intent := builder.at(point, thing, self.table.pull)):
            if self.table.shifted and intent.route and not (intent.forecast.refusal or intent.plan):
                builder.waypoints += (intent.route.end,)
            elif self.hand_over.lets_click():
                self.order(intent)
        else:
            self.inspected = thing.id if isinstance(thing, Model) else ""
            moves = (
                [a for a in builder.actions if isinstance(a.aim, OnRoute)] if builder and not thing else []
            )
            if moves and moves[0].refusal:
                self.app.toast(moves[0].refusal)

    def click_listed(self, id: str) -> None:
        """On a model in the roster."""
        builder = self.builder
        if builder and builder.would_pick(id):
            self.pick(id)
        elif builder and id in builder.targets and (intent := builder.on_target(id)):
            if self.hand_over.lets_click():
                self.order(intent)
        else:
            self.inspected = id
        self._reveal(id)

    def drag_listed(self, id: str, pixel: tuple[int, int]) -> None:
        """From the roster. Once over the table, the model is carried like any other."""
        over = self.table.view.camera.view.collidepoint(pixel)
        if over and not self.table.tools.mode and self.grab(self.picture.model(id)):
            self.table.carry(pixel)

    def pick(self, id: str) -> None:
        if self.builder and id != self.builder.picked:
            self.builder.pick(id)
        if self.builder:
            self.hand_over.take_up()
        self.inspected = ""

    def grab(self, model: Model) -> bool:
        if not (self.builder and model.id in self.builder.prompt.models):
            return False
        self.pick(model.id)
        return self.builder.mover is not None

    def drop(self, point: Point) -> None:
        """Put back on its own base, the model stays where it was."""
        moved = self.table.view.thing_at(self.picture, point) != self.subject
        if moved and self.builder and (intent := self.builder.toward(point, self.table.pull)):
            self.order(intent)

    def choose(self, action: Action) -> None:
        """A button. An action with one target and nothing to weigh needs no aiming."""
        builder = self.builder
        if builder is None or not self._is_meant(builder, action):
            return
        self.hand_over.take_up()
        self.table.tools.switch("")
        if action.aim is None:
            self.order(builder.plain(action))
            return
        builder.choose(action)
        aim = action.aim
        only = isinstance(aim, OnTarget) and len(aim.targets) == 1 and not (aim.ground or aim.closes)
        if only and (intent := builder.on_target(builder.focus)) and not intent.forecast.chances:
            self.order(intent)

    def _is_meant(self, builder: OrderBuilder, action: Action) -> bool:
        ends = action.key == "space" and not builder.prompt.setting_up
        at_once = action.aim is None and not builder.now.question
        whose = f", with {self.subject.called}" if self.subject else ""
        again = f"{side_name(builder.prompt.side)} is to decide now{whose}."
        return self.hand_over.lets_button(
            ends, at_once, self.hotseat, f"{again} Press again if you mean {bold(action.label)}."
        )

    def order(self, intent: OrderIntent) -> None:
        """A grave order is asked about, once for each model and round."""
        now, order = self.seat.now, intent.order
        orders = [step.order for step in intent.plan] or [order]
        notes = (*intent.forecast.notes, *(note for step in intent.plan[:-1] for note in step.forecast.notes))
        if refusal := intent.forecast.refusal or (self._coach and self._coach.objection(orders[0])):
            self.app.toast(refusal)
            return
        warnings = [(now.picture.clock.round, order.model, n.text) for n in notes if n.confirm]
        passing_up = (now.picture.clock.round, "", _PASSING_UP)
        if (
            self.seat.points_out_wins
            and passing_up not in self._warned
            and (win := now.win_passed_up(orders))
        ):
            self._warned.add(passing_up)
            last = win[-1]
            plan = OrderIntent(last.action, last.order, last.forecast, plan=win if win[1:] else ())
            text = f"{now.picture.model(last.order.model).called} can win at once: {bold(plan.title)}."
            answers = {
                "Win": partial(self.give, [step.order for step in win]),
                f"{intent.action.label} anyway": partial(self.order, intent),
            }
            self.app.ask("You could win now", text, answers)
            return
        if self._warned.issuperset(warnings):
            self.give(orders)
            return

        def go_on() -> None:
            self._warned.update(warnings)
            self.give(orders)

        self.app.ask(
            "Are you sure?", "\n".join(text for _, _, text in warnings), {intent.action.label: go_on}
        )

    def give(self, orders: Sequence[Order]) -> None:
        """One after another, for as long as the model's activation goes as planned."""
        self.playback.skip()
        self.inspected, self._plan, began = "", list(orders[1:]), self.seat.step_count
        self._plans_began = {after: before for after, before in self._plans_began.items() if after <= began}
        self._ordered, self.resting_at = orders[0].model or self._ordered, self.app.pointer
        self.seat.give(orders[0])
        while self._go_on():
            self._plans_began[self.seat.step_count] = began

    def _go_on(self) -> bool:
        """With the plan, which waits while a question is open. Whether it gave an order."""
        now = self.seat.now
        if not self._plan or now.question or self.seat.waiting:
            return False
        order = self._plan.pop(0)
        if not (self.seat.human_decides and now.picture.model(order.model).active) or now.why_not(order):
            self._plan = []
            return False
        self.seat.give(order)
        return True

    def skip_to_my_turn(self) -> None:
        self._skipping, self.paused = True, False
        self.playback.skip()

    def show_again(self, entry: LogEntry) -> None:
        if not self.watching or self.playback.again:
            self.playback.show_again(entry)

    def undo(self) -> None:
        """A plan is taken back whole."""
        self.playback.skip()
        self._plan, model = [], self.seat.undo()
        began = next((b for after, b in self._plans_began.items() if b < self.seat.step_count < after), None)
        while began is not None and self.seat.step_count > began and self.seat.can_undo:
            self.seat.undo()
        self._warned.clear()
        self.hand_over.take_up()
        if self.builder and model in self.builder.prompt.models:
            self.pick(model)

    def back_out(self) -> None:
        if self.watching:
            self.playback.skip()
        elif self.computer.hinting:
            self.computer.forget()
        elif not (self.builder and self.builder.back_out()):
            self.inspected = ""

    def press(self, key: str) -> None:
        builder, settings = self.builder, self.app.settings
        greyed = next(
            (spot.disabled for spot in self.table.controls.spots if spot.key == key and spot.disabled), ""
        )
        if key == settings.key("save"):
            self.app.router.save_as(self.seat.replay())
        elif self.watching and key == "return":
            self.playback.skip()
        elif greyed:
            self.app.toast(greyed)
        elif builder and key.removeprefix("shift+") == settings.key("next_model"):
            self.resting_at = self.app.pointer
            self.hand_over.take_up()
            self._reveal(builder.step(-1 if key.startswith("shift+") else 1))
        elif builder and key == "return":
            if builder.focus and (intent := builder.on_target(builder.focus)):
                self.order(intent)
            elif hint := self.computer.hint:
                self.order(builder.plain(Action(hint.order, "Follow the hint")))

    def _reveal(self, id: str) -> None:
        if base := base_named(self.picture, id):
            self.table.view.camera.reveal(base.at)

    # Each frame

    def update(self, dt: float) -> None:
        playback = self.playback
        self._go_on()
        if self._builder and self._coach:
            self._builder.plans_allowed = (step := self._coach.step) is None or step.task == "activate"
        self._skipping &= not self.seat.human_decides or playback.busy
        if self.computer.standing_in or self._skipping:
            playback.skip()
        self.paused &= self.computers_go
        if not self.paused:
            haste = _HASTE[self.app.settings.computer_pace] if self.computers_go else 1
            playback.update(dt, haste, own=not (self.computers_go or playback.again))
        if self.builder is None:
            self.hand_over.wait()
        if self.peek.held and self.keeper.shut:
            self.keeper.lower_curtain()

    def aim(self) -> list[GroundMark | None]:
        builder, table, danger = self.builder, self.table, self.app.settings.show_danger
        self.concerned, table.urgent = None, False
        if builder is None or table.tools.mode:
            table.weighing.aim(self.seat.now, "", None, table.resting, danger)
            if self._builder and not table.tools.mode:  # It is got ready while the last order is shown.
                self._ground.get_ready(self._builder, danger)
            return []
        pointed = self.pointed_action
        action = pointed if pointed and not pointed.refusal and pointed.aim else builder.mover
        self.concerned = self._ground.concerned(builder)
        state = (
            self.table.resting,
            builder,
            builder.picked,
            builder.chosen,
            builder.waypoints,
            builder.focus,
        )
        key = (
            *state,
            self.hand_over.aiming,
            self.table.point,
            self.table.hovered,
            self.table.pull,
            self.table.dragging,
            pointed,
        )
        if key != self._aimed[0]:
            self._aimed = (key, self._intent(builder, pointed))
        intent = self._aimed[1]
        marks = self._ground.marks(builder, action, intent and intent.action, danger)
        table.urgent = self._ground.unfinished
        if table.hovered and builder.would_pick(table.hovered.id) and not builder.prompt.setting_up:
            self._ground.get_ready(self._builder_for(builder.now, table.hovered.id), danger)
            table.urgent |= table.resting and self._ground.unfinished
        table.weighing.aim(builder.now, builder.picked, intent, table.resting, danger)
        return marks

    def _intent(self, builder: OrderBuilder, pointed: Action | None) -> OrderIntent | None:
        point, thing = (self.table.point, self.table.hovered) if self.hand_over.aiming else (None, None)
        if self.table.dragging:
            return (
                builder.toward(point, self.table.pull, self.table.resting)
                if point and self.table.dragging == "model"
                else None
            )
        if pointed and pointed.aim is None and not pointed.refusal:
            return builder.plain(pointed)
        if point and (intent := builder.at(point, thing, self.table.pull, self.table.resting)):
            return intent
        target = thing.id if thing and thing.id in builder.targets else builder.focus
        return builder.on_target(target, self.table.resting) if target else None
