"""Warband files: the ready-made ones, the user's own, and any other."""

import os
import re
from pathlib import Path
from typing import Any

from game.assets import rules_folder
from game.engine.text import unique
from game.engine.warband import Entries, RuleSystem, Rulings, Warband
from game.errors import UserError
from game.scenarios import SYSTEMS
from game.storage.files import write_file
from game.storage.folders import data_folder
from game.storage.names import file_stem
from game.storage.typed.typed_files import folded, matching, nearest, read_toml, refusal, unknown
from game.storage.typed.warband_format import broken_limits, decode_warband, encode_warband


def read_warband(path: Path, rulings: Rulings | None = None) -> Warband:
    """It may still break a limit, since house rules move them. One that cannot be read gets every reason."""
    table = read_toml(path)
    return _decoded(path, table, _system_of(path, table), rulings or {})


def read_legal_warband(path: Path) -> Warband:
    warband = read_warband(path)
    if faults := broken_limits(warband, SYSTEMS[warband.rules], {}):
        raise refusal(path, faults)
    return warband


def _decoded(path: Path, table: dict[str, Any], system: RuleSystem, rulings: Rulings) -> Warband:
    faults: list[str] = []
    warband = decode_warband(table, system, faults)
    if faults:
        raise refusal(path, faults + broken_limits(warband, system, rulings))
    return warband


def _system_of(path: Path, table: dict[str, Any]) -> RuleSystem:
    key = matching("rules", table) or nearest("rules", table, 0.7)
    if key is None:
        lines = " or ".join(f'rules = "{id}"' for id in SYSTEMS)
        raise refusal(path, [f"it does not say which rules it is for. Put {lines} at the top."])
    id = matching(str(table[key]), SYSTEMS)
    if id is None:
        raise refusal(path, [unknown("rule system", str(table[key]), SYSTEMS)])
    return SYSTEMS[id]


def ready_made(system: RuleSystem) -> dict[str, Warband]:
    paths = sorted(rules_folder(system.id).glob("warbands/*.toml"))
    return {path.stem: _decoded(path, read_toml(path), system, {}) for path in paths}


def user_warbands(system: RuleSystem) -> tuple[dict[str, Warband], list[str]]:
    """By file name, and a complaint about each file in the folder that cannot be read."""
    found, complaints = own_files(system)
    return {path.stem: warband for path, warband in found.items()}, complaints


def own_files(system: RuleSystem) -> tuple[dict[Path, Warband], list[str]]:
    warbands, complaints = {}, []
    for path in _user_files():
        try:
            warband = read_warband(path)
        except UserError as error:
            complaints.append(str(error))
        else:
            if warband.rules == system.id:
                warbands[path] = warband
    return warbands, complaints


def _user_files() -> list[Path]:
    try:
        return sorted(path for path in data_folder("warbands").iterdir() if path.suffix.lower() == ".toml")
    except OSError:
        return []


def namesake(warband: Warband, but: Path | None = None) -> Path | None:
    """The user's file that has the same name and rules."""
    own = own_files(SYSTEMS[warband.rules])[0]
    return next((p for p in own if p != but and own[p].name.casefold() == warband.name.casefold()), None)


def save_warband(warband: Warband, path: Path | None = None) -> Path:
    """Over that file, or else as a new one in the user's folder."""
    if path is None:
        stem = unique(file_stem(warband.name), (path.stem for path in _user_files()), "{}-{}")
        path = data_folder("warbands") / f"{stem}.toml"
    write_file(path, encode_warband(warband))
    return path


def open_warband(system: RuleSystem, name: str, rulings: Rulings | None = None) -> Warband:
    """A file, or the name of a ready-made one or of the user's own, or a spread such as 3-3-2."""
    supplied = ready_made(system)
    if name in supplied:
        return supplied[name]
    path = Path(os.path.expanduser(name))
    if os.path.isfile(path) or path.suffix.lower() == ".toml" or len(path.parts) > 1:
        return read_warband(path, rulings)
    if numbers := _spread(system, name):
        return supplied.get("-".join(map(str, numbers))) or _of_spread(system, name, numbers)
    known = user_warbands(system)[0] | supplied
    for stem, warband in known.items():
        if folded(name) and folded(name) in (folded(stem), folded(warband.name)):
            return warband
    raise UserError(f"For {system.name} {unknown('warband', name, known)}")


def _spread(system: RuleSystem, name: str) -> list[int]:
    """Where a model is just one number, a warband can be named by its numbers."""
    if [field.kind for field in system.model_fields] != ["number"]:
        return []
    spread = re.fullmatch(r"\s*[0-9]{1,2}(\s*[-–/ ]\s*[0-9]{1,2}){1,19}\s*", name)
    return sorted(map(int, re.findall(r"\d+", name)), reverse=True) if spread else []


def _of_spread(system: RuleSystem, name: str, numbers: list[int]) -> Warband:
    key = system.model_fields[0].key
    models: list[Entries] = [{"name": f"Model {n}", key: number} for n, number in enumerate(numbers, 1)]
    return Warband(name.strip(), system.id, tuple(models))
