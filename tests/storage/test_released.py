"""What version 0.1.0 wrote, read and printed. The files in released/ never change."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.cli import main
from game.scenarios import SYSTEMS
from game.storage.settings import Settings, load_settings, save_settings, settings_path
from game.storage.typed.house_rules import all_house_rules
from game.storage.typed.warbands import read_legal_warband
from tests.storage.keep_format import assert_holds

RELEASED = Path(__file__).with_name("released")
KEYS = json.loads((RELEASED / "json-keys.json").read_bytes())


def stored(name):
    return tomllib.loads((RELEASED / name).read_text(encoding="utf-8"))


def test_settings_open_whole():
    shutil.copy(RELEASED / "settings.toml", settings_path())
    settings, complaint = load_settings()
    assert complaint == ""
    assert_holds(settings, {key: value for key, value in stored("settings.toml").items() if key != "format"})


def test_two_windows_keep_each_others_settings():
    before = Settings()
    save_settings(replace(before, muted=True), since=before)
    save_settings(replace(before, volume=0.1), since=before)
    assert load_settings()[0] == replace(before, muted=True, volume=0.1)


@pytest.mark.parametrize("rules", SYSTEMS)
def test_a_warband_opens_whole(rules):
    band = read_legal_warband(RELEASED / f"{rules}-warband.toml")
    opened = {"name": band.name, "rules": band.rules, "colour": band.colour, "models": band.models}
    assert_holds(opened | band.traits, stored(f"{rules}-warband.toml"))


def test_every_house_rule_opens():
    assert_holds(all_house_rules(RELEASED / "house-rules.toml"), stored("house-rules.toml"))


def keys_in(value, path=""):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield path + key
            yield from keys_in(inner, f"{path}{key}.")
    elif isinstance(value, list):
        for inner in value:
            yield from keys_in(inner, path)


@pytest.mark.parametrize("command", KEYS)
def test_every_json_key_is_still_printed(command, capsys, monkeypatch):
    monkeypatch.chdir(RELEASED.parents[2])
    main([*command.split(), "--json"])
    assert set(KEYS[command]) - set(keys_in(json.loads(capsys.readouterr().out))) == set()
