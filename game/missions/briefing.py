"""A mission in words, written from its keys. The briefing, the editor and the end sheet all use these."""

from collections.abc import Iterator, Mapping
from textwrap import shorten

from msgspec.structs import replace

from game.engine.mission import (
    MOST_ROUNDS,
    TIE_BREAKS,
    ActionEntry,
    DeploymentEntry,
    EndingEntry,
    EventEntry,
    ExitEntry,
    ForceEntry,
    HazardEntry,
    MarkerEntry,
    Mission,
    NeutralEntry,
    ScoreEntry,
    is_open,
)
from game.engine.picture import Rows
from game.engine.scenario import Setup
from game.engine.text import bold, capital, count, listed, typed
from game.missions.roles import chosen_role
from game.skirmish.definition import Definition
from game.skirmish.rules import SkirmishRules

Entry = (
    DeploymentEntry
    | MarkerEntry
    | ActionEntry
    | ExitEntry
    | HazardEntry
    | NeutralEntry
    | ScoreEntry
    | EndingEntry
    | ForceEntry
    | EventEntry
)

_Sided = ActionEntry | ExitEntry | ScoreEntry | EndingEntry

_PER = {
    "marker held": ("each {} that you hold", "{} held"),
    "marker claimed": ("each {} that you have claimed", "{} claimed"),
    "marker carried": ("each {} that you carry", "{} carried"),
    "marker carried off": ("each {} that you carry off", "{} carried off"),
    "marker destroyed": ("each {} that you destroy", "{} destroyed"),
    "marker standing": ("each {} still standing", "{} standing"),
    "marker arrived": ("each {} that you bring home", "{} brought home"),
    "marker freed": ("each {} that you free", "{} freed"),
    "marker rescued": ("each {} that you free and get off the table", "{} rescued"),
    "model escaped": ("each model of yours that Escapes", "Models Escaped"),
    "model in enemy zone": ("each model of yours standing in the enemy's zone", "Models in the enemy's zone"),
    "enemy out": ("each enemy model out", "Enemies out"),
    "leader out": ("the enemy's leader out", "Enemy leader out"),
    "neutral out": ("each neutral that you put out", "Neutrals put out"),
}
_EFFECTS = {
    "claim": "claim it until the enemy does",
    "pick up": "pick it up",
    "search": "see if it is real",
    "destroy": "destroy it",
    "free": "free them; they then fight on your side",
}
_HARMS = {
    "harm": "harms whoever it touches",
    "remove": "removes whoever it touches from the game",
    "slow": "halves moves that start in it",
}
_PLACES = {
    "players": "placed by the players in turn",
    "scattered": "scattered fairly",
    "buildings": "one in each building",
}
_DONE = {
    "claim": "claimed",
    "pick up": "picked up",
    "search": "searched",
    "destroy": "destroyed",
    "free": "freed",
}
_QUOTED = 50
"""The letters of a story that stand for it in a sentence."""
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_STRENGTHS = {"weak": "weak", "even": "a match for a model", "monster": "a monster"}


def _marker(name: str) -> str:
    return typed(name) if name else "marker"


def things(name: str, number: int | None) -> str:
    """A name is the author's own word, in any language, so several are counted instead of made plural."""
    return f"{_marker(name)} ×{number}" if (number or 1) > 1 else f"the {_marker(name)}"


def _only(role: str, sentence: str) -> str:
    return f"{typed(role)} only: {sentence}" if role else capital(sentence)


def score_label(entry: ScoreEntry) -> str:
    label = capital(_PER[entry.per][1].format(_marker(entry.marker)))
    return label + "".join(f" ({typed(aside)})" for aside in (entry.secret or entry.side,) if aside)


def score_sentence(entry: ScoreEntry, round: str = "round", aside: bool = True) -> str:
    """Without `aside` it leaves out whose it is."""
    what = _PER[entry.per][0].format(_marker(entry.marker))
    text = f"{'score' if entry.points >= 0 else 'lose'} {abs(entry.points)} for {what}"
    if entry.when == "round end":
        text += f" as each {round} ends" + f", from {round} {entry.from_round}" * (entry.from_round > 1)
    elif entry.from_round > 1:
        text += f", if the game reaches {round} {entry.from_round}"
    elif entry.per in (
        "marker held",
        "marker claimed",
        "marker carried",
        "marker standing",
        "model in enemy zone",
    ):
        text += " at the end"
    text = _only(entry.side if aside else "", text + (f", {entry.most} at most." if entry.most else "."))
    return f"Secret card “{typed(entry.secret)}”. {text}" if entry.secret and aside else text


def _ending(entry: EndingEntry) -> str:
    markers = things(entry.marker, entry.count)
    aim = {
        "points": f"reach {count(entry.count or 1, 'point')}",
        "marker carried off": f"carry off {markers}",
        "marker destroyed": f"destroy {markers}",
        "marker arrived": f"bring {markers} home",
        "marker freed": f"free {markers}",
        "marker rescued": f"free {markers} and get them off the table",
        "leader out": "put the enemy's leader out",
        "rout": f"put {entry.share:.0%} of the enemy out",
    }[entry.when]
    return _only(entry.side, f"{aim} to win at once.")


def _markers(entry: MarkerEntry, mission: Mission, round: str) -> str:
    number = "" if entry.most == 1 or (entry.place == "buildings" and not entry.count) else f" ×{entry.most}"
    clauses = [_PLACES[entry.place]] if entry.place else []
    clauses += [f"belongs to the {typed(entry.owner)}"] * bool(entry.owner)
    if is_held(mission, entry):
        clauses.append(f'held by the side with more standing models within {entry.hold_within:g}"')
    clauses += [f"only {entry.real} real, and none can be used until it is searched"] * bool(entry.real)
    if carried := entry.carried:
        tolls = [f'loses {carried.slows:g}" off each move'] * bool(carried.slows)
        tolls += [f"is harmed as each {round} ends"] * carried.harms
        clauses.append(f"its carrier {listed(tolls)}" if tolls else "it can be carried")
    if travels := entry.travels:
        holder = f"the {typed(travels.side)} hold it" if travels.side else "it is held"
        clauses.append(f'it travels {travels.inches:g}" as each {round} ends, if {holder}')
    if mission.is_captive(entry):
        freers = {each.side for each in mission.actions if (each.marker, each.effect) == (entry.name, "free")}
        whose = f", for the {typed(min(freers))} to free" if len(freers) == 1 and all(freers) else ""
        clauses.append(f"a friendly figure, held captive{whose}")
    if mission.awaited("marker appears", entry.name):
        clauses.append("not there at first")
    return f"{typed(entry.name)}{number}: {'; '.join(clauses) or 'on the table from the start'}."


def _deployment(entry: DeploymentEntry, mission: Mission, round: str) -> str:
    roles = mission.roles
    first, second = (f"the {typed(name)}" for name in roles) if roles else ("one side", "the other")
    text = {
        "edges": f'deploy within {entry.depth:g}" of an edge: {first} north, {second} south',
        "corners": f'deploy within {entry.depth:g}" of a corner: {first} north-west, {second} south-east',
        "centre": f'deploy {first} within {entry.depth:g}" of any edge, and {second} as near the centre',
        "map": "deploy in the zones that the map draws",
        "boxes": "deploy in the zones that are marked on the table",
    }[entry.zones]
    if reserves := entry.reserves:
        whose = f"the {typed(reserves.side)}" if reserves.side else "each side"
        called = all(mission.awaited("reserves arrive", role) for role in mission.takers(reserves.side))
        when = "until they are called" if called else f"until {round} {reserves.from_round}"
        text += f". {capital(whose)} will keep {reserves.share:.0%} of the models in reserve {when}"
        text += f"; each then enters on a {reserves.on}+" if reserves.on > 1 else ""
    return capital(text) + "."


def _force(entry: ForceEntry) -> str:
    clauses = ["field a fixed warband"] if entry.warbands else []
    if budget := entry.budget:
        clauses.append(
            f"have a budget of {budget:g}" if budget > 1 else f"have {budget:.0%} of the usual budget"
        )
    if entry.at:
        clauses.append(f"man {count(len(entry.at), 'fixed post')}")
    if entry.edge:
        clauses.append(f"bring reserves on by the {entry.edge} edge")
    return f"The {typed(entry.side)} {listed(clauses) or 'field any warband'}."


def _nth(number: int) -> str:
    return _ORDINALS[number - 1] if number <= len(_ORDINALS) else f"No. {number}"


def trigger(entry: EventEntry, mission: Mission, round: str = "round") -> str:
    """What an event waits for, as it follows the word "when"."""
    whose, marker, many = (
        f" of the {typed(entry.side)}" if entry.side else "",
        _marker(entry.marker),
        entry.count > 1,
    )
    models = f"{entry.count} models{whose}" if many else f"a model{whose}"
    match entry.when:
        case "round starts":
            return f"{round} {entry.round} starts"
        case "marker used":
            effects = {each.effect for each in mission.actions if each.marker == entry.marker}
            done = _DONE[effects.pop()] if len(effects) == 1 else "used"
            by = f" by the {typed(entry.side)}" if entry.side else ""
            alone = not many and all(each.most == 1 for each in mission.markers_for(entry.marker))
            return (
                f"the {marker} is {done}{by}" if alone else f"the {_nth(entry.count)} {marker} is {done}{by}"
            )
        case "marker approached":
            return f'{models} {"are" if many else "comes"} within {entry.within:g}" of a {marker}'
        case "zone entered":
            zone = f"“{typed(entry.zone)}”" if entry.zone else "the enemy's zone"
            return f"{models} {'are in' if many else 'enters'} {zone}"
        case "model falls":
            return f"{models} {'have fallen' if many else 'falls'}"
        case "leader falls":
            return f"the leader{whose} falls" if whose else "either leader falls"
    who = f"the {typed(entry.side)} have" if entry.side else "either side has"
    return f"{who} {count(entry.count, 'point')}"


def consequence(entry: EventEntry, mission: Mission, round: str = "round") -> str:
    what, marker = typed(entry.what), mission.marker(entry.what)
    beasts = sum(mission.at_first(each) for each in mission.neutrals if each.name == entry.what)
    markers = marker.most if marker else 1
    return {
        "story shows": f"the story says “{typed(shorten(entry.text, _QUOTED, placeholder=' …'))}”",
        "reserves arrive": f"the reserves of the {what} arrive" if entry.what else "the reserves arrive",
        "neutrals arrive": f"neutral {what} ×{beasts} arrive"
        if beasts > 1
        else f"the neutral {what} arrives",
        "marker appears": f"every {what} appears" if markers > 1 else f"the {what} appears",
        "marker goes": f"every {what} is gone" if markers > 1 else f"the {what} is gone",
        "hazard starts": f"the {what} starts"
        + ("" if entry.when == "round starts" else f" with the next {round}"),
    }[entry.then]


def sentence(entry: Entry, mission: Mission, round: str = "round") -> str:
    match entry:
        case DeploymentEntry():
            return _deployment(entry, mission, round)
        case ForceEntry():
            return _force(entry)
        case EventEntry():
            return f"When {trigger(entry, mission, round)}, {consequence(entry, mission, round)}."
        case MarkerEntry():
            return _markers(entry, mission, round)
        case ActionEntry():
            terms = f", on a {entry.on}+" * (entry.on > 1) + f"; it takes {entry.takes} different models" * (
                entry.takes > 1
            )
            action = f'“{typed(entry.name)}” within 1" of the {_marker(entry.marker)}'
            return _only(entry.side, f"use {action} to {_EFFECTS[entry.effect]}{terms}.")
        case ExitEntry():
            edge = {"own": "your own edge", "enemy": "the enemy's edge", "any": "any edge"}.get(entry.edge)
            return _only(entry.side, f"models may Escape by {edge or f'the {entry.edge} edge'}.")
        case HazardEntry():
            edge = "one edge, drawn by lot," if entry.edge in (None, "random") else f"the {entry.edge} edge"
            way = {
                "edge": f"comes in from {edge}",
                "ring": "closes in from every edge",
                "around": f"spreads from the {_marker(entry.marker)}",
            }
            awaited = mission.awaited("hazard starts", entry.name)
            start = "once it has started" if awaited else f"from {round} {entry.from_round}"
            grows = f'by {entry.inches:g}" as each {round} ends, {start}'
            return f"The {typed(entry.name)} {way[entry.shape]} {grows}. It {_HARMS[entry.effect]}."
        case NeutralEntry():
            where = (
                f", by each {typed(entry.marker)}"
                if entry.marker
                else f" ×{len(entry.at)}" * (len(entry.at) > 1)
            )
            prey = (
                f'whoever is within {entry.wakes_within:g}", or anyone once it is attacked'
                if entry.behaviour == "guard"
                else "whoever is nearest"
            )
            more = f" {entry.each_round} more each {round}." * bool(entry.each_round)
            who = f"{typed(entry.name)}{where}: {_STRENGTHS[entry.strength]}"
            return f"{who}. As each {round} ends it goes for {prey}.{more}"
        case ScoreEntry():
            return score_sentence(entry, round)
    return _ending(entry)


def length(mission: Mission, round: str = "round") -> str:
    if not mission.may_end:
        return count(mission.rounds, round) if mission.rounds else "No limit"
    return f"{mission.may_end.from_round} to {mission.rounds or MOST_ROUNDS} {round}s"


def favoured(tie_break: str) -> str:
    """Whom a tie goes to."""
    return f"the side with more {tie_break}" if tie_break in TIE_BREAKS else f"the {typed(tie_break)}"


def result_sentence(mission: Mission, round: str = "round") -> str:
    text = f"After {round} {mission.rounds or MOST_ROUNDS}"
    if may := mission.may_end:
        text += f", or on a {may.on}+ after any from {round} {may.from_round},"
    ties = [f"to {favoured(name)}" for name in mission.tie_breaks]
    if not mission.scores:
        return f"{text} the win goes {', then '.join(ties)}." if ties else f"{text} it is a draw."
    return f"{text} the most points win." + (f" A tie goes {', then '.join(ties)}." if ties else "")


def briefing(mission: Mission, round: str = "round", role: str = "") -> Iterator[str]:
    """The aim first. Entries of one kind share a line. For a role, the enemy's own are set apart."""

    def is_theirs(entry: Entry) -> bool:
        return isinstance(entry, _Sided) and not is_open(entry.side, role)

    def line(*entries: Entry) -> str:
        own = (each for each in entries if not is_theirs(each))
        own = (replace(each, side="") if role and isinstance(each, _Sided) else each for each in own)
        return " ".join(sentence(each, mission, round) for each in own)

    sided: tuple[_Sided, ...] = (*mission.endings, *mission.scores, *mission.actions, *mission.exits)
    theirs = filter(is_theirs, sided)
    their_orders = " ".join(sentence(replace(each, side=""), mission, round) for each in theirs)
    aims = line(*mission.endings, *(each for each in mission.scores if not each.secret))
    secret = [each for each in mission.scores if each.secret]
    notable = (
        each
        for each in mission.markers
        if each.place or each.owner or each.real or each.carried or is_held(mission, each)
    )
    lines = (
        f"{bold(f'You are the {typed(role)}.')} {aims or 'Stop the enemy.'}" if role else aims,
        line(*secret) and f"Each side draws one secret card, and scores only its own. {line(*secret)}",
        line(*notable),
        line(*mission.actions, *mission.exits),
        their_orders and f"The enemy’s orders: “{their_orders}”",
        line(*mission.hazards, *mission.neutrals),
        line(*(each for each in mission.events if each.then != "story shows")),
        line(mission.deployment, *mission.forces),
        result_sentence(mission, round),
    )
    return (each for each in lines if each)


def briefing_for(definition: Definition, options: Mapping[str, str], side: int | None) -> tuple[str, ...]:
    """Of any scenario. It follows the side's role, where that is known before the battle."""
    mission = definition.info.mission
    if mission and side is not None and (role := chosen_role(mission, options, side)):
        return tuple(briefing(mission, definition.combat.round_word, role))
    return definition.info.briefing


def facts_for(definition: Definition, setup: Setup, side: int | None) -> Rows:
    """The menu's facts, made true of the table in hand and of the side's role."""
    own = {"Table": f'{round(setup.table.width, 1):g}" × {round(setup.table.height, 1):g}"'}
    info, rules = definition.info, SkirmishRules(definition, setup)
    if not info.mission and (last := definition.victory.last_round(rules.battle(rules.start()))):
        own["Length"] = count(last, definition.combat.round_word)
    if info.mission and side is not None:
        own["To win"] = aim(info.mission, chosen_role(info.mission, setup.options, side))
    return tuple((label, own.get(label, value)) for label, value in info.facts)


def is_held(mission: Mission, marker: MarkerEntry) -> bool:
    """Whether holding it matters."""
    scored = any(each.per == "marker held" and each.marker in ("", marker.name) for each in mission.scores)
    return bool(scored or marker.travels or "markers held" in mission.tie_breaks)


def aim(mission: Mission, role: str = "") -> str:
    """In a few words, for the menu."""
    ending = next((each for each in mission.endings if is_open(each.side, role)), None)
    if not ending:
        scores = any(is_open(each.side, role) for each in mission.scores)
        return "Most points" if scores else "Stop the enemy" if role else "Nothing scores"
    marker = things(ending.marker, ending.count)
    return {
        "points": f"First to {ending.count}",
        "marker carried off": f"Carry off {marker}",
        "marker destroyed": f"Destroy {marker}",
        "marker arrived": f"Bring {marker} home",
        "marker freed": f"Free {marker}",
        "marker rescued": f"Rescue {marker}",
        "leader out": "Fell their leader",
        "rout": "Rout them",
    }[ending.when]
