"""The levels. They differ only in how much they weigh: none sees a secret or a roll to come."""

import random
from statistics import pstdev
from typing import Any, NamedTuple

from game.engine import record
from game.engine.orders import Order
from game.engine.situation import Situation
from tools.old_ai.random_player import random_order
from tools.old_ai.reasons import spelt_out
from tools.old_ai.replies import with_replies
from tools.old_ai.search import PlanSearch, Weighed
from tools.old_ai.strategies import strategy_for


class Decision(NamedTuple):
    order: Order
    reason: str = ""


class _Level(NamedTuple):
    plans: int
    """The work budget. It is not a clock, so a seeded game repeats."""
    focus: float = 1.0
    """The share of its decisions in which it minds the mission. In the rest it only wants a fight."""
    misjudgement: float = 0.0
    """Its error in weighing a plan, against how much the plans differ."""
    deep: bool = False


_LEVELS = {
    "easy": _Level(plans=20, focus=0.7, misjudgement=1.3),
    "normal": _Level(plans=40),
    "hard": _Level(plans=120, deep=True),
    "brawler": _Level(plans=40, focus=0.0),
}
_SET_UP_ERROR = 0.15
"""A little error at set-up makes no two games open alike."""
LEVELS = ("easy", "normal", "hard")
PLAYERS = tuple(player for player in record.PLAYERS if player != record.HUMAN)


def decide(now: Situation[Any], player: str, ai_seed: int) -> Decision:
    """The order of that player at the prompt. `now` is what its seat may see."""
    assert now.prompt is not None
    rng = random.Random(ai_seed)
    if player == "random":
        return Decision(random_order(now, rng))
    level, side = _LEVELS[player], now.prompt.side
    search = PlanSearch(strategy_for(now.scenario), rng.random() < level.focus, level.deep)
    if now.question:
        weighed = search.weigh_answers(now)
    else:
        weighed = search.weigh_plans(now.state, side, level.plans)
        if level.deep and not now.prompt.setting_up:
            weighed = with_replies(search, weighed, side)
    error = max(level.misjudgement, _SET_UP_ERROR if now.prompt.setting_up else 0)
    plan = _misjudged(weighed, error, rng).plan
    battle = search.strategy.rules.battle(now.state)
    return Decision(plan.orders[0], spelt_out(battle, plan.orders, plan.reason))


def _misjudged(weighed: list[Weighed], error: float, rng: random.Random) -> Weighed:
    if not error:
        return weighed[0]
    spread = error * pstdev(each.worth for each in weighed)
    return max(weighed, key=lambda each: each.worth + rng.gauss(0, spread))
