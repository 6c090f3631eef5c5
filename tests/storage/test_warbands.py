import random

import pytest
from msgspec.structs import replace

from game.engine.warband import Warband
from game.errors import UserError
from game.scenarios import SYSTEMS
from game.storage.typed.warband_format import broken_limits
from game.storage.typed.warbands import (
    open_warband,
    read_legal_warband,
    read_warband,
    ready_made,
    user_warbands,
)
from tests.storage.documents import save_warband

CLEAN = """name = "Zoë's Café"
rules = "ashfall"

[[models]]
name = "Renée"
grit = 3

[[models]]
name = "Tace"
grit = 3

[[models]]
name = "Pell"
grit = 2
"""
MODELS = ({"name": "Renée", "grit": 3}, {"name": "Tace", "grit": 3}, {"name": "Pell", "grit": 2})
WARBAND = Warband("Zoë's Café", "ashfall", MODELS)
ASHFALL = SYSTEMS["ashfall"]

AS_TYPED = {
    "clean": CLEAN.encode(),
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r").encode("mac-roman"),
    "windows ansi": CLEAN.encode("cp1252"),
    "utf-16": CLEAN.encode("utf-16"),
    "letter case": CLEAN.replace("grit", "GRIT")
    .replace("ashfall", "AshFall")
    .replace("models", "Models")
    .encode(),
    "stray spaces": CLEAN.replace(' = "', '\t=\u00a0 " ').replace('"\n', ' "  \n').encode(),
    "numbers in quotes": CLEAN.replace("3", '"3"').replace("2", '" 2 "').encode(),
    "decimal point": CLEAN.replace("3", "3.0").encode(),
    "loose accents": CLEAN.replace("é", "e\u0301").encode(),
    "curly quotes": CLEAN.replace('= "', "= “").replace('"\n', "”\n").encode(),
    "no quotes": CLEAN.replace('"', "").encode(),
    "pasted from a chat": f"```toml\n{CLEAN}```".encode(),
    "colons": CLEAN.replace(" =", ":").encode(),
    "singular": CLEAN.replace("models", "model").encode(),
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "band.toml"


@pytest.mark.parametrize("form", AS_TYPED)
def test_a_file_as_people_type_it_gives_the_same_warband(form, file):
    file.write_bytes(AS_TYPED[form])
    assert read_legal_warband(file) == WARBAND


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("grit = 2", "grti = 2", "Model 3, “Pell”: there is no key “grti”. Did you mean “grit”?"),
        ("ashfall", "ashfal", "Did you mean “ashfall”?"),
        ('rules = "ashfall"', "", "does not say which rules"),
        ("grit = 2", "grit = 2.5", "whole number"),
        ("grit = 2", "grit = true", "must be a number"),
        ("grit = 2", "", "“grit” is missing"),
        ("grit = 2", "grit = 2\nGrit = 1", "given twice"),
        ('"Pell"', '"Pell', "line 13"),
        ('"Pell"', '" "', "needs a name"),
        ('"Pell"', f'"{"x" * 201}"', "200 characters at most"),
        ("[[models]]", "[models]", "[[models]] line of its own"),
        ("\n\n", '\ncolour = "gren"\n', "Did you mean “green”?"),
        ("\n\n", "\n#" + "x" * 2**17, "larger than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(old, new, cause, file):
    file.write_text(CLEAN.replace(old, new), encoding="utf-8")
    with pytest.raises(UserError) as refusal:
        read_legal_warband(file)
    assert cause in str(refusal.value) and "band.toml" in str(refusal.value)


def test_an_illegal_warband_gets_all_its_reasons_at_once(file):
    file.write_text('name = "X"\nrules = "ashfall"\n[[models]]\nname = "A"\ngrit = 9\nhat = 1\n')
    with pytest.raises(UserError) as refusal:
        read_legal_warband(file)
    for reason in ("“hat”", "A has Grit 9", "3 to 6 models", "exactly 8"):
        assert reason in str(refusal.value)


@pytest.mark.parametrize("id", SYSTEMS)
def test_ready_made_and_random_warbands_are_legal_and_survive_their_files(id):
    system, rng = SYSTEMS[id], random.Random(4)
    drawn = [system.random_warband(rng.randrange, system.default_rulings) for _ in range(3)]
    for warband in (*ready_made(system).values(), *drawn):
        assert broken_limits(warband, system, {}) == []
        path = save_warband(warband)
        assert read_warband(path) == warband
        path.unlink()


@pytest.mark.parametrize("id", [id for id, system in SYSTEMS.items() if system.model_fields[0].choices])
def test_items_are_found_in_any_case_and_a_misspelt_one_gets_the_nearest(id, file):
    system = SYSTEMS[id]
    warband = open_warband(system, system.default_warband)
    text = save_warband(warband).read_text(encoding="utf-8")
    lines = [
        line if line.startswith("name") else line.upper().replace("-", " ") for line in text.splitlines()
    ]
    file.write_text("\n".join(lines), encoding="utf-8")
    assert read_warband(file) == warband
    item = max(
        (item for value in warband.models[0].values() if isinstance(value, tuple) for item in value), key=len
    )
    file.write_text(text.replace(f'"{item}"', f'"{item}x"'), encoding="utf-8")
    with pytest.raises(UserError, match=f"Did you mean “{item}”"):
        read_warband(file)


@pytest.mark.parametrize(
    "name", ['"quoted" \\ [b]', "../up", "a,\n]".replace("\n", " "), "桌", "x" * 200, "007"]
)
def test_an_odd_name_survives_and_stays_in_the_folder(name, home):
    warband = replace(WARBAND, name=name, colour="#123abc", models=({"name": name, "grit": 3}, *MODELS[1:]))
    assert save_warband(warband).parent == home / "warbands"
    assert list(user_warbands(ASHFALL)[0].values()) == [warband]


def test_a_bad_file_in_the_folder_is_named_and_hides_no_other(home):
    save_warband(WARBAND).with_name("bad.toml").write_text("?")
    found, (complaint,) = user_warbands(ASHFALL)
    assert list(found.values()) == [WARBAND] and "bad.toml" in complaint


def test_a_warband_is_opened_by_file_name_or_spread():
    assert open_warband(ASHFALL, str(save_warband(WARBAND))) == WARBAND
    assert open_warband(ASHFALL, "zoe's cafe") == WARBAND
    assert open_warband(ASHFALL, "2-3-3") == ready_made(ASHFALL)["3-3-2"]
    assert broken_limits(open_warband(ASHFALL, "4-4"), ASHFALL, {})
    with pytest.raises(UserError, match="no warband “nobody”"):
        open_warband(ASHFALL, "nobody")
