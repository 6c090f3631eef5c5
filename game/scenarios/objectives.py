"""What each scenario or mission is about, and whether it happened in a game."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from game.engine.events import Activated, Attacked, Hurt
from game.engine.record import HistoryEntry
from game.engine.sides import SEATS
from game.engine.text import plain, unique
from game.missions.briefing import score_label, sentence
from game.missions.markers import action_verb
from game.missions.victory import MissionVictory
from game.parts.exits import Exit
from game.parts.reserves import Reserves
from game.scenarios.ashfall.relics import SEIZE
from game.scenarios.bloody_fog.cards import CARDS
from game.scenarios.bloody_fog.marker import MARKER_POINTS
from game.scenarios.retinue.horn import CARRYING, UNICORN_ID
from game.scenarios.retinue.loot_the_dead import PURSES
from game.scenarios.retinue.looting import LOOTING
from game.scenarios.retinue.scorched_stores import BURN, STOCKPILES

Objectives = Iterator[tuple[str, object]]


class _Game(NamedTuple):
    battle: Any
    """As it ended."""
    history: Sequence[HistoryEntry]

    def ordered(self, verb: str) -> list[str]:
        """The models that were given such an order."""
        return [each.order.model for each in self.history if each.order.verb == verb]

    def did(self, kind: type[Activated | Attacked]) -> list[str]:
        return [event.model for each in self.history for event in each.events if isinstance(event, kind)]

    def hurt_at_a_rounds_end(self) -> bool:
        return any(
            isinstance(event, Hurt) for each in self.history if each.side is None for event in each.events
        )

    def either(self, count: Callable[[Any, int], object]) -> bool:
        return any(count(self.battle, side) for side in SEATS)


def _ashfall(game: _Game) -> Objectives:
    yield "relic seized", game.ordered(SEIZE.verb)
    yield "fight", game.did(Attacked)
    yield "caught by the ash", game.hurt_at_a_rounds_end()


def _loot_the_dead(game: _Game) -> Objectives:
    battle = game.battle
    yield "purse kept to the end", PURSES.CROWNS[battle.state]
    yield "purse banked", any(PURSES.banked(battle, side) for side in SEATS)
    yield "building looted", game.ordered(LOOTING.verb)


def _forest(game: _Game) -> Objectives:
    yield "relic looted", any(haul.relics for haul in game.battle.state.looted)
    yield "fight", game.did(Attacked)
    yield "round 3 reached", game.battle.state.round >= 3
    yield "fighter escaped", game.ordered(Exit.verb)


def _horn(game: _Game) -> Objectives:
    yield "unicorn acted", UNICORN_ID in game.did(Activated)
    yield "unicorn attacked", UNICORN_ID in game.did(Attacked)
    yield "unicorn felled", game.battle[UNICORN_ID].out
    yield "horn picked up", game.ordered("interact")
    yield "horn carried off", game.either(CARRYING.carried_off)


def _scorched_stores(game: _Game) -> Objectives:
    yield "stockpile lit", game.ordered(BURN.verb)
    yield "stockpile burnt", game.either(STOCKPILES.destroyed)
    yield "relic looted", game.ordered(LOOTING.verb)


def _bloody_fog(game: _Game) -> Objectives:
    yield "marker scored", game.either(MARKER_POINTS.banked)
    yield "secret objective scored", game.either(CARDS.points)
    yield "reserves entered", game.ordered(Reserves.verb)


def _mission(game: _Game) -> Objectives:
    battle = game.battle
    victory: MissionVictory = battle.fixtures.victory
    for number, score in enumerate(victory.mission.scores):
        yield plain(score_label(score)), any(victory.scored(number, battle, side) for side in SEATS)
    for number, action in enumerate(victory.mission.actions):
        yield f"{action.name} ({action.marker})", game.ordered(action_verb(number))
    for name, kind in victory.kinds.items():
        if kind.travelling:
            yield f"{name} moved", any(each.moved for each in kind.all(battle).values())
    for ending in victory.mission.endings:
        met = any(victory.progress(ending, battle, side) >= 1 for side in SEATS)
        yield plain(sentence(ending, victory.mission)).rstrip("."), met


_SCENARIOS = {
    "ashfall": _ashfall,
    "loot-the-dead": _loot_the_dead,
    "forest": _forest,
    "horn": _horn,
    "scorched-stores": _scorched_stores,
    "bloody-fog": _bloody_fog,
}


def objectives(battle: Any, history: Sequence[HistoryEntry]) -> dict[str, bool]:
    """Of a game that is over. The names are plain text."""
    info, found = battle.fixtures.definition.info, dict[str, bool]()
    for name, happened in (_mission if info.mission else _SCENARIOS[info.id])(_Game(battle, history)):
        found[unique(name, found)] = bool(happened)
    return found
