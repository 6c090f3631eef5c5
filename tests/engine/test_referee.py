from fractions import Fraction

import pytest

from game.engine.dice import Total
from game.engine.events import Said
from game.engine.odds import branches, tally
from game.engine.orders import Option, Question
from game.engine.referee import Referee, Waiting

AGAIN = Question(1, "Roll again?", (Option("yes", "Yes"), Option("no", "No")), "yes")


def a_one_may_be_rolled_again(referee):
    face = referee.roll(Total(1)).value
    referee.tell(Said("first"))
    if face == 1 and referee.choose(AGAIN) == "yes":
        face = referee.roll(Total(1)).value
        referee.tell(Said("second"))
    return face


def test_a_step_stops_at_a_question_and_runs_again_without_rolling_again():
    first = Referee((), lambda dice: (1,))
    with pytest.raises(Waiting) as stop:
        a_one_may_be_rolled_again(first)
    assert stop.value.question == AGAIN

    second = Referee((*first.answers, "yes"), lambda dice: (5,))
    assert a_one_may_be_rolled_again(second) == 5
    assert second.answers == [(1,), "yes", (5,)]
    assert second.events[second.old_events :] == [Said("second")]


def test_a_question_with_one_answer_is_never_asked():
    referee = Referee((), lambda dice: (1,))
    assert referee.choose(Question(0, "Well?", (Option("only", "Only"),), "only")) == "only"
    assert referee.answers == []


@pytest.mark.parametrize("answers", [("yes",), ((1, 2),), ((1,), "maybe"), ((1,), (4,))])
def test_answers_that_do_not_fit_the_rule_are_noticed(answers):
    with pytest.raises(ValueError, match="is no "):
        a_one_may_be_rolled_again(Referee(answers, lambda dice: (1,)))


def test_odds_follow_every_roll_and_take_the_default_answer():
    odds = tally(branches(a_one_may_be_rolled_again), lambda face: face)
    assert odds == {1: Fraction(1, 36), **dict.fromkeys(range(2, 7), Fraction(7, 36))}


def test_odds_start_from_the_answers_so_far():
    assert tally(branches(a_one_may_be_rolled_again, ((1,), "no")), lambda face: face) == {1: 1}


def test_a_sample_is_small_repeatable_and_near_the_truth():
    def rule(referee):
        return sum(referee.roll(Total(2)).value for _ in range(4))

    sample = [(branch.odds, branch.result) for branch in branches(rule, most=100)]
    assert sample == [(branch.odds, branch.result) for branch in branches(rule, most=100)]
    assert len(sample) < 200
    assert sum(odds for odds, _ in sample) == 1
    assert sum(odds * total for odds, total in sample) == pytest.approx(28, abs=1)
