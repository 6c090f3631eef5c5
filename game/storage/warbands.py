"""Warband files."""

import tomllib
from pathlib import Path

from game.assets import rules_folder
from game.engine.warband import RuleSystem, Warband
from game.errors import UserError


def read_warband(path: Path) -> Warband:
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    models = tuple(
        {k: tuple(v) if isinstance(v, list) else v for k, v in m.items()} for m in data.pop("models")
    )
    name, rules, colour = data.pop("name"), data.pop("rules"), data.pop("colour", "")
    return Warband(name, rules, models, data, colour)


def ready_made(system: RuleSystem) -> dict[str, Warband]:
    return {path.stem: read_warband(path) for path in sorted(rules_folder(system.id).glob("warbands/*.toml"))}


def open_warband(system: RuleSystem, name: str) -> Warband:
    """A ready-made one's name, or a file."""
    if warband := ready_made(system).get(name):
        return warband
    if not Path(name).is_file():
        raise UserError(f"There is no warband {name!r}.")
    return read_warband(Path(name))
