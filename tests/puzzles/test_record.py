from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from game.engine.record import HUMAN
from game.errors import UserError, warnings_to
from game.scenarios import SCENARIOS, TUTORIAL
from game.session.branches import branch
from game.session.coach import Coach
from game.session.daily import Daily
from game.session.pairings import Pairing
from game.session.progress import count_game, count_puzzle, daily_result, medal_for, streak, suggestion
from game.session.session import Session
from game.session.view import SeatView
from game.storage.saves.progress import Game, Progress, load_progress, progress_path
from game.storage.saves.save_files import load_save, write_save
from tests.storage.games import new_game

TODAY = date(2027, 1, 2)
INFOS = [each.info for each in SCENARIOS.values()]


def won(session):
    session.concede(1 - session.record.players.index(HUMAN))
    return session.record


def against(level, seed=1, **terms):
    return new_game(seed=seed, players=(HUMAN, level), **terms)


def test_a_game_counts_once_and_a_medal_is_for_the_hardest_level_beaten(tmp_path):
    session = against("normal")
    write_save(tmp_path / "earlier.json", session.record)
    assert count_game(won(session), TODAY) == "Silver"
    again = Session(load_save(tmp_path / "earlier.json"))
    again.concede(0)
    assert count_game(again.record, TODAY) == count_game(won(against("easy", 2)), TODAY) == ""
    progress = load_progress()
    assert [(game.level, game.result) for game in progress.games] == [("normal", "won"), ("easy", "won")]
    assert medal_for(progress, "Ashfall") == "Silver"


def test_a_hint_outlasts_a_save_and_with_it_or_a_house_rule_a_win_earns_no_medal(tmp_path):
    seat = SeatView(session := against("hard"))
    seat.computer.ask_hint()
    write_save(tmp_path / "hinted.json", session.record)
    key, ruling = next((k, each) for k, each in seat.info.system.rulings.items() if "seize" in k)
    for each in (
        Session(load_save(tmp_path / "hinted.json")),
        against("hard", 2, rulings={key: ruling.most}),
    ):
        assert count_game(won(each), TODAY) == ""
    assert [game.result for game in load_progress().games] == ["won", "won"]


def test_what_was_not_played_whole_against_one_level_does_not_count():
    swapped = against("easy")
    swapped.seat(1, "hard")
    played_on = Session(branch(against("hard").record, 0))
    for session in (swapped, played_on, Coach(TUTORIAL)._session, against(HUMAN), against("random")):
        count_game(won(session), TODAY)
    assert not progress_path().exists()


def test_only_a_first_answer_with_no_hint_solves_a_puzzle_at_once():
    for id, answers in {"a": (True, False), "b": (False, True, False), "c": (False, False)}.items():
        for solved in answers:
            count_puzzle(id, solved)
    assert load_progress().puzzles == {"a": "at once", "b": "solved", "c": "tried"}


def test_a_damaged_record_is_kept_and_a_later_one_is_left_alone(home):
    count_puzzle("a", True)
    sound = progress_path().read_bytes()
    progress_path().write_bytes(later := sound.replace(b'"format":1', b'"format":2'))
    with pytest.raises(UserError, match="Update the game"):
        count_puzzle("b", True)
    assert progress_path().read_bytes() == later
    progress_path().write_bytes(sound[:-9])
    with warnings_to((heard := []).append):
        count_puzzle("b", True)
    assert "cut short" in heard[0] and (home / "record-damaged.json").read_bytes() == sound[:-9]
    assert load_progress().puzzles == {"b": "at once"}


@pytest.mark.parametrize(
    ("games", "scenario", "level"),
    [
        ("", 0, "easy"),
        ("0 easy won", 0, "normal"),
        ("0 easy won,1 easy won,1 normal won", 2, "normal"),
        ("0 hard won", 1, "normal"),
        ("3 normal lost", 3, "normal"),
        ("3 normal lost,3 normal lost", 3, "easy"),
        (",".join(f"{n} hard won" for n in range(6)), 0, "hard"),
    ],
)
def test_what_to_play_next(games, scenario, level):
    played = (each.split() for each in games.split(",") if each)
    progress = Progress([Game("", TODAY, INFOS[int(n)].name, level, result) for n, level, result in played])
    assert suggestion(progress, INFOS)[:2] == (INFOS[scenario], level)


def test_the_daily_battle_comes_from_the_date_alone(home):
    """The figures are pinned, so that another system or another Python must give the same."""
    (home / "maps").mkdir()
    daily = Daily(TODAY)
    (home / "maps" / f"{daily.pairing.map}.tmx").write_text("not a map")
    assert (daily.pairing, daily.side, daily.seed) == (
        Pairing(
            scenario="loot-the-dead",
            rules="retinue",
            map="plague-village",
            warbands=("cinder-choir", "greyfen-snares"),
        ),
        1,
        1419419196,
    )
    first, second = (daily.start()._session.record for _ in range(2))
    assert first == second and first.setup.rulings == daily.pairing.info.system.default_rulings
    assert len({Daily(TODAY + timedelta(n)).pairing.scenario for n in range(20)}) >= 10


def test_a_daily_battle_counts_for_its_own_day_and_only_once():
    yesterday = TODAY - timedelta(1)
    lost = Daily(yesterday).start()
    lost.concede(Daily(yesterday).side)
    count_game(lost._session.record, TODAY)
    count_game(won(Daily(yesterday).start()._session), TODAY)
    progress = load_progress()
    assert (daily_result(progress, yesterday), daily_result(progress, TODAY)) == ("lost", None)
    assert [streak(progress, TODAY + timedelta(n)) for n in (0, 1)] == [1, 0]
    progress.games.append(replace(progress.games[0], daily=TODAY))
    assert streak(progress, TODAY) == 2
