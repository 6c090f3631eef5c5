"""What the table shows before the click: the ghost, its route, sight lines, odds and who could answer."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

import pygame
from msgspec.structs import replace

from game.engine.forecast import Forecast
from game.engine.orders import Action, OnRoute, OnSpot, OnTarget, Order
from game.engine.picture import Clock, Marker, Model, Picture
from game.engine.text import bold, listed, name, percent, typed
from game.planner.outlook import Danger, Opening, Outlook
from game.session.view import Plan
from game.table.bases import Base
from game.table.lengths import Point, along, inches
from game.table.moves import Route
from game.table.outlines import footprint
from game.table.sight.lines import SightLine
from game.table.terrain import Piece
from game.ui import theme
from game.ui.art.tokens import icon, marker
from game.ui.tabletop.jobs import SlicedJob, SlicedJobs
from game.ui.tabletop.miniatures import SMALLEST_MARKER, wounds_corner
from game.ui.tabletop.overlays.odds_card import draw_odds_card, ink, success
from game.ui.tabletop.pen import DISTANCE, Pen, Words

T = TypeVar("T")

_STALE = 1.5
"""While the ghost glides, the last answers stay in sight for this many inches rather than flicker."""
_MOST_NAMES = 3
_MOST_LINES = 4


class OrderIntent(NamedTuple):
    """What a click would order. Its forecast has the refusal, if there is one."""

    action: Action
    order: Order
    forecast: Forecast
    ghost: Base | None = None
    route: Route | None = None
    snap: str = ""
    plan: Plan = ()
    """All the orders that the click gives, if there are several. `order` is the last."""
    allowance: float = 0
    """Of two moves together."""

    @property
    def title(self) -> str:
        """A refused order is never worded as an offer."""
        label = self.action.label
        if self.plan and not self.ghost:
            return f"{self.plan[0].action.label}, then {self.forecast.title or label}"
        return f"{label}: not allowed" if self.forecast.refusal else self.forecast.title or label


class _SpotQuery(Generic[T]):
    """One question about the spot under the ghost. Its last answer stands until there is a newer one."""

    def __init__(self, jobs: SlicedJobs, ask: Callable[[Outlook], Iterator[T | None]]) -> None:
        self._jobs, self._ask = jobs, ask
        self._asking: tuple[Outlook, SlicedJob[list[T]]] | None = None
        self._answered: tuple[Outlook, list[T]] | None = None

    def pursue(self, outlook: Outlook) -> None:
        self._collect()
        job = self._jobs.want((self, outlook.now, outlook.order), lambda: _gathered(self._ask(outlook)))
        self._asking = (outlook, job)

    def answer(self, outlook: Outlook | None) -> list[T] | None:
        self._collect()
        return (
            self._answered[1]
            if outlook and self._answered and _nearly_same(self._answered[0], outlook)
            else None
        )

    def is_about(self, outlook: Outlook | None) -> bool:
        return bool(outlook and self._answered and self._answered[0].order == outlook.order)

    def _collect(self) -> None:
        if self._asking and (found := self._asking[1].result) is not None:
            self._answered, self._asking = (self._asking[0], found), None


def _nearly_same(a: Outlook, b: Outlook) -> bool:
    same = a.now is b.now and replace(a.order, route=()) == replace(b.order, route=())
    return same and math.dist(a.order.route[-1], b.order.route[-1]) < _STALE


class OrderPreview:
    def __init__(self, jobs: SlicedJobs, draw_miniature: Callable[[Pen, Model, Base], object]) -> None:
        self._draw_miniature = draw_miniature
        self.intent: OrderIntent | None = None
        self._outlook: Outlook | None = None
        self._openings = _SpotQuery(jobs, Outlook.openings)
        self._dangers = _SpotQuery(jobs, Outlook.dangers)

    def aim(self, intent: OrderIntent | None, outlook_of: Callable[[Order], Outlook], resting: bool) -> None:
        """Once a frame. What it could do from there, and who could answer, wait until the pointer rests."""
        self.intent = intent
        self._outlook = None
        if not (intent and intent.ghost and intent.order.model) or intent.forecast.refusal or _marker(intent):
            return
        if intent.allowance and not intent.plan:
            return  # a double move is put to the rules only once the pointer rests
        self._outlook = (intent.plan[-1].position.outlook if intent.plan else outlook_of)(intent.order)
        if resting:
            self._openings.pursue(self._outlook)
            self._dangers.pursue(self._outlook)

    @property
    def openings(self) -> list[Opening]:
        return self._openings.answer(self._outlook) or []

    @property
    def dangers(self) -> list[Danger] | None:
        """None while that is not known."""
        found = self._dangers.answer(self._outlook)
        threats = [danger for danger in found or () if danger.threat]
        # A warning may linger from a spot nearby. An all-clear holds only where it was worked out.
        return threats if threats or (found and self._dangers.is_about(self._outlook)) else None

    def draw(self, pen: Pen, picture: Picture, waypoints: Sequence[Point]) -> None:
        intent = self.intent and _whole(self.intent)
        if intent is None:
            return
        if actor := base_named(picture, intent.order.model):
            pen.precious.append(pen.square(actor, 6))
        if intent.ghost is None:
            draw_forecast(pen, self._draw_approach(pen, picture, intent) if intent.plan else picture, intent)
            return
        dangers = self.dangers
        for danger in dangers or ():
            _mark_danger(pen, danger)
        _draw_marks(pen, picture, intent.forecast)
        for point in waypoints:
            pen.ring(Base(point), theme.TEXT, 3, out=3)
        cards = _draw_openings(pen, picture, intent.ghost, self.openings)
        self._draw_ghost(pen, picture, intent, intent.ghost)
        # An all-clear would contradict the scenario's own warning, such as of a beast or a flood.
        warned = any(note.tone == "bad" for note in intent.forecast.notes)
        threats = _danger_words(pen, dangers, picture.clock) if dangers or not warned else ()
        words = [*_move_words(pen, intent), *threats]
        pen.note(words, intent.ghost, pen.ui.palette.risk if intent.forecast.refusal else theme.ACCENT)
        if intent.forecast.chances:
            draw_odds_card(pen, intent.forecast, intent.title, intent.ghost, True)
        _draw_odds(pen, intent.ghost, cards)

    def _draw_approach(self, pen: Pen, picture: Picture, intent: OrderIntent) -> Picture:
        """The move before an attack. Returns the picture that it leads to."""
        first, after = intent.plan[0], intent.plan[-1].position.picture
        if ghost := after.model(first.order.model).base:
            moved = first.action.along(*(first.order.route or first.forecast.route))
            self._draw_ghost(pen, picture, OrderIntent(first.action, moved, first.forecast), ghost)
        return after

    def _draw_ghost(self, pen: Pen, picture: Picture, intent: OrderIntent, ghost: Base) -> None:
        colour = pen.ui.palette.risk if intent.forecast.refusal else theme.TEXT
        route = intent.route.points if intent.route else intent.order.route
        if len(route) > 1:
            pen.arrow(route, colour, short=ghost.radius + 0.08, after=ghost.radius)
            steps = (along(a, b, share / 4) for a, b in pairwise(route) for share in range(4))
            pen.taken += [pen.square(Base(at), 12) for at in steps]
        if intent.plan and intent.plan[0].order.route:
            pen.ring(Base(intent.plan[0].order.route[-1]), colour, 3, out=3)
        if _marker(intent) or not intent.order.model:
            size = round(2 * max(ghost.radius, SMALLEST_MARKER) * pen.camera.scale)
            pen.taken.append(pen.stamp(marker(_marker(intent), size), pen.camera.pixel(ghost.at), 0.7))
        else:
            self._draw_miniature(pen, picture.model(intent.order.model), ghost)
        pen.precious += pen.taken[-1:]
        pen.ring(ghost, colour, 1.6, dash=5)
        if intent.forecast.refusal:
            pen.cross(ghost.at, colour)


def _whole(intent: OrderIntent) -> OrderIntent:
    """With the risks of a plan's earlier steps told in its forecast."""
    earlier, forecast = intent.plan[:-1], intent.forecast
    risks = [
        chance if intent.ghost else replace(chance, label=f"{step.action.label}: {chance.label}")
        for step in earlier
        for chance in step.forecast.chances[: 2 if intent.ghost else 1]
    ]
    told = (note for step in earlier for note in step.forecast.notes if note.confirm or not intent.ghost)
    notes = tuple({note.text: note for note in (*told, *forecast.notes)}.values())
    return intent._replace(forecast=replace(forecast, also=(*risks, *forecast.also), notes=notes))


def _gathered(items: Iterator[T | None]) -> Iterator[list[T] | None]:
    found: list[T] = []
    for item in items:
        found += [] if item is None else [item]
        yield None
    yield found


def _marker(intent: OrderIntent) -> str:
    return intent.action.aim.marker if isinstance(intent.action.aim, OnSpot) else ""


def base_named(picture: Picture, id: str) -> Base | None:
    """Of a model or a marker, at the size at which it is drawn."""
    things: tuple[Model | Marker, ...] = (*picture.models, *picture.markers)
    found = next((thing.base for thing in things if thing.id == id), None)
    return found and (found if found.radius >= SMALLEST_MARKER else Base(found.at, SMALLEST_MARKER, found.z))


def _move_words(pen: Pen, intent: OrderIntent) -> Iterator[Words]:
    forecast, aim = intent.forecast, intent.action.aim
    if intent.route and isinstance(aim, OnRoute):
        allowance = intent.allowance or aim.mover.allowance
        yield f'{bold(inches(intent.route.cost))} of {allowance:.4g}"', DISTANCE, theme.TEXT
        if intent.allowance and aim.second:
            steps = [aim.second] if intent.action.refusal else [intent.action.label, aim.second]
            yield ", then ".join(steps), theme.NOTE.strong, theme.TEXT
    if intent.ghost and intent.ghost.z:
        height = f'{abs(intent.ghost.z):g}" {"up" if intent.ghost.z > 0 else "down"}'
        yield height, theme.NOTE, theme.DIM
    if forecast.refusal:
        yield forecast.refusal, theme.NOTE, pen.ui.palette.risk
    elif intent.snap and not any(
        note.text.lower().startswith(intent.snap.lower()) for note in forecast.notes
    ):
        yield intent.snap[0].upper() + intent.snap[1:], theme.NOTE.strong, pen.ui.palette.relic
    for note in forecast.notes:
        yield note.text, theme.NOTE, ink(pen.ui, note.tone)
    for chance in forecast.also:
        yield f"{bold(percent(chance.odds))} {chance.label}", theme.NOTE, ink(pen.ui, chance.tone)


def _danger_words(pen: Pen, dangers: list[Danger] | None, clock: Clock) -> Iterator[Words]:
    if dangers == []:
        yield "No enemy could attack it here.", theme.NOTE, theme.DIM
    for ready, when, colour in ((True, "this", pen.ui.palette.risk), (False, "next", theme.DIM)):
        foes = [danger.foe for danger in dangers or () if danger.foe.ready == ready]
        names = [name(foe.card.name, foe.side) for foe in foes]
        if names:
            who = listed(names) if len(names) <= _MOST_NAMES else bold(f"{len(names)} enemies")
            yield f"{who} could attack {when} {clock.round_word}.", theme.NOTE, colour


def _mark_danger(pen: Pen, danger: Danger) -> None:
    """An enemy still to act has a whole ring and a warning sign; one that has acted, a broken ring."""
    base, risk = danger.foe.base, pen.ui.palette.risk
    if base is None:  # It is in reserve.
        return
    pen.ring(base, risk if danger.foe.ready else theme.DIM, 2, out=2, dash=0 if danger.foe.ready else 3)
    if danger.foe.ready:
        (x, y), out = pen.camera.pixel(base.at), base.radius * pen.camera.scale * 0.75 + pen.ui.px(6)
        out *= wounds_corner(danger.foe)
        pen.sign(icon("threat", pen.ui.px(15), theme.BACK), (x - out, y + out), risk)


def _draw_openings(
    pen: Pen, picture: Picture, ghost: Base, openings: list[Opening]
) -> list[tuple[Opening, Base]]:
    """Returns them with their targets, best first. Only the best few get a line of sight."""
    ranked = sorted(openings, key=lambda each: (-success(each.forecast), each.forecast.distance or 0))
    cards = [(opening, target) for opening in ranked if (target := base_named(picture, opening.target))]
    for opening, target in cards[:_MOST_LINES]:
        if opening.forecast.chances and opening.forecast.lines:
            clear = next((line for line in opening.forecast.lines if not line.hit), None)
            pen.tie(ghost, Base(clear.end) if clear and clear.end != target.at else target, theme.TEXT, 1.2)
    return cards


def _draw_odds(pen: Pen, ghost: Base, cards: list[tuple[Opening, Base]]) -> None:
    """The best attack gets a card, and the others a tag, which names its action only if that is another."""
    for number, ((action, _, forecast), target) in enumerate(cards):
        if number == 0 and forecast.chances:
            pen.reticle(target, theme.TEXT)
            _label_distance(pen, forecast, ghost, target)
            draw_odds_card(pen, forecast, f"{forecast.title or action.label} from there", target, True)
        elif not (isinstance(action.aim, OnTarget) and action.aim.closes):
            odds = bold(percent(success(forecast))) if forecast.chances else ""
            label = "" if odds and action.label == cards[0][0].action.label else action.label
            pen.note([(f"{label} {odds}".strip(), theme.NOTE, theme.TEXT)], target, theme.TEXT)


def _label_distance(pen: Pen, forecast: Forecast, start: Base, end: Base) -> None:
    if forecast.distance is not None and math.dist(start.at, end.at) > 1e-6:
        pen.label(inches(forecast.distance), along(start.at, end.at, 0.5), style=DISTANCE.strong)


def draw_forecast(pen: Pen, picture: Picture, intent: OrderIntent) -> None:
    """Of an order with a target, a spot on the ground or no aim at all."""
    forecast, order = intent.forecast, intent.order
    actor = base_named(picture, order.model)
    target = base_named(picture, order.target) or (Base(order.route[-1], 0.1) if order.route else None)
    draw_sight_lines(pen, forecast.lines)
    _draw_marks(pen, picture, forecast)
    if target and forecast.refusal:
        pen.cross(target.at, pen.ui.palette.risk)
    elif target:
        pen.reticle(target, theme.TEXT)
    if actor and target:
        if not (forecast.lines or forecast.route):
            pen.tie(actor, target, theme.DIM, 1.2, dash=4)
        _label_distance(pen, forecast, actor, target)
    worth_a_card = target or forecast.chances or forecast.also or forecast.notes
    if worth_a_card and (beside := target or actor):
        draw_odds_card(pen, forecast, intent.title, beside)


def _draw_marks(pen: Pen, picture: Picture, forecast: Forecast) -> None:
    if len(forecast.route) > 1:
        pen.arrow(forecast.route, theme.TEXT)
    if forecast.template:
        pen.disc(forecast.template, pen.ui.palette.risk)
    for id in forecast.marked:
        if base := base_named(picture, id):
            pen.reticle(base, pen.ui.palette.relic)


def draw_sight_lines(pen: Pen, lines: Sequence[SightLine]) -> None:
    """Clear lines are whole and blocked ones broken. If none is clear, the blocker lights up."""
    risk = pen.ui.palette.risk
    blocked = {line.end: line for line in reversed(lines) if line.hit}
    clear = {line.end: line for line in reversed(lines) if not line.hit}
    for line in blocked.values():
        if line.hit and line.end not in clear:
            pen.line([line.start, line.hit], risk, 1.4, dash=6)
    for line in clear.values():
        pen.line([line.start, line.end], theme.TEXT, 1.4)
    if not lines or clear:
        return
    for blocker in dict.fromkeys(line.blocker for line in lines):
        if isinstance(blocker, Piece):
            pen.outline(outline := footprint(blocker), risk, 2.5)
            corner, far = (
                pygame.Vector2(pen.camera.pixel(at)) for at in (outline.bounds[:2], outline.bounds[2:])
            )
            pen.taken.append(pygame.Rect(corner, far - corner).inflate(8, 8))
        elif blocker:
            pen.ring(blocker, risk, 3, out=2)
    first = lines[0]
    assert first.hit
    pen.cross(first.hit, risk)
    what = typed(first.blocker.label) if isinstance(first.blocker, Piece) else "a model"
    pen.note([(bold(f"Blocked by {what}"), theme.NOTE, risk)], Base(first.hit), risk)
