"""The rows for each part of a mission. A key that has no bearing on an entry is not shown."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from msgspec.structs import replace

from game.assets import marker_looks
from game.engine import mission as m
from game.engine.text import capital
from game.errors import UserError
from game.missions.scenario import SCATTER
from game.scenarios import SYSTEMS
from game.storage.maps import open_map, supplied_maps, user_maps
from game.ui.screens.mission.additions import free_spot, way_south
from game.ui.screens.mission.controls import Rows
from game.ui.screens.mission.draft import rescaled

_INCHES, _DIE, _SHARE = '{:g}"', "{}+", "{:.0%}"
_PLACES = {
    None: "Where you drag it",
    "players": "By the players",
    "scattered": "Scattered",
    "buildings": "In buildings",
}
_ZONES = {
    "edges": "North and south edges",
    "corners": "Opposite corners",
    "centre": "Edges against centre",
    "map": "As the map draws",
}


def _about(rows: Rows) -> None:
    mission = rows.draft.mission
    rows.text("Name", "name")
    rows.text("Summary", "summary")

    def allow(system: Any, on: bool) -> None:
        rules = (*mission.rules, system) if on else tuple(each for each in mission.rules if each != system)
        rows.draft.become(replace(mission, rules=rules or mission.rules, table=mission.size))

    for id, system in SYSTEMS.items():
        rows.toggle(f"For the {system.name} rules", id in mission.rules, partial(allow, id))
    if roles := rows.optional("The sides have different roles", "roles", ("Attackers", "Defenders")):
        roles.text("First role", 0)
        roles.text("Second role", 1)


def _table(rows: Rows) -> None:
    mission, draft = rows.draft.mission, rows.draft

    def use(name: str) -> None:
        table = None if name == SCATTER else open_map(name).table
        size = (table.width, table.height) if table else mission.size
        if not m.SHORTEST_SIDE <= min(size) <= max(size) <= m.LONGEST_SIDE:
            raise UserError(f'A mission\'s table is from {m.SHORTEST_SIDE}" to {m.LONGEST_SIDE}" a side.')
        draft.become(rescaled(replace(mission, maps=(name,) if table else (), table=size), mission.size))

    maps = {SCATTER: "Scattered anew each game"} | {name: name for name in (*user_maps(), *supplied_maps())}
    rows.choose("Map", maps, chosen := next(iter(mission.maps), SCATTER), use)
    if chosen == SCATTER:
        rows.choice("Ground", "ground", {None: "As suits the rules"} | rows.choices("ground"))
        rows.number("Buildings, at least", "buildings")
        if rows.optional("A size of its own", "table", mission.size):
            rows.within("table").number("Width", 0, _INCHES, 2)
            rows.within("table").number("Depth", 1, _INCHES, 2)


def _length(rows: Rows) -> None:
    mission, ties = rows.draft.mission, rows.draft.mission.tie_breaks
    rows.number("Rounds", "rounds", none="No limit")
    if may := rows.optional("A die may end it sooner", "may_end", m.MayEnd(4, 4)):
        may.number("From round", "from_round")
        may.number("On a roll of", "on", _DIE)

    def break_by(index: int, name: str) -> None:
        rows.draft.set(("tie_breaks",), tuple(filter(None, (*ties[:index], name, *ties[index + 1 :]))))

    for index, chosen in enumerate((*ties, "")):
        ways = {name: f"On {name}" for name in m.TIE_BREAKS} | {
            name: f"To the {name}" for name in mission.roles or ()
        }
        options = {name: words for name, words in ways.items() if name == chosen or name not in ties}
        rows.choose(
            "Or else" if index else "A tie goes",
            options | {"": "To nobody"},
            chosen,
            partial(break_by, index),
        )


def _deployment(rows: Rows) -> None:
    rows.choice("Zones", "zones", _ZONES)
    rows.number("Depth", "depth", _INCHES)
    if reserves := rows.optional("Some start in reserve", "reserves", m.ReservesEntry()):
        reserves.role("Whose")
        reserves.number("Share", "share", _SHARE, 0.05)
        reserves.number("From round", "from_round")
        reserves.number("On a roll of", "on", _DIE)


def _spots(rows: Rows) -> None:
    draft, place = rows.draft, (*rows.place, "at")
    at = draft[place]
    fewer = partial(draft.set, place, at[:-1]) if len(at) > 1 else None
    more = partial(draft.set, place, (*at, free_spot(draft.mission))) if len(at) < m.MOST_MARKERS else None
    rows.stepper("How many", str(len(at)), fewer, more)


def _marker(rows: Rows) -> None:
    draft, entry = rows.draft, cast(m.MarkerEntry, rows.draft[rows.place])

    def put(place: Any) -> None:
        at = () if place else entry.at or (free_spot(draft.mission),)
        draft.set(rows.place, replace(entry, place=place, at=at, count=entry.most if place else None))

    rows.text("Name", "name")
    rows.choice("Look", "look", {"": "By its name"} | {look: capital(look) for look in marker_looks()})
    rows.choose("Placed", _PLACES, entry.place, put)
    if entry.place:
        rows.number("How many", "count", none="One in each" * (entry.place == "buildings") or "1")
    else:
        _spots(rows)
    rows.role("Belongs to", "owner", "Nobody")
    rows.number("Held within", "hold_within", _INCHES, 0.5)
    rows.number("Real ones", "real", none="All, in plain sight")
    if carried := rows.optional("It burdens its carrier", "carried", m.Carried(2)):
        carried.number("Slows by", "slows", _INCHES)
        carried.toggle(
            "Harms it each round", draft[carried.place].harms, partial(draft.set, (*carried.place, "harms"))
        )
    if travels := rows.optional("It travels to the flag while held", "travels", way_south(draft.mission)):
        travels.number("Each round", "inches", _INCHES, 0.5)
        travels.role("Held by", none="Either side")


def _action(rows: Rows) -> None:
    rows.text("Button", "name")
    rows.marker_choice()
    rows.choice("Effect", "effect")
    rows.role("Open to")
    rows.number("On a roll of", "on", _DIE)
    rows.number("Models needed", "takes")


def _exit(rows: Rows) -> None:
    rows.choice("Edge", "edge")
    rows.role("Open to")


def _hazard(rows: Rows) -> None:
    entry = rows.draft[rows.place]
    rows.text("Name", "name")
    if entry.shape == "edge":
        rows.choice("From the edge", "edge")
    elif entry.shape == "around":
        rows.marker_choice("Spreads from")
    rows.number("From round", "from_round")
    rows.number("Grows by", "inches", _INCHES, 0.5)
    rows.choice("Effect", "effect", {"harm": "It harms", "remove": "It puts out", "slow": "It slows"})
    rows.choice("Look", "look", {None: "By its effect"} | rows.choices("look"))


def _neutral(rows: Rows) -> None:
    draft, entry = rows.draft, rows.draft[rows.place]

    def post(name: str) -> None:
        draft.set(
            rows.place,
            replace(entry, marker=name, at=() if name else entry.at or (free_spot(draft.mission),)),
        )

    rows.text("Name", "name")
    rows.choice("Strength", "strength")
    posts = {"": _PLACES[None]} | {each.name: f"By each {each.name}" for each in draft.mission.markers}
    rows.choose("Starts", posts, entry.marker, post)
    if not entry.marker:
        _spots(rows)
    rows.choice("Behaviour", "behaviour")
    if entry.behaviour == "guard":
        rows.number("Wakes within", "wakes_within", _INCHES, 0.5)
    rows.number("More each round", "each_round")


def _score(rows: Rows) -> None:
    if rows.draft[rows.place].per.startswith("marker"):
        rows.marker_choice()
    rows.number("Points", "points")
    rows.choice("Counted", "when", {"round end": "As each round ends", "game end": "Once, at the end"})
    rows.number("From round", "from_round")
    rows.number("At most", "most", none="No limit")
    rows.role("Scored by")
    rows.text("Secret card", "secret")


def _ending(rows: Rows) -> None:
    when = rows.draft[rows.place].when
    if when.startswith("marker"):
        rows.marker_choice()
        rows.number("How many", "count", none="The first")
    elif when == "points":
        rows.number("Points", "count")
    elif when == "rout":
        rows.number("Share out", "share", _SHARE, 0.05)
    rows.role("Open to")


FORMS: dict[str, Callable[[Rows], None]] = {
    "about": _about,
    "table": _table,
    "length": _length,
    "deployment": _deployment,
    "markers": _marker,
    "scores": _score,
    "endings": _ending,
    "actions": _action,
    "exits": _exit,
    "hazards": _hazard,
    "neutrals": _neutral,
}
