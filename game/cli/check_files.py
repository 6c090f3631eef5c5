"""What `check` says about a file that is not a map: as JSON, and as lines of text."""

from pathlib import Path
from typing import Any

from game.campaign.roster import SYSTEM
from game.campaign.standings import progress, standing, verdict
from game.campaign.state import seat_of
from game.engine.sides import SEATS, SIDE_NAMES
from game.engine.text import count, listed, plain
from game.engine.warband import Entries
from game.missions.scenario import mission_definition
from game.rules.registry import system_of
from game.scenarios import SYSTEMS, definition_for
from game.session.setups import mission_findings
from game.storage.names import matching
from game.storage.saves.campaigns import load_campaign
from game.storage.saves.save_files import caption, load_playable
from game.storage.typed.games import game_warnings, is_game, read_game
from game.storage.typed.house_rules import all_house_rules, changes, house_rules_by_system
from game.storage.typed.missions import is_mission, read_mission
from game.storage.typed.toml_reading import read_toml
from game.storage.typed.typed_files import nearest, refusal
from game.storage.typed.warbands import read_legal_warband, system_for

Description = tuple[dict[str, Any], list[str]]


def describe_save(path: Path) -> Description:
    save = load_playable(path)
    record = save.record
    setup, picture, outcome = record.setup, save.picture, record.outcome
    changed = changes(definition_for(setup).info.system, setup.rulings)
    facts = {
        "kind": "save",
        "name": save.name,
        "saved": save.saved.isoformat(),
        "scenario": setup.scenario,
        "map": setup.table.name,
        "round": picture.clock.round,
        "players": record.players,
        "warbands": [warband.name for warband in setup.warbands],
        "score": [plain(score.points) for score in picture.scores],
        "finished": outcome is not None,
        "winner": outcome.winner if outcome else None,
        "house_rules": changed,
    }
    sides = [
        f"{SIDE_NAMES[side]} ({record.players[side]}): {setup.warbands[side].name}, "
        f"score {plain(picture.scores[side].points)}"
        for side in SEATS
    ]
    title = f"{save.name or path.name}: a save of {caption(setup, picture, outcome)}"
    return facts, [title, f"Saved {save.saved:%Y-%m-%d %H:%M %Z}", *sides, *changed]


def describe_campaign(path: Path) -> Description:
    campaign = load_campaign(path)
    ended, retinues = verdict(campaign), campaign.retinues
    standings = [standing(campaign, side) for side in range(len(retinues))]
    changed = changes(SYSTEM, campaign.rulings)
    facts = {
        "kind": "campaign",
        "name": campaign.name,
        "battles": len(campaign.battles),
        "length": campaign.length,
        "players": [retinue.player for retinue in retinues],
        "warbands": [retinue.name for retinue in retinues],
        "pace": campaign.pace,
        "season": campaign.season,
        "renown": [each.renown for each in standings],
        "wins": [each.wins for each in standings],
        "relics_gained": [each.relics for each in standings],
        "finished": ended is not None,
        "winner": ended.winner if ended else None,
        "house_rules": changed,
    }
    sides = [
        f"{SIDE_NAMES[seat_of(side)]} ({retinue.player}): {retinue.name}, "
        f"{count(len(retinue.roster), 'fighter')}, "
        f"{count(standings[side].wins, 'win')}, {count(standings[side].relics, 'Relic')} gained"
        for side, retinue in enumerate(retinues)
    ]
    return facts, [f"{campaign.name}: a campaign, {plain(progress(campaign))}", *sides, *changed]


def describe_toml(path: Path) -> Description:
    keys = read_toml(path)
    if is_game(keys):
        return _describe_game(path)
    if is_mission(keys):
        return _describe_mission(path)
    is_warband = matching("name", keys) or nearest("models", keys, 0.8)
    return _describe_warband(path) if is_warband else _describe_house_rules(path)


def _describe_game(path: Path) -> Description:
    file = read_game(path)
    warnings, system = game_warnings(file), system_of(file)
    names = {key: [each.name for each in getattr(file, key)] for key in ("actions", "profiles", "weapons")}
    names["warbands"] = [each.name for each in system.own_warbands().values()]
    return {"kind": "game", "name": file.name, "summary": file.summary, **names, "warnings": warnings}, [
        f"{file.name}: a game of {count(len(file.profiles), 'profile')}. {file.summary}".strip(),
        *(f"  {key.capitalize()}: {', '.join(each)}" for key, each in names.items() if each),
        *(f"Warning: {each}" for each in warnings),
    ]


def _describe_mission(path: Path) -> Description:
    mission = read_mission(path)
    refusals, warnings, objectives = mission_findings(mission)
    if refusals:
        raise refusal(path, list(refusals))
    briefing = [plain(line) for line in mission_definition(mission).info.briefing]
    facts = {
        "kind": "mission",
        "name": mission.name,
        "rules": mission.rules,
        "summary": mission.summary,
        "briefing": briefing,
        "objectives": [each._asdict() for each in objectives],
        "warnings": warnings,
    }
    title = f"{mission.name}: a mission for {listed([SYSTEMS[id].name for id in mission.rules], 'or')}"
    times = ["With no enemy in the way:", *(f"  {each}" for each in objectives)] if objectives else []
    return facts, [
        title,
        *(f"  {line}" for line in briefing),
        *times,
        *(f"Warning: {each}" for each in warnings),
    ]


def _describe_warband(path: Path) -> Description:
    warband = read_legal_warband(path)
    system = system_for(path)
    budget = system.budget(warband, system.default_rulings)
    warnings = [plain(warning) for warning in warband.warnings()]
    facts = {
        "kind": "warband",
        "name": warband.name,
        "rules": warband.rules,
        "colour": warband.colour,
        "traits": warband.traits,
        "cost": budget.spent,
        "models": warband.models,
        "warnings": warnings,
    }
    title = (
        f"{warband.name}: a legal {system.name} warband of {count(len(warband.models), 'model')}, "
        f"{budget.spent} of {budget.limit} {budget.unit}"
    )
    models = [f"  {model['name']}: {_in_words(model)}" for model in warband.models]
    traits = filter(None, [_in_words(warband.traits)])
    return facts, [title, *traits, *models, *(f"Warning: {warning}" for warning in warnings)]


def _in_words(entries: Entries) -> str:
    return "; ".join(
        f"{key} {', '.join(value) if isinstance(value, tuple) else value}"
        for key, value in entries.items()
        if key != "name" and value not in ((), "")
    )


def _describe_house_rules(path: Path) -> Description:
    found = house_rules_by_system(path)
    lines = []
    for system, rulings in found.items():
        changed = changes(system, rulings) or ["Nothing differs from the usual rules."]
        lines += [f"House rules for {system.name}", *(f"  {line}" for line in changed)]
    return {"kind": "house rules", "rulings": all_house_rules(path)}, lines
