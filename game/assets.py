"""Where the supplied files are, in a checkout or an installed wheel."""

from functools import cache
from importlib import metadata
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

MAPS = _ROOT / "maps"
MISSIONS = _PACKAGE / "missions" / "supplied"
GAMES = _PACKAGE / "rules" / "written" / "supplied"
SUPPLIED_PUZZLES = _PACKAGE / "puzzles" / "supplied.json"
SPRITES = _ROOT / "sprites"
MANUAL = _ROOT / "docs"
RULE_PAGES = MANUAL / "rules"
FONTS = _PACKAGE / "ui" / "lettering" / "noto"
LICENCES = _PACKAGE.parent / "manual" / "licences"
"""Only a self-contained build has this folder."""


def rules_folder(system: str) -> Path:
    """Holds a rule system's numbers and, under warbands/, its ready-made lists."""
    return _PACKAGE / "rules" / system


@cache
def sprite_names(folder: str) -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (SPRITES / folder).glob("*.svg")))


def marker_looks() -> list[str]:
    return list(sprite_names("markers"))


def supplied_map_names() -> list[str]:
    return sorted(path.stem for path in MAPS.glob("*.tmx"))


def version_of(package: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return "(not installed)"
