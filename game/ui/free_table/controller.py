"""What clicks and drags do on the free table. Nothing here draws."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, Literal

import shapely
from msgspec.structs import replace

from game.engine.sides import NEUTRAL
from game.engine.text import typed
from game.engine.undo import UndoStack
from game.free_table import playing, rolling
from game.free_table.fielding import FACINGS, named
from game.free_table.layout import (
    MOST_ROLLS,
    MOST_THINGS,
    FreeMarker,
    FreeModel,
    Layout,
    LayoutRecord,
    LoggedRoll,
    Placed,
    TapeStop,
    Template,
    shifted_by,
)
from game.free_table.measuring import stop_at, thing_at
from game.free_table.moving import MeasuredMove, measured_move
from game.free_table.standing import into_contact, turned, why_not_put
from game.session.dice_cup import DiceCup, fresh_seed
from game.table.lengths import Point, around
from game.table.shaped_bases import facing_towards, heading_of
from game.table.spells import slices_of
from game.ui.tabletop.gestures import Drag, Gestures
from game.ui.tabletop.table_view import TableView

Tool = Literal["select", "model", "marker", "template", "ruler"]
TURN_STEP = 15
_KNOB = 2.5
"""How far the handle that turns a thing stands off it, in grasps."""
_SPELLS_AT_ONCE = 300
"""A measured move that takes no more spells of work is made as it is clicked."""


class FreeTableController:
    def __init__(self, view: TableView, record: LayoutRecord, menu: Callable[[Point], bool]) -> None:
        self.app, self.gestures = view.app, Gestures(view, self, menu)
        self.history, self.name, self.rolls = UndoStack(record.layout), record.name, record.rolls
        self.tool: Tool = "select" if record.layout.models else "model"
        self.picked: frozenset[int] = frozenset()
        self.own_side = NEUTRAL
        """Whose dice are rolled while no model is selected."""
        self.throw: Callable[[LoggedRoll], object] = self.throw_here
        """At a shared table the other machine has a part in each roll."""
        self.editing = False
        """The selected model shows its fields in place of its card."""
        self.next: dict[Tool, Placed] = {"model": FreeModel(), "marker": FreeMarker(), "template": Template()}
        """What each tool puts down."""
        self.waypoints: tuple[Point, ...] = ()
        self.stops: tuple[TapeStop, ...] = ()
        """Of the tape that is being drawn out."""
        self.carried: Sequence[Placed] = ()
        """As they would be if the drag ended now."""
        self.refusal: str | None = None
        self.box: shapely.Polygon | None = None
        self.pending: Iterator[None] | None = None
        """The rest of the work on a measured move that has been clicked."""

    @property
    def layout(self) -> Layout:
        return self.history.now

    @property
    def record(self) -> LayoutRecord:
        return LayoutRecord(self.layout, self.name, self.rolls)

    @property
    def group(self) -> tuple[Placed, ...]:
        return tuple(thing for thing in self.layout.things if thing.id in self.picked)

    @property
    def models(self) -> tuple[FreeModel, ...]:
        """Those selected."""
        return tuple(model for model in self.layout.models if model.id in self.picked)

    @property
    def subject(self) -> Placed | None:
        """What the panel shows: the one thing selected, or the next to be put down."""
        group = self.group
        return self.next.get(self.tool) or (group[0] if len(group) == 1 else None)

    def take(self, tool: Tool) -> None:
        self.tool, self.picked, self.waypoints, self.stops = tool, frozenset(), (), ()
        self.pending = None

    def pick(self, id: int) -> None:
        """With Shift, it joins or leaves the selection."""
        picked = self.picked ^ {id} if self.gestures.shifted else frozenset({id})
        self.take("select")
        self.picked = picked

    def pick_next(self) -> None:
        """One that is still to act, while there is any."""
        living, last = self.layout.living, max(self.picked, default=0)
        if ids := [model.id for model in living if not model.acted] or [model.id for model in living]:
            self.pick(next((id for id in ids if id > last), ids[0]))

    def become(self, layout: Layout) -> None:
        """All that is typed in one visit to a field is undone together."""
        self.waypoints = ()
        self.history.change(layout, self.app.top.controls.entry)

    def set(self, field: str, value: object) -> None:
        self.become(replace(self.layout, **{field: value}))

    def next_round(self) -> None:
        self.become(playing.next_round(self.layout))

    def change(self, *models: FreeModel) -> None:
        """The dead come back only where they can stand."""
        layout, dead = self.layout.changed(*models), {each.id for each in self.layout.models if each.dead}
        for model in models:
            if model.id in dead and not model.dead and (refusal := why_not_put(layout, [model])):
                self.app.toast(f"{typed(model.name)} cannot get up there. {refusal} Drag it clear first.")
                return
        self.become(layout)

    def change_all(self, change: Callable[[FreeModel], FreeModel]) -> None:
        self.change(*map(change, self.models))

    def amend_all(self, **changes: Any) -> None:
        self.change_all(lambda model: replace(model, **changes))

    def amend(self, **changes: Any) -> None:
        """Of the subject. A base may change only to one that fits where it stands."""
        if not (old := self.subject):
            return
        new = replace(old, **changes)
        if self.tool in self.next:
            sided = isinstance(new, FreeModel) and "side" in changes
            self.next[self.tool] = replace(new, facing=FACINGS[changes["side"]], name="") if sided else new
        elif "shape" in changes and (refusal := why_not_put(self.layout, [new])):
            self.app.toast(refusal)
        else:
            self.become(self.layout.changed(new))

    def turn(self, degrees: float) -> None:
        """Each about its own centre."""
        if self.tool in self.next:
            self.amend(facing=(self.next[self.tool].facing + degrees) % 360)
        done: dict[int, Placed] = {}
        refusals = []
        for thing in self.group:
            done[thing.id], refusal = self._turned(thing, degrees, done)
            refusals += [refusal] if refusal else []
        for refusal in dict.fromkeys(refusals):
            self.app.toast(f"It can turn no further. {refusal}")
        self.become(self.layout.changed(*done.values()))

    def _turned(self, thing: Placed, degrees: float, already: dict[int, Any]) -> tuple[Placed, str | None]:
        if isinstance(thing, FreeModel):
            return turned(self.layout, thing, degrees, already)
        return replace(thing, facing=(thing.facing + degrees) % 360), None

    def remove(self) -> None:
        self.become(self.layout.without(self.picked))
        self.picked = frozenset()

    def add_like(self) -> None:
        """The next to be put down is a copy of the subject."""
        if subject := self.subject:
            self.take(next(tool for tool, each in self.next.items() if type(each) is type(subject)))
            copy = playing.fresh(subject) if isinstance(subject, FreeModel) else subject
            self.next[self.tool] = replace(copy, id=0)

    def put_at(self, tool: Tool, point: Point) -> None:
        self._put([replace(self.next[tool], at=point)])

    def move_to(self, model: FreeModel, point: Point) -> None:
        self._put([replace(model, at=point)])
        self.picked = frozenset({model.id})

    def measure_from(self, point: Point) -> None:
        self.take("ruler")
        self._extend_tape(point)

    def roll(self, terms: LoggedRoll, dice: int) -> None:
        """They have the colour of the selection's side."""
        side = next((model.side for model in self.models), self.own_side)
        self.throw(replace(terms, round=self.layout.round, side=side, faces=(1,) * dice, again=()))

    def roll_again(self, places: Collection[int]) -> None:
        """Some dice of the last roll, which stays in the log as it fell."""
        self.throw(replace(self.rolls[-1], again=tuple(places)))

    def throw_here(self, asked: LoggedRoll) -> None:
        self.rolls = (*self.rolls, rolling.thrown(asked, DiceCup(fresh_seed(), 0).throw))[-MOST_ROLLS:]
        self.app.play("dice")

    # What a click would do

    @property
    def pull(self) -> float:
        return self.gestures.grasp if self.gestures.snapping else 0

    def newcomer(self, point: Point) -> Placed:
        thing = replace(self.next[self.tool], at=point)
        return into_contact(self.layout, thing, self.pull) if isinstance(thing, FreeModel) else thing

    def move_slices(self, point: Point) -> Iterator[MeasuredMove | None] | None:
        """Short spells of work that end on the move, if a click there would make one."""
        if self.tool != "select" or not isinstance(model := self.subject, FreeModel) or model.dead:
            return None
        return slices_of(partial(measured_move, self.layout, model, point, self.waypoints, self.pull))

    def under(self, point: Point) -> Placed | None:
        """A template, or a dead model, gives way to whatever a click would put on it or move onto it."""
        thing = thing_at(self.layout, point)
        busy = self.tool != "select" or (isinstance(subject := self.subject, FreeModel) and not subject.dead)
        solid = isinstance(thing, FreeModel) and not thing.dead and self.tool in ("select", "model")
        return thing if solid or not busy else None

    def stop_at(self, point: Point) -> TapeStop:
        bare = not self.gestures.snapping or (self.stops and self.gestures.shifted)
        return TapeStop(point) if bare else stop_at(self.layout, point)

    def knob_of(self, thing: Placed | None) -> Point | None:
        if self.tool != "select" or thing is None or isinstance(thing, FreeMarker):
            return None
        if isinstance(thing, Template) and thing.form == "blast":
            return None
        front = thing.shape.length / 2 if isinstance(thing, FreeModel) else thing.length
        return around(thing.at, front + _KNOB * self.gestures.grasp, heading_of(thing.facing))

    # Gestures

    def click(self, point: Point) -> None:
        if self.tool == "ruler":
            self._extend_tape(point)
        elif thing := self.under(point):
            self.pick(thing.id)
        elif self.tool in self.next:
            self._put([self.newcomer(point)])
        elif slices := self.move_slices(point):
            self.pending = self._moving(slices, self.gestures.shifted)
            list(islice(self.pending, _SPELLS_AT_ONCE))
        else:
            self.picked = frozenset()

    def _moving(self, slices: Iterator[MeasuredMove | None], waypoint: bool) -> Iterator[None]:
        """It is given up if the table changes first."""
        layout = self.layout
        for move in slices:
            if self.layout is not layout:
                break
            if not move:
                yield None
            elif waypoint:
                self.waypoints += (move.route.end,)
            else:
                self._put([move.model])
        self.pending = None

    def _extend_tape(self, point: Point) -> None:
        if refusal := why_not_put(self.layout, [FreeMarker(at=point)]):
            self.app.toast(refusal)
            return
        self.stops += (self.stop_at(point),)
        if len(self.stops) > 1 and not self.gestures.shifted:
            self.become(replace(self.layout, tapes=(*self.layout.tapes, self.stops)[-MOST_THINGS:]))
            self.stops = ()

    def _put(self, things: Sequence[Placed]) -> None:
        layout, first = self.layout, things[0]
        if refusal := why_not_put(layout, things):
            self.app.toast(refusal)
            return
        new = named(layout, first) if isinstance(first, FreeModel) and not first.id else first
        self.become(layout.changed(*things) if first.id else layout.added([new]))
        self.app.play("step")
        if isinstance(first, Template) and not first.id:
            self.take("select")
            self.picked = frozenset({self.layout.templates[-1].id})

    def grab(self, point: Point) -> Drag | None:
        subject, knob = self.subject, self.knob_of(self.subject)
        if self.tool == "ruler":
            self.stops = self.stops or (self.stop_at(point),)
            return lambda to, done: self._extend_tape(to) if done else None
        if self.tool == "template":
            return self._carrying(
                lambda to: [replace(self.newcomer(point), facing=facing_towards(point, to))]
            )
        if subject and knob and math.dist(knob, point) <= self.gestures.grasp:
            return self._turning(subject)
        if not (held := thing_at(self.layout, point)):
            return lambda to, done: self._box_select(shapely.box(*point, *to), done)
        if held.id not in self.picked:
            self.pick(held.id)
        group = sorted(self.group, key=lambda thing: thing != held)
        return self._carrying(lambda to: self._shifted(group, (to[0] - point[0], to[1] - point[1])))

    def _shifted(self, group: Sequence[Placed], by: Point) -> list[Placed]:
        moved = [shifted_by(thing, by) for thing in group]
        if len(moved) == 1 and isinstance(moved[0], FreeModel):
            return [into_contact(self.layout, moved[0], self.pull)]
        return moved

    def _carrying(self, carried: Callable[[Point], Sequence[Placed]]) -> Drag:
        def drag(to: Point, done: bool) -> None:
            if done:
                self._put(carried(to))
            else:
                self.carried = carried(to)
                self.refusal = why_not_put(self.layout, self.carried)

        return drag

    def _turning(self, thing: Placed) -> Drag:
        """It follows the pointer round, the way that the pointer went."""
        last = thing

        def drag(to: Point, done: bool) -> None:
            nonlocal last
            degrees = (round(facing_towards(thing.at, to)) - last.facing + 180) % 360 - 180
            last, refusal = self._turned(last, degrees, {})
            if done:
                self.become(self.layout.changed(last))
            else:
                self.carried, self.refusal = [last], refusal

        return drag

    def _box_select(self, box: shapely.Polygon, done: bool) -> None:
        self.box = None if done else box
        if done:
            kept = self.picked if self.gestures.shifted else frozenset()
            self.take("select")
            boxed = [model for model in self.layout.models if shapely.intersects_xy(box, *model.at)]
            # The dead would otherwise be carried along with the living.
            self.picked = kept | {model.id for model in [each for each in boxed if not each.dead] or boxed}

    def cancel_drag(self) -> None:
        self.carried, self.refusal, self.box = (), None, None

    def back_out(self) -> None:
        if self.pending:
            self.pending = None
        elif self.waypoints or self.stops:
            self.waypoints, self.stops = self.waypoints[:-1], self.stops[:-1]
        else:
            self.take("select")
