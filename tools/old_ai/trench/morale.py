"""The chance that a warband flees before the game is over, worked out check by check."""

import math
from functools import lru_cache

from game.engine.sides import other
from game.rules.trench import turns
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.dice import chance_to_pass
from game.rules.trench.state import Soldier
from tools.old_ai.trench import weights as w
from tools.old_ai.trench.estimates import Posts, Stance

FAILS = [float(1 - chance_to_pass(led)) for led in (0, 1)]
"""A morale check, without a standing Leader and with one."""


def chance_to_flee(battle: TrenchBattle, side: int, turns_left: int, ours: Posts, theirs: Posts) -> float:
    state, roster = battle.state, battle.state.roster(side)
    spare = turns.half_of(len(roster)) - sum([each.place == "out" for each in roster])
    down = sum([each.down and each.activated for each in ours.values()])
    enemies = [each for each in state.roster(other(side)) if each.place != "out"]
    attacks = sum([not each.activated for each in enemies]) * (state.round > 1)
    leader = battle.leader(side)
    post = next((post for post, soldier in ours.items() if soldier is leader), None)
    led, lives = _leading(leader, post, theirs) if post else (float(leader.place != "out"),) * 2
    fled, shaken = 0.0, float(state.shaken[side])
    for chance in _checks(spare, down, attacks, len(enemies), turns_left):
        fails = FAILS[0] + led * (FAILS[1] - FAILS[0])
        fled, shaken = fled + shaken * fails, (1 - fled - shaken) * chance * fails
        led = lives = lives * w.LEADER_LASTS
    return fled


def _leading(leader: Soldier, post: Stance, enemies: Posts) -> tuple[float, float]:
    """The chance that it is standing at this turn's check, and that it lives through the attacks on it."""
    now = soon = 0.0
    for enemy, soldier in enemies.items():
        share = w.AT_THE_LEADER * enemy.soon[post] / post.price
        now, soon = now + share * (not soldier.activated), soon + share
    deadly = w.THROUGH_TOUGH if post.kit.has("Tough") and not leader.tough_spent else 1.0
    return math.exp(-now) * (not (leader.down and leader.activated)), math.exp(-deadly * (now + soon) / 2)


@lru_cache(maxsize=4096)
def _checks(spare: int, down: int, attacks: int, enemies: int, turns_left: int) -> tuple[float, ...]:
    """For each turn's end, the chance that `spare` more losses have come, and call for a check."""
    chances = []
    for turn in range(turns_left + 1):
        dead = w.DEAD_AN_ATTACK * (attacks + turn * enemies)
        lost = dead + (w.DOWN_AT_A_CHECK if turn else down + w.DOWN_AN_ATTACK * attacks)
        chances.append((1 + math.tanh((lost - spare + 0.5) / math.sqrt(w.LEAST_DOUBT + 2 * dead))) / 2)
    return tuple(chances)
