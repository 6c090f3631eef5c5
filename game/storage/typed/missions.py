"""Mission files: the supplied ones, the user's own, and any other."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.assets import MISSIONS
from game.engine.mission import Mission
from game.engine.text import unique
from game.errors import UserError
from game.scenarios import SCENARIOS
from game.scenarios.mission import checks
from game.scenarios.mission.scenario import SCATTER, mission_definition
from game.storage.files import read_file, write_file
from game.storage.folders import data_folder
from game.storage.maps import find_map, open_map
from game.storage.names import file_stem
from game.storage.typed.mission_format import decode_mission, encode_mission
from game.storage.typed.typed_files import SIZE_LIMIT, folded, matching, nearest, read_toml, refusal, unknown
from game.table.layout.needs import why_not_table


def is_mission(keys: dict[str, Any]) -> bool:
    """Of a TOML file's keys. A slip in the one that says so does not make it another kind of file."""
    return bool(nearest("mission", keys, 0.8) or any(matching(table, keys) for table in checks.TABLES))


def read_mission(path: Path) -> Mission:
    """One that cannot be played gets every reason at once."""
    keys, faults = read_toml(path), list[str]()
    if not is_mission(keys):
        raise refusal(
            path, ['it is not a mission. A mission starts with a line such as mission = "Three Wells".']
        )
    mission = decode_mission(keys, faults)
    if mission:
        faults += checks.faults(mission)
        mission = replace(mission, maps=tuple(_map_named(name, path, faults) for name in mission.maps))
    if faults or not mission:
        raise refusal(path, faults)
    return mission


def _map_named(name: str, beside: Path, faults: list[str]) -> str:
    """A file is looked for from the mission's own folder."""
    if matching(name, [SCATTER]):
        return SCATTER
    if os.path.isfile(path := beside.parent / os.path.expanduser(name.replace("\\", "/"))):
        return str(path.resolve())
    try:
        find_map(name)
    except UserError as error:
        faults.append(str(error))
    return name


def mission_warnings(mission: Mission) -> list[str]:
    """What can never matter in it, and what its maps lack."""
    found, needs = checks.warnings(mission), mission_definition(mission).info.needs
    for name in mission.maps or (SCATTER,):
        table = None if name == SCATTER else open_map(name).table
        if table and (reasons := why_not_table(table, needs)):
            found.append(f"The map {table.name} does not suit it. {' '.join(reasons)}")
        if mission.deployment.zones == "map" and len(table.zones if table else ()) < 2:
            where = f"The map {table.name}" if table else "A scattered table"
            found.append(f"{where} does not have two zones, so the sides deploy along its edges.")
    return found


@cache
def supplied_missions() -> dict[Path, Mission]:
    return {path: read_mission(path) for path in sorted(MISSIONS.glob("*.toml"))}


def user_missions() -> tuple[dict[Path, Mission], list[str]]:
    """With a complaint about each file in the folder that cannot be played."""
    missions, complaints = {}, []
    for path in _user_files():
        try:
            missions[path] = read_mission(path)
        except UserError as error:
            complaints.append(str(error))
    return missions, complaints


def _user_files() -> list[Path]:
    return sorted(path for path in data_folder("missions").glob("[!.]*") if path.suffix.lower() == ".toml")


def find_mission(name: str) -> Path | None:
    """A file; or else a supplied mission or one of the user's, by its file's name or its own."""
    if os.path.isfile(path := os.path.expanduser(name)):
        return Path(path)
    paths = [*sorted(MISSIONS.glob("*.toml")), *_user_files()]
    if by_file := next(
        (each for each in paths if folded(name) in (folded(each.stem), folded(each.name))), None
    ):
        return by_file
    known = supplied_missions() | user_missions()[0]
    return next((each for each in known if folded(name) and folded(known[each].name) == folded(name)), None)


def open_mission(name: str) -> Mission:
    if path := find_mission(name) or (Path(name) if name.lower().endswith(".toml") else None):
        return read_mission(path)
    known = [*SCENARIOS, *(path.stem for path in (*supplied_missions(), *_user_files()))]
    advice = unknown("scenario, mission or file", name, known)
    raise UserError(f"{advice[0].upper()}{advice[1:]} The scenarios and missions are {', '.join(known)}.")


def save_mission(mission: Mission, path: Path | None = None) -> Path:
    """Over that file, or else as a new one in the user's folder. A file with comments is kept as .bak."""
    if path is None:
        taken = (each.stem for each in (*MISSIONS.glob("*.toml"), *_user_files()))
        path = data_folder("missions") / f"{unique(file_stem(mission.name), taken, '{}-{}')}.toml"
    elif path.is_file() and b"#" in (old := read_file(path, SIZE_LIMIT)):
        write_file(path.with_name(f"{path.name}.bak"), old)
    write_file(path, encode_mission(mission))
    return path
