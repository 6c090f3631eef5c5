"""Bloody Fog as the screen shows it. Nothing here is given a card before the game is over."""

from collections.abc import Iterator

from game.engine.forecast import Note
from game.engine.picture import Marker, Picture, Rect, Score, Zone
from game.engine.procedures import strip
from game.engine.sides import BLUE, ORANGE, SEATS, SIDE_NAMES, other
from game.engine.text import side_name
from game.rules.trench import pictures
from game.rules.trench.battle import near
from game.rules.trench.bloody_fog import reserves, scoring
from game.rules.trench.bloody_fog.marker import marker_of
from game.rules.trench.bloody_fog.setting_up import HOMES, waiting, zone_of
from game.rules.trench.bloody_fog.state import GROUPS, Fog
from game.rules.trench.state import Soldier
from game.table.bases import Base
from game.table.lengths import Point
from game.table.terrain import Edge

_ENTRY_DEPTH = 1.0


def picture(fog: Fog) -> Picture:
    state = fog.state
    return Picture(
        tuple(
            pictures.model(fog, each, _tray(fog, each), _is_ready(fog, each))
            for each in state.soldiers.values()
        ),
        (Marker("marker", "objective", marker_of(fog.field), "The marker"),),
        (*_sides(fog), *_guides(fog)),
        pictures.clock(fog, _track(fog)),
        (_score(fog, BLUE), _score(fog, ORANGE)),
        tuple(_facts(fog)),
        _standing(fog),
    )


def _is_ready(fog: Fog, soldier: Soldier) -> bool:
    if soldier.place == "reserves":
        return not soldier.activated and not 0 < fog.state.turn < reserves.FIRST_ENTRY
    return soldier.on_table and (not soldier.activated or fog.is_active(soldier))


def _tray(fog: Fog, soldier: Soldier) -> str:
    if group := fog.state.groups.get(soldier.id):
        return f"Group {group}"
    if fog.state.setting != "group":
        return "To deploy"
    return "Infiltrators" if fog.kit(soldier).has("Infiltrator") else "Reserves"


def _track(fog: Fog) -> tuple[str, ...]:
    scored = [f"{blue}–{orange}" for blue, orange in fog.state.points]
    captions = [*scored, *["VP"] * (fog.field.numbers.turns - len(scored))]
    return ("–", *captions[1:])


def _sides(fog: Fog) -> Iterator[Zone]:
    state, table = fog.state, fog.field.table
    if state.homes is None:
        for edge in HOMES:
            yield Zone("guide", f"{edge.title()} zone", (strip(table, edge, fog.field.numbers.zone_depth),))
        return
    for side in SEATS:
        label = f"{SIDE_NAMES[side]} {'zone' if state.turn else 'deploys here'}"
        yield Zone("side", label, (zone_of(fog, side),), side=side, optional=state.turn > 0)
        used = {edge for soldier in waiting(fog, side) for edge in reserves.edges_for(fog, soldier)}
        for group in GROUPS if state.flanks else ():
            if (entry := reserves.group_edge(fog, side, group)) and entry in used:
                yield Zone("side", f"{SIDE_NAMES[side]} {group} enters", (_entry(fog, entry),), side=side)


def _entry(fog: Fog, edge: Edge) -> Rect:
    table = fog.field.table
    ends = [
        end for inset in (0, _ENTRY_DEPTH) for end in reserves.stretch(table, edge, inset, reserves.CORNER)
    ]
    return (*min(ends), *max(ends))


def _guides(fog: Fog) -> Iterator[Zone]:
    marker, east, south = marker_of(fog.field), fog.field.table.width, fog.field.table.height
    yield Zone("fog", rects=((0, 0, east, south),))
    for reach in (scoring.HOLDING, scoring.OUTLYING):
        ring = Base(marker.at, marker.radius + reach, marker.z)
        yield Zone("guide", f'{reach:g}"', ring=ring, optional=True)
    yield Zone("guide", line=((east / 2, 0), (east / 2, south)), optional=True)
    yield Zone("guide", line=((0, south / 2), (east, south / 2)), optional=True)


def _score(fog: Fog, side: int) -> Score:
    points = scoring.tally(fog, side)
    if fog.state.phase == "over":
        return Score(str(sum(points)))
    later = sum(points) - points.marker
    return Score(
        str(points.marker),
        ", ".join([f"+{later} at the end"] * bool(later) + ["Shaken"] * fog.state.shaken[side]),
    )


def _facts(fog: Fog) -> Iterator[tuple[str, str]]:
    state = fog.state

    def both(blue: int, orange: int) -> str:
        return f"{SIDE_NAMES[BLUE]} {blue}, {SIDE_NAMES[ORANGE]} {orange}"

    if state.turn and state.phase != "initiative":
        yield "Initiative", SIDE_NAMES[state.initiative]
    if state.turn < scoring.FIRST_SCORING:
        yield "Marker", f"scores from turn {scoring.FIRST_SCORING}"
        yield "Reserves", f"enter from turn {reserves.FIRST_ENTRY}"
    else:
        yield "Marker", both(*(scoring.marker_points(fog, side) for side in SEATS)) + " VP"
    if state.turn:
        yield "Quarters", both(*(scoring.quarters_held(fog, side) for side in SEATS))
        yield from ((f"{SIDE_NAMES[side]} morale", pictures.morale(fog, side)) for side in SEATS)


def _standing(fog: Fog) -> str:
    leader, score = scoring.ahead(fog)
    if fog.state.phase == "over":
        return scoring.outcome(fog).reason
    result = "it would be a draw" if leader is None else f"{side_name(leader)} would win"
    return f"If it ended now, secret cards aside, {result}: {score}."


def spot_notes(fog: Fog, soldier: Soldier, at: Point) -> Iterator[Note]:
    """What a model scores and denies by ending there, or gives up by leaving where it is."""
    state, side = fog.state, soldier.side
    there = fog.copy()
    moved = there[soldier.id]
    moved.place, moved.down, moved.base = "table", False, fog.field.spot(at, soldier.base.radius)
    when = "this turn" if state.turn >= scoring.FIRST_SCORING else f"from turn {scoring.FIRST_SCORING}"
    without = there.copy()
    without[soldier.id].place = "reserves"

    def worth(with_it: Fog) -> str:
        scores = scoring.marker_points(with_it, side) - scoring.marker_points(without, side)
        denies = scoring.marker_points(without, other(side)) - scoring.marker_points(with_it, other(side))
        parts = [f"scores {scores} VP"] * scores + [f"denies {side_name(other(side))} {denies} VP"] * denies
        return " and ".join(parts)

    if near(moved.base, marker_of(fog.field), scoring.HOLDING):
        if gain := worth(there):
            yield Note(f"At the marker: {gain} {when}.", "good")
        else:
            yield Note(f"At the marker, but only {scoring.MOST_HOLDERS} models score.")
    elif loss := worth(fog):
        yield Note(f"Leaves the marker, where it {loss} {when}.", "bad")
    held, before = scoring.quarters_held(there, side), scoring.quarters_held(fog, side)
    if held > scoring.quarters_held(without, side):
        needed = scoring.QUARTERS_NEEDED
        yield Note(
            f"Holds a quarter: {held} held, {needed} needed at the end.",
            "good" if held >= needed else "plain",
        )
    elif held < scoring.QUARTERS_NEEDED <= before:
        yield Note("Gives up a quarter that the Secondary Objective needs.", "bad")
