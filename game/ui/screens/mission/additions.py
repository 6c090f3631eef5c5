"""What can be added to a mission. Each comes with whatever it needs in order to matter."""

from collections.abc import Iterator
from typing import Any, get_args

from msgspec.structs import replace

from game.engine import mission as m
from game.engine.text import unique
from game.table.lengths import Point, around

_ACTION_NAMES: dict[Any, str] = {
    "claim": "Claim",
    "pick up": "Pick up",
    "search": "Search",
    "destroy": "Destroy",
}
_NEEDS = {
    "marker claimed": "claim",
    "marker carried": "pick up",
    "marker carried off": "pick up",
    "marker destroyed": "destroy",
    "marker standing": "destroy",
}
_APART = 5.0


def free_spot(mission: m.Mission) -> Point:
    """The centre, or else the first clear spot on a spiral from it."""
    width, height = mission.size
    taken = [at for each in mission.markers for at in each.at]
    taken += [at for each in mission.neutrals for at in each.at]
    spiral = (
        around((width / 2, height / 2), min(width, height) * min(0.45, n / 12), 2.4 * n) for n in range(99)
    )
    rounded = [(float(round(x)), float(round(y))) for x, y in spiral]
    return max(rounded, key=lambda at: min((_APART, *(abs(at[0] - x) + abs(at[1] - y) for x, y in taken))))


def offers(mission: m.Mission, table: str) -> Iterator[Any]:
    """Entries to choose from."""
    marker, spot = mission.markers[-1].name if mission.markers else "Marker", free_spot(mission)
    match table:
        case "markers":
            entry = m.MarkerEntry(
                unique("Marker", (each.name for each in mission.markers), "{} {}"), hold_within=2
            )
            yield replace(entry, at=(spot,))
            yield from (
                replace(entry, count=2, place=place) for place in ("players", "scattered", "buildings")
            )
        case "actions":
            yield from (m.ActionEntry(name, marker, effect) for effect, name in _ACTION_NAMES.items())
        case "exits":
            yield from (m.ExitEntry("own"), m.ExitEntry("enemy"), m.ExitEntry("any"))
        case "hazards":
            yield m.HazardEntry("Flood", "edge", "north", from_round=2, look="water")
            yield m.HazardEntry("Dark", "ring", from_round=2, effect="remove")
            yield m.HazardEntry("Fire", "around", marker=marker, inches=2, look="fire")
        case "neutrals":
            yield m.NeutralEntry("Hound", "weak", (spot,))
            yield m.NeutralEntry("Guardian", "even", (spot,), behaviour="guard")
            yield m.NeutralEntry("Horror", "monster", (spot,))
        case "scores":
            for per in get_args(m.Per):
                score = m.ScoreEntry(per, marker if per.startswith("marker") else "")
                yield replace(score, when="round end") if per in ("marker held", "marker claimed") else score
        case "endings":
            for when in get_args(m.Ending):
                yield m.EndingEntry(
                    when, marker if when.startswith("marker") else "", 3 if when == "points" else None
                )


def with_entry(mission: m.Mission, table: str, entry: Any) -> m.Mission:
    name = getattr(entry, "marker", "")
    about = entry.per if table == "scores" else entry.when if table == "endings" else ""
    if name and not mission.marker(name):
        mission = with_entry(mission, "markers", replace(next(offers(mission, "markers")), name=name))
    effect: Any = _NEEDS.get(about)
    if effect and not any((each.marker, each.effect) == (name, effect) for each in mission.actions):
        mission = with_entry(mission, "actions", m.ActionEntry(_ACTION_NAMES[effect], name, effect))
    if about in ("marker carried off", "model escaped") and not mission.exits:
        mission = replace(mission, exits=(m.ExitEntry("enemy" if about == "model escaped" else "own"),))
    if about == "neutral out" and not mission.neutrals:
        mission = with_entry(mission, "neutrals", next(offers(mission, "neutrals")))
    if about == "marker arrived":
        travelling = (
            replace(e, travels=e.travels or way_south(mission)) if e.name == name else e
            for e in mission.markers
        )
        mission = replace(mission, markers=tuple(travelling))
    return replace(mission, **{table: (*getattr(mission, table), entry)[: m.MOST_ENTRIES]})


def way_south(mission: m.Mission) -> m.Travels:
    return m.Travels((mission.size[0] / 2, mission.size[1] - 3))
