"""The player's settings, kept in settings.toml."""

import tomllib
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
import tomli_w
from msgspec.structs import asdict, replace

from game.errors import UserError
from game.storage.files import read_file, write_file
from game.storage.folders import data_folder

FORMAT = 1
SIZE_LIMIT = 2**20
SMALLEST_UI, LARGEST_UI = 0.8, 1.25


class Shortcut(NamedTuple):
    label: str
    key: str


SHORTCUTS = {
    "end": Shortcut("End activation", "space"),
    "undo": Shortcut("Undo", "ctrl+z"),
    "next_model": Shortcut("Next model", "tab"),
    "ruler": Shortcut("Ruler", "r"),
    "sight": Shortcut("Sight lines", "l"),
    "rings": Shortcut("Range rings", "c"),
    "threat": Shortcut("Threat", "t"),
    "save": Shortcut("Save", "ctrl+s"),
    "help": Shortcut("Help", "h"),
    "rules": Shortcut("Rules", "f1"),
    "mute": Shortcut("Mute", "ctrl+m"),
    "full_screen": Shortcut("Full screen", "f11"),
}
"""What can be rebound. The names are stored in settings files."""


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    ui_scale: Annotated[float, msgspec.Meta(ge=SMALLEST_UI, le=LARGEST_UI)] = 1.0
    full_screen: bool = False
    units: Literal["inches", "centimetres"] = "inches"
    palette: Literal["standard", "colour-blind"] = "standard"
    pointer: Literal["wheel", "trackpad"] = "wheel"
    animation_speed: Annotated[float, msgspec.Meta(ge=0, le=4)] = 1.0  # 0 is no animation at all
    computer_pace: Literal["normal", "fast", "instant"] = "normal"
    camera_follows: bool = True
    folded_panels: tuple[str, ...] = ()
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.7
    muted: bool = False
    first_launch: bool = True
    tips_seen: tuple[str, ...] = ()
    keys: dict[str, str] = {}

    def key(self, name: str) -> str:
        """The key of one of the SHORTCUTS. Any other name is taken to be a key already."""
        return self.keys.get(name, SHORTCUTS[name].key) if name in SHORTCUTS else name

    def rebound(self, name: str, key: str) -> dict[str, str]:
        """`keys` with a shortcut moved. One that had the key gets the old key in exchange."""
        keys = {other: self.key(name if self.key(other) == key else other) for other in SHORTCUTS}
        keys[name] = key
        return {other: bound for other, bound in keys.items() if bound != SHORTCUTS[other].key}


def settings_path() -> Path:
    return data_folder() / "settings.toml"


def load_settings() -> tuple[Settings, str]:
    """The settings, and a sentence for the player if the file could not be used."""
    path = settings_path()
    try:
        return (_parse(read_file(path, SIZE_LIMIT)) if path.exists() else Settings()), ""
    except (UserError, ValueError, OSError, RecursionError, msgspec.ValidationError) as error:
        cause = str(error).replace("`", "").replace("$.", "").rstrip(".")
        return Settings(first_launch=False), f"{path} cannot be used: {cause}. The defaults are in force."


def save_settings(settings: Settings, since: Settings | None = None) -> None:
    """With `since`, only what differs from that is written, so that another window's changes stay."""
    if since and settings_path().exists():
        changed = {key: value for key, value in asdict(settings).items() if value != getattr(since, key)}
        settings = replace(load_settings()[0], **changed)
    write_file(settings_path(), tomli_w.dumps({"format": FORMAT, **msgspec.to_builtins(settings)}).encode())


def _parse(data: bytes) -> Settings:
    fields = tomllib.loads(data.decode("utf-8-sig"))
    version = fields.pop("format", FORMAT)
    if version != FORMAT:
        raise UserError(f"it is in format {version}, and this version reads format {FORMAT}")
    settings = msgspec.convert(_tidy(fields), Settings, strict=False)
    if unknown := settings.keys.keys() - SHORTCUTS.keys():
        raise UserError(f"there is no shortcut called {min(unknown)!r}")
    return settings


def _tidy(value: object) -> object:
    """Letter case and stray spaces mean nothing."""
    if isinstance(value, dict):
        return {_tidy(name): _tidy(inner) for name, inner in value.items()}
    return value.strip().lower() if isinstance(value, str) else value
