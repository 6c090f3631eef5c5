"""What makes a mission unplayable, and what in it can never matter. The ranges are in `Mission`."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations
from typing import Any

from game.assets import marker_looks
from game.engine.mission import (
    FOR_GOOD,
    MOST_MARKERS,
    MOST_NEUTRALS,
    MOST_ROUNDS,
    TIE_BREAKS,
    EndingEntry,
    HazardEntry,
    MarkerEntry,
    Mission,
    NeutralEntry,
    ReservesEntry,
    ScoreEntry,
    room_for_buildings,
)
from game.missions.neutrals import at_first

TABLES = {
    "markers": "Marker",
    "actions": "Action",
    "exits": "Exit",
    "hazards": "Hazard",
    "neutrals": "Neutral",
    "scores": "Score",
    "endings": "Ending",
}


def _entries(mission: Mission) -> Iterator[tuple[str, Any]]:
    for table, word in TABLES.items():
        for number, entry in enumerate(getattr(mission, table), 1):
            name = getattr(entry, "name", "")
            yield f"{word} {number}{f', “{name}”' * bool(name)}", entry
    yield "Reserves", mission.deployment.reserves


def _unknown(what: str, name: str, known: list[str]) -> str:
    advice = f"Choose from: {', '.join(known)}." if known else f"The mission has no {what}s."
    return f"there is no {what} “{name}”. " + next(
        (f"Did you mean “{near}”?" for near in get_close_matches(name, known, 1)), advice
    )


def faults(mission: Mission) -> list[str]:
    """Every reason to refuse it, as plain text."""
    roles, names = list(mission.roles or ()), [each.name for each in mission.markers]
    found = [f"Two markers are named “{name}”." for name in dict.fromkeys(names) if names.count(name) > 1]
    if roles and roles[0].casefold() == roles[1].casefold():
        found.append("The two roles need different names.")
    cards = list(dict.fromkeys(each.secret for each in mission.scores))
    found += [
        f"The secret cards “{one}” and “{other}” need names that differ in more than letter case."
        for one, other in combinations(cards, 2)
        if one.casefold() == other.casefold()
    ]
    ties = [*TIE_BREAKS, *roles]
    found += [
        f"Tie-breaks: {_unknown('tie-break', name, ties)}" for name in mission.tie_breaks if name not in ties
    ]
    for place, entry in _entries(mission):
        travels = getattr(entry, "travels", None)
        for role in (getattr(entry, "side", ""), getattr(entry, "owner", ""), travels and travels.side):
            if role and role not in roles:
                found.append(f"{place}: {_unknown('role', role, roles)}")
        if (marker := getattr(entry, "marker", "")) and marker not in names:
            found.append(f"{place}: {_unknown('marker', marker, names)}")
        found += [f"{place}: {fault}" for fault in _entry_faults(mission, entry)]
    if (markers := sum(each.most for each in mission.markers)) > MOST_MARKERS:
        found.append(f"It has {markers} markers, and may have {MOST_MARKERS} at most.")
    if (neutrals := sum(at_first(mission, each) for each in mission.neutrals)) > MOST_NEUTRALS:
        found.append(f"It starts with {neutrals} neutrals, and may have {MOST_NEUTRALS} at most.")
    room = min(room_for_buildings(mission.size_under(each)) for each in mission.rules)
    if mission.buildings > room and not mission.maps:
        found.append(f"It asks for {mission.buildings} buildings, and its table has room for {room}.")
    if not (
        mission.rounds or mission.may_end or any(not _why_never(mission, each) for each in mission.endings)
    ):
        found.append("It cannot end. Give it rounds, may_end, or an ending that can be brought about.")
    return found


def _entry_faults(mission: Mission, entry: Any) -> Iterator[str]:
    width, height = mission.size
    travels = getattr(entry, "travels", None)
    for x, y in (*getattr(entry, "at", ()), *([travels.to] if travels else ())):
        if x > width or y > height:
            yield f'[{x:g}, {y:g}] is off the table, which is {width:g}" × {height:g}".'
    match entry:
        case MarkerEntry():
            if bool(entry.at) == bool(entry.place):
                yield "give it either “at”, or “count” with “place”."
            elif entry.at and entry.count not in (None, len(entry.at)):
                yield f"its count is {entry.count}, but “at” lists {len(entry.at)}."
            if (entry.real or 0) > entry.most:
                yield f"{entry.real} cannot be real out of {entry.most}."
        case HazardEntry(shape="edge", edge=None):
            yield "say which “edge” it comes from: a compass point, or “random”."
        case HazardEntry(shape="around", marker=""):
            yield "say which “marker” it spreads from."
        case NeutralEntry() if bool(entry.at) == bool(entry.marker):
            yield "give it either “at” or “marker”."
        case ScoreEntry(marker="") | EndingEntry(marker="") if (
            _about(entry).startswith("marker") and len(mission.markers) != 1
        ):
            yield "it names no marker. Say which, with “marker”."
        case EndingEntry(when="points", count=None):
            yield "say how many points, with “count”."


def _about(entry: ScoreEntry | EndingEntry) -> str:
    return entry.per if isinstance(entry, ScoreEntry) else entry.when


def _can(mission: Mission, marker: MarkerEntry, effect: str, role: str) -> bool:
    """Whether that role, or with none either, has such an action."""
    sides = [each.side for each in mission.actions if (each.marker, each.effect) == (marker.name, effect)]
    return any(not (side and role) or side == role for side in sides)


def _why_never(mission: Mission, entry: ScoreEntry | EndingEntry) -> str:
    """Why nothing can bring it about, if that is so."""
    about, role = _about(entry), entry.side
    last, exits = (
        mission.rounds or MOST_ROUNDS,
        any(not (each.side and role) or each.side == role for each in mission.exits),
    )
    if isinstance(entry, ScoreEntry) and (entry.from_round > last or not entry.points):
        return f"the game is over before round {entry.from_round}" if entry.points else "it is worth 0 points"
    if about in ("model escaped", "marker carried off") and not exits:
        return "there is no exit to use"
    if about == "neutral out" and not mission.neutrals:
        return "there are no neutrals"
    if about == "points":
        open_scores = (
            each
            for each in mission.scores
            if each.points > 0 and not each.secret and not _why_never(mission, each)
        )
        sure = any(
            (each.when == "round end" or each.per in FOR_GOOD)
            and (not (each.side and role) or each.side == role)
            for each in open_scores
        )
        return "" if sure else "no points are scored before the end"
    marker = next(iter(mission.markers_for(entry.marker)), None)
    if not about.startswith("marker") or about == "marker standing" or marker is None:
        return ""
    if marker.real and not _can(mission, marker, "search", ""):
        return f"no action can search the {marker.name}"
    effect = {"marker claimed": "claim", "marker destroyed": "destroy"}.get(
        about, "pick up" * ("carried" in about)
    )
    if effect and (
        not _can(mission, marker, effect, role) or (effect == "destroy" and role and role == marker.owner)
    ):
        return f"no action{f' of the {role}' * bool(role)} can {effect} the {marker.name}"
    if about == "marker arrived" and not (
        marker.travels and (not (role and marker.travels.side) or role == marker.travels.side)
    ):
        return f"the {marker.name} does not travel{f' for the {role}' * bool(role)}"
    if isinstance(entry, EndingEntry) and (entry.count or 1) > (marker.real or marker.most):
        return f"there are not {entry.count} of the {marker.name}"
    return ""


def warnings(mission: Mission) -> list[str]:
    """For a mission with no faults."""
    found, last = [], mission.rounds or MOST_ROUNDS
    for place, entry in _entries(mission):
        match entry:
            case ScoreEntry() | EndingEntry() if why := _why_never(mission, entry):
                found.append(f"{place} ({_about(entry)}) can never come about: {why}.")
            case MarkerEntry() if entry.carried and not _can(mission, entry, "pick up", ""):
                found.append(f"{place} is “carried”, but no action can pick it up.")
            case MarkerEntry() if entry.real and not _can(mission, entry, "search", ""):
                found.append(f"{place} can never be used: no action can search it.")
            case HazardEntry() | ReservesEntry() if entry.from_round > last:
                found.append(f"{place} would start in round {entry.from_round}, after the last.")
            case HazardEntry() if (entry.edge and entry.shape != "edge") or (
                entry.marker and entry.shape != "around"
            ):
                found.append(
                    f"{place}: “edge” goes only with the shape “edge”, and “marker” only with “around”."
                )
        if isinstance(entry, MarkerEntry) and entry.look and entry.look not in (looks := marker_looks()):
            found.append(f"{place}: {_unknown('look', entry.look, looks)} It gets a plain one.")
    if mission.may_end and mission.may_end.from_round >= last:
        found.append("“may_end” is never rolled: the last round comes first.")
    if not (mission.scores or mission.endings or mission.tie_breaks):
        found.append("With no score, ending or tie-break, every game is a draw.")
    if (
        sum(at_first(mission, each) + each.each_round * (last - 1) for each in mission.neutrals)
        > MOST_NEUTRALS
    ):
        found.append(f"Neutrals stop arriving once there have been {MOST_NEUTRALS}.")
    return found
