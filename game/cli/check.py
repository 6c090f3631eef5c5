"""`check FILE`: what the game makes of a file."""

import argparse
import json
from pathlib import Path
from typing import Any

import msgspec
from shapely import Polygon

from game.cli.check_files import Description, describe_campaign, describe_save, describe_toml
from game.cli.square import add_square_option
from game.cli.terminal import say
from game.engine.text import count, plain
from game.errors import UserError, warnings_to
from game.scenarios import SCENARIOS
from game.session.judging import judge, playable_on
from game.session.puzzle_book import shown
from game.storage.bundles.bundle import contents, read_bundle
from game.storage.kinds import FileKind, kind_of
from game.storage.maps import find_map
from game.storage.names import tidy_name
from game.storage.pictures import open_picture
from game.storage.saves.layouts import LAYOUTS
from game.storage.saves.puzzles import PUZZLES
from game.storage.saves.teams import TEAMS
from game.storage.typed.games import find_game
from game.storage.typed.missions import find_mission, supplied_missions
from game.table.outlines import footprint
from game.table.terrain import DeploymentZone, Piece
from game.tiled import Map, load_map
from game.tiled.choices import Choices
from game.tiled.load import is_vtt


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Says what a file holds, or why it is refused. For a map, also which scenarios it suits."
    )
    parser.add_argument("file", metavar="FILE", help="a file, or the name of a map, a mission or a rule file")
    add_square_option(parser)
    parser.add_argument("--missions", action="store_true", help="for a map, try each supplied mission on it")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> None:
    heard: dict[str, None] = {}
    with warnings_to(heard.setdefault):
        facts, lines = _describe(args.file, Choices(args.square), args.missions)
    if heard:
        facts["warnings"] = [*facts.get("warnings", ()), *heard]
    if args.json:
        print(json.dumps(msgspec.to_builtins(facts), indent=2))
    else:
        say(*lines, *(f"Warning: {warning}" for warning in heard))


def _describe(name: str, choices: Choices, with_missions: bool) -> Description:
    path = Path(name)
    if path.suffix.lower() in (".toml", ".txt"):
        return describe_toml(path)
    describers = {
        FileKind.SAVE: describe_save,
        FileKind.CAMPAIGN: describe_campaign,
        FileKind.LAYOUT: _describe_layout,
        FileKind.TEAM: _describe_team,
        FileKind.PUZZLE: _describe_puzzle,
        FileKind.BUNDLE: _describe_bundle,
    }
    if (kind := kind_of(path)) is FileKind.PICTURE:
        open_picture(path)  # One that cannot be read is refused with its cause.
        raise UserError(f"{path.name} is a picture. To make a table of it, drop it on the game's window.")
    if kind in describers:
        return describers[kind](path)
    try:
        found = find_map(name)
    except UserError:
        if typed := find_mission(name) or find_game(name):
            return describe_toml(typed)
        raise
    facts, lines = _describe_map(loaded := load_map(found, choices))
    if with_missions:
        names = [path.stem for path, each in supplied_missions().items() if playable_on(loaded.table, each)]
        facts["missions"] = names
        lines.append(f"Missions that can be played on it: {', '.join(names) or 'none'}.")
    elif not facts["suits"]:
        lines.append("A mission may still be played on it: --missions says which.")
    return facts, lines


def _describe_bundle(path: Path) -> Description:
    items = read_bundle(path)
    facts = {
        "kind": "bundle",
        "name": items[-1].name,
        "contents": [{"kind": item.kind.noun, "name": item.name} for item in reversed(items)],
    }
    return facts, [f"{tidy_name(path.name)}: a bundle", *(f"  {line}" for line in contents(items))]


def _describe_layout(path: Path) -> Description:
    record = LAYOUTS.read(path)
    table, models = record.layout.table, len(record.layout.models)
    facts = {
        "kind": "layout",
        "name": record.name,
        "width": table.width,
        "height": table.height,
        "models": models,
    }
    size = f'{table.width:g}" × {table.height:g}"'
    return facts, [f"{tidy_name(record.name) or 'A layout'}: {count(models, 'model')} on a {size} free table"]


def _describe_team(path: Path) -> Description:
    team = TEAMS.read(path)
    facts = {"kind": "team", "name": team.name, "models": len(team.models)}
    return facts, [f"{team.name}: a team of {count(len(team.models), 'model')} for the free table"]


def _describe_puzzle(path: Path) -> Description:
    puzzle = PUZZLES.read(path)
    aim = plain(shown(puzzle).aim)
    return {"kind": "puzzle", "name": puzzle.name, "aim": aim}, [f"{puzzle.name}: a puzzle. {aim}"]


def _describe_map(loaded: Map) -> Description:
    table = loaded.table
    refusals = {id: judge(scenario.info, table).refusals for id, scenario in SCENARIOS.items()}
    pieces = [_facts(piece) for piece in table.pieces]
    facts = {
        "kind": "map",
        "name": table.name,
        "width": table.width,
        "height": table.height,
        "inches_per_square": loaded.inches_per_square,
        "terrain": pieces,
        "relics": table.relics,
        "zones": [{"name": zone.name, "outline": zone.outline} for zone in table.zones],
        "warnings": loaded.warnings,
        "suits": [id for id, reasons in refusals.items() if not reasons],
        "refused": {id: reasons for id, reasons in refusals.items() if reasons},
    }
    return facts, [
        f'{table.name}: a {table.width:g}" × {table.height:g}" table with {count(len(pieces), "piece")}',
        *([f'A square is {loaded.inches_per_square:g}".'] if is_vtt(loaded.path) else []),
        *map(_row, pieces),
        *(f"  {'':>4}  {'relic':<10}  {_place((x, y))}" for x, y in table.relics),
        *map(_zone_row, table.zones),
        *(f"Warning: {warning}" for warning in loaded.warnings),
        *(
            f"Does not suit {id}. {' '.join(reasons)}" if reasons else f"Suits {id}."
            for id, reasons in refusals.items()
        ),
    ]


def _facts(piece: Piece) -> dict[str, Any]:
    shape = footprint(piece)
    return {
        "id": piece.id,
        "kind": piece.kind.value,
        "name": piece.name,
        "height": piece.height,
        "area": round(shape.area, 3),
        "centroid": [round(shape.centroid.x, 3), round(shape.centroid.y, 3)],
    }


def _row(piece: dict[str, Any]) -> str:
    way = "deep" if piece["kind"] == "trench" else "high"
    height = f'{piece["height"]:g}" {way}' if piece["height"] else ""
    return (
        f"  {piece['id']:>4}  {piece['kind']:<10}  {_place(piece['centroid'])}  "
        f"{piece['area']:6.1f} sq in  {height:<10}  {tidy_name(piece['name'])}"
    ).rstrip()


def _zone_row(zone: DeploymentZone) -> str:
    shape = Polygon(zone.outline)
    place = _place((shape.centroid.x, shape.centroid.y))
    return f"{'':8}{'zone':<10}  {place}  {shape.area:6.1f} sq in{'':14}{tidy_name(zone.name)}".rstrip()


def _place(at: tuple[float, float]) -> str:
    return f"at ({at[0]:4.1f}, {at[1]:4.1f})"
