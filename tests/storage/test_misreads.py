"""Typed files that were once misread, or took too long to refuse."""

import json
import tomllib

import pytest

from game.cli import main
from game.errors import UserError
from game.storage.maps import find_map
from game.storage.names import matching
from game.storage.typed.missions import find_mission, read_mission
from game.storage.typed.warbands import read_warband
from game.table.terrain import Table
from game.ui.screens.menu import MenuScreen
from tests.storage.documents import FAULTS, save_map
from tests.ui.driver import Driver

KIN = (FAULTS / "cp1251.toml").read_text(encoding="cp1251")
SUITS = (FAULTS / "secret-suits.toml").read_text(encoding="utf-8")


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "typed.toml").write_bytes(text.encode(encoding))
        return tmp_path / "typed.toml"

    return write


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Пепельный род", "cp1251"),
        ("Synowie popiołów i śniegu", "cp1250"),
        ("灰の一族", "shift_jis"),
        ("灰烬氏族的老战士们", "gbk"),
    ],
)
def test_an_old_encoding_is_read_and_named(name, encoding, file, capsys):
    assert main(["check", str(file(KIN.replace("Пепельный род", name), encoding)), "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    (warning,) = facts["warnings"]
    taken = warning.split("read as ")[1].split(". ")[0]
    assert facts["name"] == name == name.encode(encoding).decode(taken)


def test_the_encoding_is_named_by_sim_and_in_the_window_but_unicode_is_not(file, capsys):
    main(["sim", "ashfall", "--games", "1", "--players", "random", "--warbands", str(FAULTS / "cp1251.toml")])
    assert capsys.readouterr().err.count("read as Windows-1251") == 1
    d = Driver(MenuScreen)
    d.drop(file(KIN, "utf-16"))
    assert "Пепельный род" in d.text() and not d.toasts()
    d.drop(FAULTS / "cp1251.toml")
    assert "read as Windows-1251" in d.toasts()


@pytest.mark.parametrize("name", ["a +AGE- b +AOk-", "~{abcd~} x"])
def test_plain_ascii_is_never_taken_for_another_encoding(name, file):
    assert read_warband(file(KIN.replace("Пепельный род", name))).name == name


@pytest.mark.parametrize(
    "cards", [("♠", "♥"), ("घर", "घोर"), ("か", "が"), ("мой", "мои"), ("?", "!"), ("Má", "Ma")]
)
def test_two_cards_stay_two(cards, file):
    mission = read_mission(file(SUITS.replace("♠", cards[0]).replace("♥", cards[1])))
    assert tuple(score.secret for score in mission.scores) == cards


@pytest.mark.parametrize("names", [("♠", "♥"), ("घर", "घोर"), ("か", "が"), ("мой", "мои"), ("?", "!")])
def test_a_name_is_not_taken_for_another(names, home):
    (home / "missions").mkdir()
    (home / "missions" / "a.toml").write_text(SUITS.replace("Suits", names[0]), encoding="utf-8")
    assert matching(names[1], names[:1]) is None
    assert find_mission(names[0]) and not find_mission(names[1])


def test_a_reference_that_could_mean_either_of_two_is_not_guessed():
    assert matching("well", ["Wéll", "Well"]) == "Well" and matching("a b", ["A-B", "A_B"]) is None


def test_a_table_s_file_keeps_its_script_and_avoids_the_names_that_windows_reserves():
    paths = [save_map(Table(24, 24), name) for name in ("घर", "घोर", "con")]
    assert [path.stem for path in paths] == ["घर", "घोर", "con-2"] and find_map("घोर") == paths[1]


def test_terminal_escapes_stay_text(capsys, tmp_path):
    assert main(["check", str(FAULTS / "escape-title.tmj")]) == 0
    assert main(["check", str(tmp_path / "gone\x1b[2J.toml")]) == 2
    out, err = capsys.readouterr()
    assert "Yard" in out and "[31m RED" in out and r"gone\x1b[2J" in err
    assert not {"\x1b", "\x07"} & set(out + err)


def test_a_long_file_with_a_slip_on_every_line_is_parsed_whole_only_twice(file, monkeypatch):
    models = "".join(f"[[models]]\nName : “M{n}”\ngrit:\u00a01\npicture: a b\n" for n in range(100))
    lengths, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: lengths.append(len(text)) or loads(text))
    assert len(read_warband(file(f"name = Many\nrules = ashfall\n{models}")).models) == 100
    assert sum(length > 100 for length in lengths) == 2


def test_a_text_of_several_lines_is_left_alone_while_the_rest_is_mended(file):
    mission = read_mission(file('summary = """\nnote: “hold”\n"""\n' + SUITS.replace('"ashfall"', "ashfall")))
    assert mission.summary == "note: “hold”"


@pytest.mark.parametrize("line", ["rounds{}= 2 x", "a{}b", "summary = a{}b = ", 'table = "3{}y"', "x = [{}“"])
def test_a_line_of_very_many_spaces_is_answered(line, file):
    with pytest.raises(UserError, match=r"typed\.toml"):
        read_mission(file(line.format(" " * 120_000) + "\nrules = 7\n"))


def test_a_key_of_very_many_parts_is_refused(file):
    with pytest.raises(UserError, match="more than 50 parts"):
        read_mission(file("a." * 60_000 + "a = 1"))
