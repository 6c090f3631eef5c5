"""What a position is worth: the fighting as it stands, and what the scenario's aims make of it."""

from game.engine.sides import NEUTRAL
from game.rules.retinue.ai.aims import Aims, Fight
from game.rules.retinue.ai.fighting import Fighting
from game.rules.retinue.ai.paths import paths_of
from game.rules.retinue.battle import Battle
from game.rules.retinue.field import Fixtures
from game.rules.retinue.state import Fighter

_NOW, _THIS_ROUND, _NEXT_ROUND = 0.9, 0.5, 0.32
"""How much of an attack in prospect is counted, by when it could be made."""
_CAUTION = 0.75
"""The enemy's prospects count for less than one's own, or neither side would ever come forward."""
_PASSING = 0.6


class Values:
    def __init__(self, fixtures: Fixtures, aims: type[Aims]) -> None:
        self.paths = paths_of(fixtures.ground)
        self.fighting = Fighting(fixtures, self.paths)
        self._aims = (Aims(self.paths), aims(self.paths))

    def aims(self, mission: bool) -> Aims:
        return self._aims[mission]

    def worth(self, battle: Battle, side: int, mission: bool) -> float:
        state, aims = battle.state, self.aims(mission)
        if not state.verdict and not state.on_table():
            return aims.setting_up(battle, side) if state.edge else 0.0
        fight = self._fight(battle, side, aims)
        if state.verdict:
            return aims.ended(battle, side, fight)
        return aims.worth(battle, side, fight) + _PASSING * state.just_passed[side]

    def _fight(self, battle: Battle, side: int, aims: Aims) -> Fight:
        value, figures = self.fighting.value, battle.state.on_table()
        material = sum(value(f) if f.side == side else -value(f) for f in battle.state.fighters.values())
        wanted = [(figure, aims.bounty(battle, figure)) for figure in figures]
        prospects = 0.0
        for attackers in dict.fromkeys(figure.side for figure in figures):
            targets = [each for each in wanted if each[0].side != attackers]
            if attackers not in (side, NEUTRAL):
                # What the enemy does to a beast is no loss of ours, unless the scenario says so.
                targets = [(f, bounty - (f.side == NEUTRAL)) for f, bounty in targets]
            elif attackers == NEUTRAL:
                targets = [each for each in targets if each[0].side == side]
            harm = sum(self.prospect(battle, f, targets) for f in figures if f.side == attackers and f.active)
            prospects += harm if attackers == side else -_CAUTION * harm
        return Fight(material, prospects)

    def prospect(self, battle: Battle, attacker: Fighter, targets: list[tuple[Fighter, float]]) -> float:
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
