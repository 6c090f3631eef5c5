"""What the fighting is worth to the AI: models, harm in prospect and morale. A scenario adds points."""

from game.engine.sides import other
from game.rules.trench import turns
from game.rules.trench.battle import Battle
from game.rules.trench.dice import chance_to_pass
from game.rules.trench.estimates import BLOOD, DOWN, Estimates, Post, price
from game.rules.trench.field import Field
from game.rules.trench.state import MOST_MARKERS, Soldier

_TOUGH, _BLESSING, _IN_DANGER = 0.35, 0.04, 0.2
_PROSPECT, _THREAT = 0.35, 0.45
"""How much the harm that a side could do next counts, and the harm that it could suffer."""
_OTHER_TARGETS = 0.15
_STILL_TO_ACT = 1.5
"""An enemy that has yet to activate is that much more of a threat."""
_ROUT = 60.0
_FAILS = [float(1 - chance_to_pass(led)) for led in (0, 1)]
_STEADINESS = [0.85**blood for blood in range(MOST_MARKERS + 1)]


def health(soldier: Soldier) -> float:
    return 1 - BLOOD * soldier.blood - DOWN * soldier.down + _BLESSING * soldier.blessing


class Values:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.estimates = Estimates(field)
        self._prices = {id: price(kit) for id, kit in field.kits.items()}
        self._tough = {id for id, kit in field.kits.items() if kit.has("Tough")}

    def fighting(self, battle: Battle, side: int) -> float:
        turns_left = self.field.numbers.turns - battle.state.turn
        ours, theirs = battle.roster(side), battle.roster(other(side))
        own_posts, enemy_posts = self._posts(ours), self._posts(theirs)
        models = self._models(ours, own_posts) - self._models(theirs, enemy_posts)
        later = min(1, turns_left)
        prospects = _PROSPECT * _harm(own_posts, enemy_posts, later, later)
        threats = _THREAT * _harm(enemy_posts, own_posts, _STILL_TO_ACT, later)
        routs = self._rout(battle, other(side), theirs) - self._rout(battle, side, ours)
        return models * min(1.0, 0.4 + 0.25 * turns_left) + prospects - threats + _ROUT * routs

    def _posts(self, roster: list[Soldier]) -> dict[Post, Soldier]:
        post = self.estimates.post
        return {post(soldier): soldier for soldier in roster if soldier.place == "table"}

    def _models(self, roster: list[Soldier], posts: dict[Post, Soldier]) -> float:
        total = -sum(_IN_DANGER * post.price for post in posts if post.in_danger)
        for soldier in roster:
            if soldier.place != "out":
                tough = soldier.id in self._tough and not soldier.tough_spent
                total += self._prices[soldier.id] * (health(soldier) + _TOUGH * tough)
        return total

    def _rout(self, battle: Battle, side: int, roster: list[Soldier]) -> float:
        """Roughly, the chance that a side flees before the game is over."""
        state = battle.state
        lost = sum(1 if s.place == "out" else 0.3 + 0.3 * s.activated if s.down else 0 for s in roster)
        fails, checks = _FAILS[turns.morale_dice(battle, side)], self.field.numbers.turns - state.turn
        nearness = min(1.0, lost / turns.half_of(len(roster))) ** 2
        return fails * state.shaken[side] + nearness * fails * fails * checks


def _harm(attackers: dict[Post, Soldier], targets: dict[Post, Soldier], fresh: float, spent: float) -> float:
    """`fresh` weighs a model that has yet to activate this turn, and `spent` one that has."""
    total = 0.0
    for post, soldier in attackers.items() if targets else ():
        if weight := spent if soldier.activated else fresh:
            harms = list(map(post.soon.__getitem__, targets))
            steady = _STEADINESS[soldier.blood] * (0.8 if soldier.down else 1)
            total += weight * steady * (max(harms) + _OTHER_TARGETS * sum(harms))
    return total
