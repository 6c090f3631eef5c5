"""Games for the screens round a battle to show."""

from game.ai import decide
from game.scenarios import SCENARIOS

ASHFALL = SCENARIOS["ashfall"].info


def play_on(session, orders=10_000, player="random"):
    for _ in range(orders):
        if session.now.prompt:
            session.give(decide(session.view, player, session.ai_seed).order)
    return session
