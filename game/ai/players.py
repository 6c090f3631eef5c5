"""The levels. They differ in what they mind and how far they look: none sees a secret or a roll to come."""

import math
import random
from statistics import pstdev
from typing import Any, NamedTuple

from game.ai.choices import answers, choices
from game.ai.judge import judge_of
from game.ai.outcomes import Appraiser
from game.ai.playing_on import Look, played_on
from game.ai.random_player import random_order
from game.ai.reasons import reason_for
from game.ai.search import Effort, Plan, activations
from game.ai.survey import HAND_MADE, Style
from game.ai.weights import Weights
from game.engine import record
from game.engine.orders import Order
from game.engine.situation import Situation
from game.planner.errands import certain_win


class Decision(NamedTuple):
    order: Order
    reason: str = ""


class Level(NamedTuple):
    effort: Effort
    """It is not a clock, so a seeded game repeats."""
    style: Style = HAND_MADE
    looks: tuple[Look, ...] = ()


USUAL_EFFORT = Effort(sketched=2, planned=2, width=1, margin=0.6, spacing=2.2)
_BEGINNER = Weights(
    # It thinks of the attack that it can make now, and not of the reply, of cover or of its side's nerve.
    this_round=0.0,
    next_round=0.0,
    first_blow=0.0,
    cover=0.0,
    strain=0.0,
    company=0.0,
    # It hurries towards the enemy, and attacks whoever is nearest.
    closing=1.0,
    closing_in_passing=1.0,
    farther_targets=0.05,
    might=0.0,
)
LEVEL = {
    "easy": Level(Effort(1, 1, 1, 100.0, 3.0), Style(_BEGINNER, mission_from=3)),
    "normal": Level(USUAL_EFFORT),
    "hard": Level(
        Effort(sketched=10, planned=4, width=3, margin=5.0, spacing=1.2),
        Style(Weights(huddle=1.0), foresight=True),
        (
            Look(plans=6, close=0.08, likely=0.12, replies=False, budget=250),
            Look(plans=4, close=0.04, likely=0.25, replies=True, budget=350, sharp=0.03),
        ),
    ),
    "brawler": Level(USUAL_EFFORT, Style(mission_from=math.inf)),
}
_SET_UP_ERROR = 0.5
"""A little error at set-up makes no two games open alike."""
LEVELS = ("easy", "normal", "hard")
PLAYERS = tuple(player for player in record.PLAYERS if player != record.HUMAN)


def decide(now: Situation[Any], player: str, ai_seed: int) -> Decision:
    """The order of that player at the prompt. `now` is what its seat may see."""
    rng = random.Random(ai_seed)
    return Decision(random_order(now, rng)) if player == "random" else decide_as(LEVEL[player], now, rng)


def decide_as(level: Level, now: Situation[Any], rng: random.Random) -> Decision:
    assert now.prompt is not None
    appraiser = Appraiser(judge_of(now.scenario), now.prompt.side, level.style)
    battle = appraiser.rules.battle(now.state)
    if now.question:
        plans = list(answers(appraiser, now))
    elif now.state.phase != battle.combat.activation.phase:
        plans = list(choices(appraiser, battle))
    elif now.state.round >= level.style.mission_from and (won := certain_win(battle)):
        plans = [Plan(1.0, won.orders, won.results)]
    else:
        plans = played_on(appraiser, activations(appraiser, battle, level.effort), level.looks)
    if not plans:  # The model is hemmed in where no spot of the sketch can be reached.
        return Decision(random_order(now, rng))
    plan = _misjudged(plans, _SET_UP_ERROR if now.prompt.setting_up else 0, rng)
    return Decision(plan.orders[0], "" if now.question else reason_for(appraiser, battle, plan))


def _misjudged(plans: list[Plan], error: float, rng: random.Random) -> Plan:
    spread = error and error * pstdev(each.worth for each in plans)
    return max(plans, key=lambda each: round(each.worth, 9) + (spread and rng.gauss(0, spread)))
