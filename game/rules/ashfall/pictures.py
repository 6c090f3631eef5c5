"""A game of Ashfall as the screen shows it."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.engine import picture as shown
from game.engine.picture import Clock, Marker, Picture, Rect, Rows, Score, Token, Zone
from game.engine.sides import BLUE, ORANGE, SEATS, SIDE_NAMES
from game.engine.text import count, side_name
from game.rules.ashfall import scoring
from game.rules.ashfall.rules import Rules
from game.rules.ashfall.state import Model, State
from game.rules.ashfall.track import LAST_ROUND
from game.table.bases import Base
from game.table.terrain import Kind, Piece, Table

_SETTING_UP = ("roll to deploy", "deploy", "roll off", "choose")


def picture(rules: Rules, state: State) -> Picture:
    track = tuple(_depth(depth) for depth in rules.track.ash)
    setting_up = state.phase in _SETTING_UP
    return Picture(
        tuple(_model(rules, state, model) for model in state.models.values()),
        tuple(Marker(id, "relic", Base(at), "Relic") for id, at in state.relics.items()),
        tuple(_zones(rules, state)),
        Clock("Set-up", 0, track) if setting_up else Clock(f"Round {state.round}", state.round, track),
        (_score(state, BLUE), _score(state, ORANGE)),
        _facts(rules, state.round),
        _standing(state),
    )


def _depth(depth: float) -> str:
    return f'{depth:g}"' if depth else "–"


def _model(rules: Rules, state: State, model: Model) -> shown.Model:
    card = rules.cards[model.id]
    stats = (("Grit", str(model.grit)), ("Attack roll", f"1 die + {model.grit}"))
    if model.at is None:
        status = "To deploy" if model.grit else "Spent"
    else:
        status = "Activating" if model.id == state.active else "Activated" if model.activated else "Ready"
    relics = len(model.relics)
    return shown.Model(
        model.id,
        model.side,
        replace(card, stats=stats),
        model.base if model.at else None,
        status,
        ready=model.grit > 0 and not model.activated,
        active=model.id == state.active,
        badge=str(model.grit) if model.grit else "",
        health=(model.grit, card.cost),
        tokens=(Token("relic", count(relics, "relic"), str(relics) if relics > 1 else ""),) if relics else (),
        tray=status if model.grit and model.at is None else "",
    )


def _frame(table: Table, outer: float, inner: float) -> tuple[Rect, ...]:
    """The band that lies between two distances from the edges."""
    east, south = table.width, table.height
    return (
        (outer, outer, east - outer, inner),
        (outer, south - inner, east - outer, south - outer),
        (outer, inner, inner, south - inner),
        (east - inner, inner, east - outer, south - inner),
    )


def _zones(rules: Rules, state: State) -> Iterator[Zone]:
    if state.phase in _SETTING_UP:
        for side in SEATS:
            yield Zone("side", f"{SIDE_NAMES[side]} deploys here", (rules.zone(side),), side=side)
        return
    now, later = rules.track.ash_in(state.round), rules.track.ash_in(state.round + 1)
    if now:
        yield Zone("ash", f'Ash now: {now:g}"', _frame(rules.table, 0, now))
    if later > now:
        yield Zone(
            "danger", f'Round {state.round + 1}: ash reaches {later:g}"', _frame(rules.table, now, later)
        )


def _score(state: State, side: int) -> Score:
    tally = scoring.tally(state, side)
    parts = [count(tally.relics, "relic")] if tally.relics else []
    parts += [f"{count(tally.foes_spent, 'foe')} spent"] if tally.foes_spent else []
    return Score(str(tally.points), ", ".join(parts))


def _facts(rules: Rules, round: int) -> Rows:
    def now_and_next(values: tuple[float, ...]) -> str:
        later = f', {values[round]:g}" next round' if round < LAST_ROUND else ""
        return f'{values[round - 1]:g}" now{later}'

    buries = ", relics buried" if rules.track.buries_in(round + 1) else ""
    return (
        ("Shooting range", now_and_next(rules.track.shooting_range)),
        ("Ash", now_and_next(rules.track.ash)),
        ("Caught by the ash", f"drop 1 Grit{buries}" if round < LAST_ROUND else "no more harm"),
    )


def _standing(state: State) -> str:
    leader = scoring.leader(state)
    result = "it would be a draw" if leader is None else f"{side_name(leader)} would win"
    return f"If it ended now, {result}: {scoring.margin_of_victory(state)}."


def describe(piece: Piece) -> str:
    if piece.is_low:
        return "A low obstacle: cross it freely, but do not stop on it. It hides nobody."
    sight = "It blocks sight." if piece.height > 1 else "It hides nobody."
    return {
        Kind.IMPASSABLE: f"No base can enter. {sight}",
        Kind.BUILDING: "Only its walls count; an open ruin has none.",
        Kind.DOOR: "A way through the wall.",
        Kind.LADDER: "Nobody climbs in Ashfall.",
        **dict.fromkeys((Kind.WALL, Kind.COVER, Kind.PLATFORM), f"Solid: go round it. {sight}"),
    }.get(piece.kind, "Difficult ground: moving through it costs double.")
