"""Plays one game, and finds the positions in it that have one clearly best idea."""

import math
import random
import time
from collections import Counter
from contextlib import suppress
from itertools import chain, zip_longest

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.engine.orders import Order
from game.engine.sides import SEATS, other
from game.planner.course import Course
from game.puzzles.aims import Aim
from game.puzzles.posing import aims_at, can_pose
from game.puzzles.puzzle import TOLERANCE
from game.puzzles.search import COARSE, FINE, idea_of, ranked, weighed_lines
from game.puzzles.tree import Task, TooManyOutcomes
from game.session.branches import positions
from game.session.pairings import Pairing, drawn, supplied_infos
from game.session.self_play import play_out
from game.skirmish.alternation import ready
from game.skirmish.rules import battle_of
from game.skirmish.targets import END
from game.table.bases import gap
from game.table.lengths import around
from game.table.reach import reach_of

LEAST_CHANCE, LEAST_GAP, MOST_RATIO = 0.25, 0.08, 0.82
"""The best line has that chance or more, and any other idea is that much worse, in points and as a share."""
MOST_SOLVING = 0.12
"""Of all lines, where the idea is only where to stand. If more solve it, there is nothing to find."""
MOST_READY, NEAR, LEAST_DANGER = 5, 14, 0.7
TRIES = {"out": 6, "fell": 8, "two": 5, "pair": 3, "keep": 3, "score": 4, "win": 4, "stop": 4}
"""Of each kind of aim in one game, or else one. "two" is any attack with two activations."""
WANTED_TRIES = 15
PLENTY = 3
"""Of finds with one pattern of orders, past which no more are looked into."""
ENOUGH_ATTACKS = 14
"""Of one family of rules. They are the easiest to find, and the time then goes to other aims."""
COARSE_SECONDS, FINE_SECONDS, ANSWER_SECONDS = 1.5, 8, 0.15
"""A search or a best line that needs more is given up."""
LASTING, OUTCOMES_A_SPOT = 2.5, 1500
SLACK, WAYS = 0.2, 8
"""A hand on a mouse misses by so many inches, in any of so many directions."""
SHIFTS = (0.2, 0.5, 1.0)
FAMILIES = ("ashfall", "retinue", "trench", "retinue", "files", "trench", "retinue")
IDLE = (END, "activate")


class Find(Struct):
    pairing: Pairing
    game: int
    state: msgspec.Raw
    aim: Aim
    line: tuple[Order, ...]
    rivals: tuple[tuple[Order, ...], ...]
    chances: tuple[float, ...]
    share: float


def clear_best(battle, aim, spots, seconds):
    """The lines that solve it and the rest, if the first have one idea and the rest are far worse."""
    lines = ranked(_within(seconds, weighed_lines(Task(battle, aim, OUTCOMES_A_SPOT * spots).root(), spots)))
    if not lines or lines[0].chance < LEAST_CHANCE:
        return None
    best, idea = lines[0], idea_of(battle, lines[0].line)
    solving = [each for each in lines if each.chance >= best.chance - TOLERANCE]
    rest = lines[len(solving) :]
    if not rest or rest[0].chance > min(best.chance - LEAST_GAP, best.chance * MOST_RATIO):
        return None
    actors = {model for model, *_ in idea} or {best.line[0].model}
    alike = all(idea <= idea_of(battle, e.line) and actors <= {o.model for o in e.line} for e in solving)
    share = len(solving) / len(lines)
    return (solving, rest, share) if alike and not _is_obvious(battle, best.line, share) else None


def _is_obvious(battle, line, share):
    """One model attacks from where it stands, waits, or goes nearly anywhere."""
    rules = [battle.fixtures.actions[order.verb] for order in line]
    direct = all(
        rule.is_free or (rule.attacks and not order.route) for rule, order in zip(rules, line, strict=True)
    )
    alone = len({order.model for order in line}) == 1
    return idlers(line) > 0 or (direct and alone) or (not idea_of(battle, line) and share > MOST_SOLVING)


def idlers(line):
    return len({order.model for order in line} - {order.model for order in line if order.verb not in IDLE})


def forgives(root, line):
    """Whether a click near the end of each move of the line solves it too, so that a mouse can find it."""
    return all(len(_nearby(root, line, number, SLACK)) >= 2 for number in _aimed_by_hand(line))


def roomiest(root, line):
    """As good a line, with each move well inside the ground that solves it, for a player who copies it."""
    for number in _aimed_by_hand(line):
        shifted = (each for inches in SHIFTS for each in _nearby(root, line, number, inches))
        equals = (each for each in chain([line], shifted) if root.chance(each) == root.chance(line))
        roomy = (each for each in equals if len(_nearby(root, each, number, SLACK / 2)) == WAYS)
        line = next((each for each in roomy if _is_a_clear_move(each[number]) and root.followed(each)), line)
    return line


def _is_a_clear_move(order):
    """A click on a model's own base picks it."""
    return not order.route[1:] or math.dist(order.route[0], order.route[-1]) > 1


def _aimed_by_hand(line):
    """The orders with a spot, less the first of two moves that one click gives."""
    for number, (order, later) in enumerate(zip_longest(line, line[1:])):
        if order.route and not (later and later.route and later.model == order.model):
            yield number


def _nearby(root, line, number, inches):
    """The lines that solve it though that order is aimed so far off."""
    order, node = line[number], root.followed(line[:number])
    spots = (around(order.route[-1], inches, turn * math.tau / WAYS) for turn in range(WAYS))
    lines = ((*line[:number], _to(node, order, at), *line[number + 1 :]) for at in spots)
    return [each for each in lines if root.chance(each) >= root.chance(line) - TOLERANCE]


def _to(node, order, at):
    if not order.route[1:]:
        return replace(order, route=(at,))
    moves = Course(node.battle, order.model).moves()
    mover = next(each.mover for each in moves if (each.rule.verb, each.option) == (order.verb, order.option))
    return replace(order, route=reach_of(node.battle.board, mover).toward(at).points)


def pattern_of(family, aim, line):
    return (
        family,
        aim.attacks or aim.kind,
        *(order.verb for order in line if order.verb not in IDLE),
    )


def examine(battle, aim, patterns):
    for spots, most in ((COARSE, COARSE_SECONDS), (FINE, FINE_SECONDS)):
        if not (found := clear_best(battle, aim, spots, most * (1 if aim.attacks else LASTING))):
            return None
        solving, rest, share = found
        if patterns[pattern_of(family_of(battle.fixtures.definition.info), aim, solving[0].line)] >= PLENTY:
            return None
    root = Task(battle, aim).root()
    equals = (each for each in solving[:6] if each.chance == solving[0].chance)
    best = next((each for each in equals if forgives(root, each.line)), None)
    rivals = list({(each.line[0].model, idea_of(battle, each.line)): each for each in rest[::-1]}.values())
    return best and ([best, *sorted(rivals, key=rest.index)[:6]], share)


def family_of(info):
    return "files" if info.system.carried else info.system.id


def mine(number, patterns, scenario=None, kinds=()):
    """`patterns` counts the finds so far. With `kinds`, only those aims are tried, and far more often."""
    among = [each for each in supplied_infos() if family_of(each) == FAMILIES[number % len(FAMILIES)]]
    if scenario:
        among = [each for each in supplied_infos() if each.id == scenario]
    elif number % 2:  # There are far more missions than scenarios.
        among = [each for each in among if not each.mission] or among
    pairing, rng = drawn(f"puzzles {number}", among), random.Random(number)
    record = play_out(pairing.setup(), ("normal", "normal"), number, pictures=True)[1].record
    battles = [battle_of(now) for _, now in positions(record) if now.prompt and not now.question]
    tasks = [(each, aim) for each in battles if _is_tidy(each) for aim in _aims(each)]
    tried, used = Counter(), set()
    if sum(n for key, n in patterns.items() if key[:2] == (family_of(pairing.info), True)) >= ENOUGH_ATTACKS:
        tried.update(out=TRIES["out"], fell=TRIES["fell"])
    for battle, aim in rng.sample(tasks, len(tasks)):
        kind = "two" if aim.attacks and aim.activations > 1 else aim.kind
        most = WANTED_TRIES * (kind in kinds) if kinds else TRIES.get(kind, 1)
        if tried[kind] >= most or battle in used or not _is_promising(battle, aim):
            continue
        found = None
        with suppress(TooManyOutcomes, TimeoutError):
            if aim.until != "activation" and not _is_in_danger(battle, aim):
                tried[kind] += 1 / 8
                continue
            found = examine(battle, aim, patterns)
        tried[kind] += 1
        if found:
            used.add(battle)
            (best, *rivals), share = found
            state, chances = msgspec.Raw(msgspec.json.encode(battle.state)), (best, *rivals)
            yield Find(
                pairing,
                number,
                state,
                aim,
                best.line,
                tuple(e.line for e in rivals),
                tuple(float(e.chance) for e in chances),
                share,
            )


def _aims(battle):
    try:
        return list(aims_at(battle))
    except TooManyOutcomes:
        return []


def _is_promising(battle, aim):
    """Cheap signs that an aim is worth a search."""
    side = battle.state.side
    own, theirs = ready(battle, side), ready(battle, other(side))
    if len(own) > MOST_READY and aim.kind not in ("win", "escape", "carry"):
        return False
    if aim.activations > 1 and (len(own) > 3 if aim.attacks else battle.state.round % 3):
        return False
    if aim.kind == "keep":
        return (
            len(own) <= 3 and len(theirs) <= 2 and any(gap(e.base, battle[aim.model].base) < 8 for e in own)
        )
    if aim.kind not in ("out", "fell"):
        return True
    target = battle[aim.model]
    left, full = battle.combat.display.model(battle, target).health
    frail = not target.standing or not full or left <= max(aim.activations, full / 2)
    near = sum(gap(each.base, target.base) < NEAR for each in own)
    return (aim.kind == "fell" or frail) and near >= aim.activations


def _is_in_danger(battle, aim):
    started = time.process_time()
    return (
        Task(battle, aim).root().chance(()) < LEAST_DANGER and time.process_time() < started + ANSWER_SECONDS
    )


def _within(seconds, lines):
    deadline = time.process_time() + seconds
    for line in lines:
        if time.process_time() > deadline:
            raise TimeoutError
        yield line


def _is_tidy(battle):
    """Every model has come on, and the first round's marching is over."""
    return can_pose(battle) and battle.state.round > 1 and not any(battle.to_come(side) for side in SEATS)
