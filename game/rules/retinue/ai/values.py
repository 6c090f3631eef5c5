"""What a position is worth: the fighting as it stands, and what the scenario's aims make of it."""

from game.engine.sides import NEUTRAL
from game.rules.retinue.ai.aims import Aims, Fight
from game.rules.retinue.ai.exchange import Exchange, Wanted
from game.rules.retinue.ai.fighting import Fighting
from game.rules.retinue.ai.keen import KeenFighting
from game.rules.retinue.ai.paths import paths_of
from game.rules.retinue.battle import Battle
from game.rules.retinue.field import Fixtures
from game.rules.retinue.state import Fighter, State

_NOW, _THIS_ROUND, _NEXT_ROUND = 0.9, 0.5, 0.32
"""How much of an attack in prospect is counted, by when it could be made."""
_PASSING = 0.6


class Values:
    def __init__(self, fixtures: Fixtures, aims: type[Aims], start: State) -> None:
        self.paths = paths_of(fixtures.ground)
        self.fighting = Fighting(fixtures, self.paths)
        self._keen = KeenFighting(self.fighting, fixtures, self.paths, start)
        self._aims = (Aims(self.paths, fixtures.profiles), aims(self.paths, fixtures.profiles))

    def aims(self, mission: bool) -> Aims:
        return self._aims[mission]

    def worth(self, battle: Battle, side: int, mission: bool) -> float:
        state, aims = battle.state, self.aims(mission)
        if not state.verdict and not state.on_table():
            return aims.setting_up(battle, side) if state.edge else 0.0
        material = _material(state, side, self.fighting)
        if state.verdict:
            return aims.ended(battle, side, material)
        prospects = [0.0, 0.0]
        for figure, targets in _targets(battle, side, aims):
            prospects[figure.side != side] += self._prospect(battle, figure, targets)
        return aims.worth(battle, side, Fight(material, *prospects)) + _PASSING * state.just_passed[side]

    def foreseen(self, battle: Battle, side: int) -> float:
        state, aims = battle.state, self.aims(mission=True)
        material = _material(state, side, self._keen)
        if state.verdict:
            return aims.ended(battle, side, material)
        fight = Fight(material, *Exchange(battle, side, self._keen, _targets(battle, side, aims)).play())
        return aims.foreseen(battle, side, fight) + _PASSING * state.just_passed[side]

    def _prospect(self, battle: Battle, attacker: Fighter, targets: Wanted) -> float:
        """The harm that it is placed to do with what is left of its turn, and with its next."""
        state, outlook = battle.state, self.fighting.outlook
        one = two = 0.0
        for target, bounty in targets:
            with_one, with_two = outlook(attacker, target)
            if with_two * bounty > two:
                two = with_two * bounty
            if with_one * bounty > one:
                one = with_one * bounty
        if attacker.effects and attacker.has("Broken"):
            return 0.3 * _NEXT_ROUND * two
        turn = state.activation
        if turn and turn.fighter == attacker.id:
            return _NOW * (0.0, one, two, two)[turn.actions] + _NEXT_ROUND * two * (
                not attacker.has("Aiming") or 0.7
            )
        reaction = _NOW * one if state.reaction and state.reaction.fighter == attacker.id else 0.0
        return reaction + two * (_NEXT_ROUND if attacker.activated else _THIS_ROUND)


def _material(state: State, side: int, fighting: Fighting) -> float:
    value = fighting.value
    return sum(value(each) if each.side == side else -value(each) for each in state.fighters.values())


def _targets(battle: Battle, side: int, aims: Aims) -> list[tuple[Fighter, Wanted]]:
    """Each Active figure, and those whose harm by it would matter to that side."""
    wanted = [(figure, aims.bounty(battle, figure)) for figure in battle.state.on_table()]
    ours = [each for each in wanted if each[0].side == side]
    theirs = [each for each in wanted if each[0].side != side]
    # What the enemy could do to a beast is a loss only as far as the scenario wants it for itself.
    exposed = [*ours, *((figure, bounty - 1) for figure, bounty in theirs if figure.side == NEUTRAL)]
    return [
        (figure, theirs if figure.side == side else ours if figure.side == NEUTRAL else exposed)
        for figure, _ in wanted
        if figure.active
    ]
