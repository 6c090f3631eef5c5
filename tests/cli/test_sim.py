import json
import os
import re
import subprocess
import sys
from collections import Counter

import pytest

from game.cli import main
from game.cli.sim_report import interval
from game.storage.saves.save_files import load_save


def sim(capsys, *options):
    assert main(["sim", "ashfall", "--jobs", "1", "--json", *options]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_same_seed_gives_the_same_games_in_other_processes(capsys, tmp_path):
    options = ["--players", "normal,random", "--games", "4", "--seed", "7", "--map", "scatter"]
    here = sim(capsys, *options, "--record", str(tmp_path / "here"))
    command = [sys.executable, "-m", "game", "sim", "ashfall", "--jobs", "2", "--json", *options]
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    there = json.loads(subprocess.check_output([*command, "--record", tmp_path / "there"], env=environment))
    del here["decision_ms"], there["decision_ms"]
    assert here == there
    assert here["wins"][0] >= 3
    for number in range(7, 11):
        ours, theirs = (
            load_save(tmp_path / folder / f"ashfall-{number}.json") for folder in ("here", "there")
        )
        assert ours.history == theirs.history


def test_in_four_games_each_player_has_each_seat_with_each_warband(capsys, tmp_path):
    options = ["--players", "easy,random", "--warbands", "3-3-2,2-2-2-2", "--games", "4"]
    results = sim(capsys, *options, "--record", str(tmp_path))
    games = [load_save(path) for path in tmp_path.glob("*.json")]
    assert len({(game.players, len(game.setup.warbands[0].models)) for game in games}) == 4

    won = [(game, game.outcome.winner) for game in games if game.outcome.winner is not None]
    players = Counter(game.players[seat] for game, seat in won)
    sizes = Counter(len(game.setup.warbands[seat].models) for game, seat in won)
    seats = Counter(seat for _, seat in won)
    assert results["wins"] == [players["easy"], players["random"]]
    assert results["wins_by_warband"] == [sizes[3], sizes[4]]
    assert results["wins_by_seat"] == [seats[0], seats[1]]
    assert results["draws"] == 4 - len(won)
    assert results["mean_rounds"] == sum(game.outcome.rounds for game in games) / 4
    assert [set(timing) for timing in results["decision_ms"]] == [{"median", "p95", "max"}] * 2


def test_the_report_is_for_people(capsys):
    assert main(["sim", "Ashfall", "--players", "Random", "--games", "2", "--jobs", "1"]) == 0
    report = capsys.readouterr().out
    assert all(words in report for words in ("2 games", "95% interval", "activates first", "Endings"))


def test_the_interval_is_wilsons():
    assert interval(8, 10) == pytest.approx([0.4902, 0.9433], abs=1e-4)
    assert interval(0, 0) is None


@pytest.mark.parametrize(("scenario", "word"), [("ashfall", "round"), ("bloody-fog", "turn")])
def test_the_summary_counts_one_game_in_the_words_of_its_rules(capsys, scenario, word):
    assert main(["sim", scenario, "--games", "1", "--players", "random,random"]) == 0
    assert re.match(rf"{scenario}: 1 game, \d drawn, \d+ {word}s? on average", capsys.readouterr().out)
