import random
from fractions import Fraction

import pytest
from msgspec.structs import replace

from game.engine.orders import ANSWER, Order, Refused
from game.puzzles.aims import Aim
from game.puzzles.posing import aims_at
from game.puzzles.puzzle import Puzzle
from game.puzzles.search import COARSE, ranked, weighed_lines
from game.puzzles.tree import TooManyOutcomes
from game.session.attempt import Attempt
from game.session.puzzle_making import puzzle_from
from game.skirmish.rules import battle_of
from game.storage.saves.save_format import encode_save
from tests.puzzles.posed import NEAR_SHOT, horn_thrown_away, root, two_shooters
from tests.rules.ashfall import games as ashfall
from tests.rules.retinue import games as retinue
from tests.rules.trench import games as trench

EVEN, TWO_UP = Fraction(15, 36), Fraction(26, 36)
"""That one die beats another, and that it does with 2 added."""


def answered(puzzle, line):
    attempt = Attempt(puzzle)
    for order in line:
        attempt.give(order)
    return attempt


def test_an_answer_is_judged_by_its_chance_and_no_die_is_rolled():
    puzzle = two_shooters()
    wrong, right = answered(puzzle, NEAR_SHOT), answered(puzzle, puzzle.line)
    assert (wrong.answer.chance, wrong.best.chance, wrong.solved) == (EVEN, TWO_UP, False)
    assert (right.answer.chance, right.solved, right.beaten) == (TWO_UP, True, False)
    assert right.now.picture == right.opening and right.step_count == 0
    with pytest.raises(Refused):
        right.give(NEAR_SHOT[0])


def test_an_answer_that_beats_the_stored_line_solves_it():
    puzzle = two_shooters()
    attempt = answered(replace(puzzle, line=NEAR_SHOT), puzzle.line)
    assert attempt.solved and attempt.beaten


def test_an_order_can_be_taken_back_and_an_illegal_one_changes_nothing():
    puzzle = two_shooters()
    attempt = answered(puzzle, puzzle.line[:1])
    with pytest.raises(Refused):
        attempt.give(NEAR_SHOT[0])
    assert attempt.undo() == "b1" and not attempt.can_undo
    attempt.give(NEAR_SHOT[0])
    assert attempt.answer.chance == EVEN


def test_two_activations_count_every_result_of_the_first():
    now = ashfall.game([(3, (12, 10)), (1, (6, 18))], [(1, (12, 18))])
    now.state.change("o1", activated=True)
    line = (Order("shoot", "b1", "o1"), Order("end", "b1"), *NEAR_SHOT)
    puzzle = Puzzle("Both", now.scenario.setup, now.state, Aim("out", "o1", activations=2), line, ())
    attempt = answered(puzzle, line[:1])
    assert [each.odds for each in attempt.supposed] == [1 - TWO_UP] and "drops to 2" in attempt.supposed[
        0
    ].text
    assert attempt.best.chance == 1 - (1 - TWO_UP) * (1 - EVEN)


def test_dice_in_the_middle_of_a_line_come_out_as_they_do_in_real_play():
    now = trench.game([trench.man((10, 10), "self-loading rifle", "club")], [trench.man((10, 20), blood=1)])
    line = (trench.shoot("self-loading rifle"), trench.charge(), trench.fight("club"))
    rng, games, met = random.Random(1), 500, 0

    def throw(dice):
        return tuple(rng.randint(1, dice.sides) for _ in range(dice.count))

    for _ in range(games):
        game = now
        for order in line:
            game = game if game.why_not(order) else game.after(order, throw)
            while game.question:
                game = game.after(Order(ANSWER, option=game.question.default), throw)
        met += game.state.models["o1"].out
    chances = [root(now, "out", "o1").chance(each) for each in (line, line[:1])]
    assert abs(met / games - chances[0]) < 0.05 < (chances[0] - chances[1]) / 2


def test_an_order_that_the_dice_make_impossible_gives_way_to_the_best_attack():
    now = retinue.game([retinue.man((10, 10), "Sword")], [retinue.man((10, 11.5))])
    blow, mercy = (retinue.order(now, verb, target="o1") for verb in ("melee", "mercy"))
    node = root(now, "fell", "o1")
    assert node.chance((blow, mercy)) == node.chance((blow, blow)) > node.chance((blow,))
    standing = next(after for _, after in node.after(blow) if after.battle["o1"].standing)
    assert not standing.allows(mercy) and standing.next_order((mercy,))[0] == blow


def test_a_carrier_that_is_shot_at_uses_its_reaction_to_escape():
    man = retinue.man
    now = retinue.game(
        [man((10, 18), "Shortbow")], [man((2, 18))], "horn", unicorn=retinue.gone(), carrier="o1"
    )
    node, shot = root(now, "stop", until="round"), retinue.order(now, "shoot", target="o1")
    standing = [after for _, after in node.after(shot) if after.battle["o1"].standing]
    assert {after.unasked.verb for after in standing} == {"escape"}
    assert node.chance((shot, shot)) <= 1 - sum(odds for odds, after in node.after(shot) if after in standing)


def test_the_enemy_moves_to_make_its_best_attack_on_the_model_to_keep():
    now = ashfall.game([(1, (12, 20))], [(3, (12, 2)), (1, (4, 20))])
    node = root(now, "keep", "b1", "reply")
    assert node.chance(()) == 1 - TWO_UP
    assert node.chance((ashfall.move(now, "b1", (15, 23)),)) == 1 - EVEN


def test_a_round_is_played_to_its_end_with_the_ash():
    now = ashfall.game([(1, (1, 12))], [(3, (12, 12))], round=3, first=0)
    now.state.change("o1", activated=True)
    assert Aim("keep", "b1", "round") in aims_at(battle_of(now))
    node = root(now, "keep", "b1", "round")
    assert (node.chance(()), node.chance((ashfall.move(now, "b1", (5, 12)),))) == (0, 1)


def test_too_many_outcomes_are_refused_and_never_sampled():
    puzzle = two_shooters()
    node = root(Attempt(puzzle)._session.now, "out", "o1")
    node.task.outcomes_left = 1
    with pytest.raises(TooManyOutcomes):
        node.chance(NEAR_SHOT)


def test_the_search_finds_the_best_line_and_the_reason_names_the_rival():
    attempt = Attempt(two_shooters())
    best = ranked(weighed_lines(root(attempt._session.now, "out", "o1"), COARSE))[0]
    assert best.chance == TWO_UP and [order.verb for order in best.line] == ["move", "shoot"]
    assert attempt.reason.theme == "The right model" and "42%" in attempt.reason.text


def test_a_costly_choice_becomes_a_puzzle_and_a_good_one_does_not():
    record = horn_thrown_away()
    puzzle = puzzle_from(encode_save(record, ""), 1, Order("escape", "b1"))
    assert puzzle.line == (Order("escape", "b1"),) and [each.verb for each in puzzle.tempting] == ["move"] * 2
    assert answered(puzzle, puzzle.line).answer.chance == 1
    assert puzzle_from(encode_save(record, ""), 2, Order("end", "o1")) is None
