"""Each side's chance of winning, by the AI's own judgement."""

from typing import Any

from game.ai.judge import judge_of
from game.ai.outcomes import Appraiser
from game.ai.survey import Style
from game.engine.scenario import Scenario
from game.engine.sides import BLUE, SEATS
from game.planner.course import is_decided, winner
from game.planner.errands import certain_win


def blue_chance(scenario: Scenario[Any], state: Any) -> float:
    """From what both players can see. A draw counts as half a win."""
    judge = judge_of(scenario)
    battle = judge.rules.battle(state)
    if is_decided(battle):
        return 0.5 if (won := winner(battle)) is None else float(won == BLUE)
    battle = judge.rules.battle(judge.rules.view(state, None))
    if battle.phase.setting_up or not state.round:
        return 0.5
    if sure := certain_win(battle):
        return float(sure.model.side == BLUE)
    blue, orange = (Appraiser(judge, side, Style(corrected=True)).worth(battle.state) for side in SEATS)
    return min(1.0, max(0.0, 0.5 + (blue - orange) / 4))
