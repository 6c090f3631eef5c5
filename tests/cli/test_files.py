"""The commands that take a save, a warband or house rules."""

import json

import pytest

from game.cli import main
from game.storage.saves.save_files import load_save, save_as
from tests.storage.games import midgame
from tests.storage.test_warbands import CLEAN


def checked(path, capsys):
    assert main(["check", str(path), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_check_says_what_a_save_holds(capsys):
    path = save_as(midgame(), "Tuesday")
    facts = checked(path, capsys)
    assert (facts["name"], facts["scenario"], facts["finished"]) == ("Tuesday", "ashfall", False)
    assert facts["round"] == midgame().picture_after().clock.round
    assert main(["check", str(path)]) == 0
    assert "Tuesday: a save of Ashfall, round" in capsys.readouterr().out


def test_check_says_what_a_warband_and_house_rules_hold(tmp_path, capsys):
    (file := tmp_path / "file.toml").write_text(CLEAN, encoding="utf-8")
    facts = checked(file, capsys)
    assert (facts["name"], facts["rules"]) == ("Zoë's Café", "ashfall")
    assert [model["name"] for model in facts["models"]] == ["Renée", "Tace", "Pell"]
    file.write_text("burial_round = 4")
    assert checked(file, capsys)["rulings"] == {"ashfall": {"burial_round": 4}}


@pytest.mark.parametrize("command", [["check"], ["replay"], ["play", "--load"]])
def test_a_cut_save_gives_one_line_and_status_2(command, capsys):
    path = save_as(midgame(), "Cut")
    path.write_bytes(path.read_bytes()[:-50])
    assert main([*command, str(path)]) == 2
    said = capsys.readouterr()
    assert said.out == "" and said.err.count("\n") == 1 and "cut short" in said.err


def test_sim_records_games_with_their_house_rules_that_replay_in_full(tmp_path):
    (rules := tmp_path / "house.toml").write_text("burial_round = 4")
    options = ["--games", "2", "--jobs", "1", "--players", "random", "--rules", str(rules), "--json"]
    assert main(["sim", "ashfall", *options, "--record", str(tmp_path / "games")]) == 0
    records = [load_save(path) for path in (tmp_path / "games").iterdir()]
    assert len(records) == 2
    for record in records:
        assert record.setup.rulings["burial_round"] == 4
        assert record.picture_after().clock.round == record.outcome.rounds
