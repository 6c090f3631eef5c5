"""Keeps real files of each kind that players store, and their fields: `python -m tests.storage.keep_format`.

It writes only what is missing for the current format. The files of a released format never change.
"""

import json
import os
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import msgspec
from msgspec import inspect

from game.campaign import steward
from game.campaign.sequence import step_of
from game.campaign.state import Campaign
from game.engine.record import HUMAN
from game.free_table import layout as free
from game.free_table.teams import Team, team_of
from game.puzzles.puzzle import Puzzle
from game.scenarios import SCENARIOS
from game.session.campaigner import Campaigner
from game.storage.files import write_file
from game.storage.maps import open_map
from game.storage.saves import layouts, progress, puzzles, teams
from game.storage.saves.campaign_format import ENVELOPE, encode_campaign
from game.storage.saves.migrations import current_format, migrate
from game.storage.saves.save_files import write_save
from game.storage.saves.save_format import Save
from tests.campaign.games import league, play_battle
from tests.puzzles.posed import two_shooters
from tests.storage.games import new_game, play_on

FOLDER = Path(__file__).with_name("formats")
CAMPAIGNS = Path(__file__).with_name("campaign_formats")
LAYOUTS = Path(__file__).with_name("layout_formats")
TEAMS = Path(__file__).with_name("team_formats")
PUZZLES = Path(__file__).with_name("puzzle_formats")
RECORDS = Path(__file__).with_name("record_formats")


def fields(roots=None):
    """A line for each type, choice and default that a file relies on; by default, a save."""
    roots = roots or {"save": Save, **{id: scenario.state_type for id, scenario in SCENARIOS.items()}}
    named = {}
    return sorted({line for id, root in roots.items() for line in _lines(id, inspect.type_info(root), named)})


def _lines(path, kind, named):
    if isinstance(kind, inspect.StructType):
        path += f"<{kind.tag}>" if kind.tag else ""
        if named.setdefault(kind.cls, path) != path:
            yield f"{path} as {named[kind.cls]}"
            return
        for field in kind.fields:
            if field.default is not inspect.NODEFAULT:
                yield f"{path}.{field.encode_name} = {msgspec.json.encode(field.default).decode()}"
            yield from _lines(f"{path}.{field.encode_name}", field.type, named)
    elif isinstance(kind, inspect.UnionType):
        for each in kind.types:
            yield from _lines(path, each, named)
    elif isinstance(kind, inspect.TupleType):
        for number, each in enumerate(kind.item_types):
            yield from _lines(f"{path}[{number}]", each, named)
    elif isinstance(kind, inspect.CollectionType | inspect.DictType):
        yield from _lines(f"{path}[]", getattr(kind, "item_type", None) or kind.value_type, named)
    elif isinstance(kind, inspect.LiteralType | inspect.EnumType):
        values = kind.values if isinstance(kind, inspect.LiteralType) else [each.value for each in kind.cls]
        yield from (f"{path} may be {value!r}" for value in values)
    else:
        yield f"{path}: {type(kind).__name__.removesuffix('Type').lower()}"


def as_stored(path, steps):
    """A kept file as plain JSON, brought up to date without the game's own reader."""
    document = json.loads(path.read_bytes())
    migrate(document, steps)
    return document


def assert_holds(opened, stored):
    """Every stored value is there. A field that is newer than the file may be there too."""
    assert list(_differences(json.loads(msgspec.json.encode(opened)), stored, "")) == []


def _differences(opened, stored, path):
    if isinstance(opened, dict) and isinstance(stored, dict):
        for key, value in stored.items():
            yield from _differences(opened.get(key, ...), value, f"{path}.{key}")
    elif isinstance(opened, list) and isinstance(stored, list) and len(opened) == len(stored):
        for number, pair in enumerate(zip(opened, stored, strict=True)):
            yield from _differences(*pair, f"{path}[{number}]")
    elif opened != stored:
        yield path


def game_to_keep(scenario):
    """In round 3 or so, and in mid-step if the rules ever stop there."""
    session = new_game(scenario, seed=1, players=(HUMAN, "normal"))
    kept = None
    while not session.now.outcome and session.now.picture.clock.round <= 3:
        if session.now.question or not (kept and kept.position.order):
            kept = session.record.copy()
        play_on(session, 1, "normal")
    return kept


def campaigns_to_keep():
    """One saga after its third battle: at the first decision, with contracts on offer, and with one taken."""
    with TemporaryDirectory() as home, patch.dict(os.environ, BASE_CONTACT_HOME=home):
        campaigner = Campaigner.start(league(size=4, length=10))
        for _ in range(3):
            campaigner.take(campaigner.campaign.contracts[0])
            campaigner.settle(play_battle(campaigner))
            after = campaigner.campaign
            while step := step_of(campaigner.campaign):
                campaigner.decide(steward.choose(step))
        offered = campaigner.campaign
        campaigner.take(offered.contracts[0])
        return {"after-a-battle": after, "contracts": offered, "before-a-battle": campaigner.campaign}


def layout_to_keep():
    models = [
        free.FreeModel(
            0,
            (3 + 4 * side, 22),
            30,
            form,
            side,
            free.base_shape(form, *sizes[0]),
            ranges=(8, 16),
            notes="Fly",
            role="Scout",
            stats=(("Save", "4+"),),
            kit=(("Rifle", "4 dice, 3+"),),
            charge=2,
            engagement=1,
            tokens=(free.FreeToken("Poison", "affliction", 2),),
            acted=side == 0,
            dead=side == 1,
        )
        for side, (form, sizes) in enumerate(free.USUAL_BASES.items())
    ]
    things = [*models, free.FreeMarker(at=(9, 9)), free.Template(at=(12, 12), form="cone")]
    tape = (free.TapeStop((3, 22), 1), free.TapeStop((12, 12)), free.TapeStop((9, 8), "terrain"))
    layout = free.Layout(open_map("cinder-field").table, "cinder-field", tapes=(tape,), round=3).added(things)
    layout = msgspec.structs.replace(layout, counters=(free.Counter("Command", (2, -1)),))
    return free.LayoutRecord(layout, "One of everything", (free.LoggedRoll(2, 6, (4, 1), 3, 6, again=(1,)),))


def main():
    folder = FOLDER / str(current_format())
    for scenario in SCENARIOS:
        if not (path := folder / f"{scenario}.json").exists():
            write_save(
                path, game_to_keep(scenario), f"{SCENARIOS[scenario].info.name} in format {folder.name}"
            )
            print("wrote", path.name)
    _keep_fields(folder, fields())
    folder = CAMPAIGNS / str(ENVELOPE.format)
    if not folder.exists():
        for name, campaign in campaigns_to_keep().items():
            write_file(folder / f"{name}.json", encode_campaign(campaign))
            print("wrote", f"{name}.json")
    _keep_fields(folder, fields({"campaign": Campaign}))
    folder = LAYOUTS / str(layouts.ENVELOPE.format)
    if not folder.exists():
        write_file(folder / "everything.json", layouts.encode_layout(layout_to_keep()))
    _keep_fields(folder, fields({"record": free.LayoutRecord}))
    folder = TEAMS / str(teams.ENVELOPE.format)
    if not folder.exists():
        write_file(
            folder / "scouts.json", teams.ENVELOPE.sealed(team_of(layout_to_keep().layout, 0, "Scouts"))
        )
    _keep_fields(folder, fields({"team": Team}))
    folder = PUZZLES / str(puzzles.ENVELOPE.format)
    if not folder.exists():
        write_file(folder / "two-shooters.json", puzzles.ENVELOPE.sealed(two_shooters()))
    _keep_fields(folder, fields({"puzzle": Puzzle}))
    folder = RECORDS / str(progress.ENVELOPE.format)
    if not folder.exists():
        game = progress.Game("ashfall 1", day := date(2027, 1, 2), "Ashfall", "normal", "won", True, day)
        record = progress.Progress([game], {"a": "tried", "b": "solved", "c": "at once"})
        write_file(folder / "record.json", progress.ENVELOPE.sealed(record))
    _keep_fields(folder, fields({"record": progress.Progress}))


def _keep_fields(folder, lines):
    if not (path := folder / "fields.txt").exists():
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        print("wrote", path.name)


if __name__ == "__main__":
    main()
