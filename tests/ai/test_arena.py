"""The arena's figures, and the AI with no advice."""

import pytest

from game.ai import judge, profiles
from game.engine.orders import Order
from game.session import Session
from tests.rules.ashfall.games import game
from tests.rules.playing import play_out, setup_of
from tests.ui.battle.seat import game_at
from tools import arena


def test_the_interval_comes_from_pairs_of_games():
    games = [arena.Game("horn", result, 0.0, ([], []), {}) for result in (1, 0, 1, 1, 0, 1, 0, 0)]
    assert arena.share(games, False) == pytest.approx((0.5, 0.4), abs=0.001)


def test_the_luck_of_a_roll_is_nothing_on_average():
    now = game([(3, (12, 16))], [(2, (12, 8)), (2, (4, 4))])
    lucks = [arena.luck_in(game_at(now, seed=seed), Order("shoot", "b1", "o1")) for seed in range(60)]
    good, bad = max(lucks), min(lucks)
    assert len(set(lucks)) == 2 and good > 0 > bad
    assert 21 * good + 15 * bad == pytest.approx(0, abs=1e-9)  # Grit 3 beats Grit 2 on 21 rolls of 36.


def test_both_players_take_both_seats(capsys):
    arena.main(["normal", "random", "--scenarios", "ashfall", "--games", "2", "--jobs", "1", "--plain"])
    assert "2–0–0" in capsys.readouterr().out


@pytest.mark.parametrize("scenario", ["ashfall", "horn", "bloody-fog"])
def test_with_no_advice_it_still_beats_random_play(scenario, monkeypatch):
    monkeypatch.setattr(judge, "ADVICE", {})
    monkeypatch.setattr(profiles, "_last", {})
    session = Session.start(setup_of(scenario), ("normal", "random"), 5, pictures=False)
    judge.judge_of.cache_clear()
    assert play_out(session).winner == 0
