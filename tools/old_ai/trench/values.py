"""What the fighting is worth to the AI: models, harm in prospect and morale. A scenario adds points."""

from operator import mul

from game.engine.sides import other
from game.rules.trench import turns
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.state import MOST_MARKERS, Soldier
from tools.old_ai.leads import Leads
from tools.old_ai.trench import weights as w
from tools.old_ai.trench.estimates import Estimates, Posts, Stance, price
from tools.old_ai.trench.morale import FAILS, chance_to_flee

_STEADINESS = [w.BLOODIED**blood for blood in range(MOST_MARKERS + 1)]


def health(soldier: Soldier) -> float:
    return 1 - w.BLOOD * soldier.blood - w.DOWN * soldier.down + w.BLESSING * soldier.blessing


class TrenchValues:
    def __init__(self, battle: TrenchBattle) -> None:
        self.fixtures = fixtures = battle.fixtures
        self.turns = fixtures.victory.last_round(battle) or fixtures.numbers.turns
        self.estimates = Estimates(fixtures)
        self._prices = {id: price(kit) for id, kit in fixtures.kits.items()}
        self._tough = {id for id, kit in fixtures.kits.items() if kit.has("Tough")}

    def fighting(self, battle: TrenchBattle, side: int) -> float:
        turns_left = self.turns - battle.state.round
        ours, theirs = battle.state.roster(side), battle.state.roster(other(side))
        own_posts, enemy_posts = self._posts(ours), self._posts(theirs)
        models = self._models(ours, own_posts) - self._models(theirs, enemy_posts)
        later = min(1, turns_left)
        prospects = w.PROSPECT * _harm(own_posts, enemy_posts, later, later)
        threats = w.THREAT * _harm(enemy_posts, own_posts, w.STILL_TO_ACT, later)
        routs = self._rout(battle, other(side), theirs) - self._rout(battle, side, ours)
        return (
            models * min(1.0, w.MODELS_AT_THE_END + w.MODELS_A_TURN * turns_left)
            + prospects
            - threats
            + w.ROUT * routs
        )

    def leads(self, battle: TrenchBattle, side: int, next_side: int) -> Leads:
        """`next_side` makes the next activation."""
        rosters = battle.state.roster(side), battle.state.roster(other(side))
        posts = self._posts(rosters[0]), self._posts(rosters[1])
        ours = self._strengths(battle, side, rosters[0], *posts, next_side == side)
        theirs = self._strengths(battle, other(side), rosters[1], *posts[::-1], next_side != side)
        return {name: strength - theirs[name] for name, strength in ours.items()}

    def _strengths(
        self,
        battle: TrenchBattle,
        side: int,
        roster: list[Soldier],
        posts: Posts,
        enemies: Posts,
        is_next: bool,
    ) -> Leads:
        turns_left = self.turns - battle.state.round
        fading, later = min(1.0, w.MODELS_AT_THE_END + w.MODELS_A_TURN * turns_left), min(1, turns_left)
        living = [each for each in roster if each.place != "out"]
        holders = [self.holds(post) / post.price for post in enemies]
        first = fresh = spent = fresh_others = others = on_holders = 0.0
        for post, soldier in posts.items() if enemies else ():
            harms, steady = list(map(post.soon.__getitem__, enemies)), _steadiness(soldier)
            best, every = steady * max(harms), steady * sum(harms)
            others += every
            if soldier.activated:
                spent += best
            else:
                first, fresh, fresh_others = max(first, best), fresh + best, fresh_others + every
                on_holders += steady * max(map(mul, harms, holders))
        return {
            "models": fading * self._models(roster, posts),
            "blood": -fading * sum([each.blood for each in living]),
            "down": -sum([each.down for each in living]),
            "in reserve": later * (len(living) - len(posts)),
            "to act": sum([not each.activated for each in posts.values()]),
            "rout": -chance_to_flee(battle, side, turns_left, posts, enemies),
            "first shot": is_next * first,
            "this turn": fading * fresh,
            "targets this turn": fading * fresh_others,
            "on holders": on_holders * (battle.state.round > 1),
            "next turn": later * (fresh + spent),
            "targets next turn": later * others,
        }

    def holds(self, post: Stance) -> bool:
        """Whether a model there scores."""
        return False

    def _posts(self, roster: list[Soldier]) -> Posts:
        post = self.estimates.post
        return {post(soldier): soldier for soldier in roster if soldier.place == "table"}

    def _models(self, roster: list[Soldier], posts: Posts) -> float:
        total = -sum(w.IN_DANGER * post.price for post in posts if post.in_danger)
        for soldier in roster:
            if soldier.place != "out":
                tough = soldier.id in self._tough and not soldier.tough_spent
                total += self._prices[soldier.id] * (health(soldier) + w.TOUGH * tough)
        return total

    def _rout(self, battle: TrenchBattle, side: int, roster: list[Soldier]) -> float:
        """Roughly, the chance that a side flees before the game is over."""
        state = battle.state
        lost = sum(
            1 if s.place == "out" else w.DOWN_LOSS + w.STAYS_DOWN * s.activated if s.down else 0
            for s in roster
        )
        fails, checks = FAILS[turns.morale_dice(battle, side)], self.turns - state.round
        nearness = min(1.0, lost / turns.half_of(len(roster))) ** 2
        return fails * state.shaken[side] + nearness * fails * fails * checks


def _steadiness(soldier: Soldier) -> float:
    return _STEADINESS[soldier.blood] * (w.FROM_DOWN if soldier.down else 1)


def _harm(attackers: Posts, targets: Posts, fresh: float, spent: float) -> float:
    """`fresh` weighs a model that has yet to activate this turn, and `spent` one that has."""
    total = 0.0
    for post, soldier in attackers.items() if targets else ():
        if weight := spent if soldier.activated else fresh:
            harms = list(map(post.soon.__getitem__, targets))
            total += weight * _steadiness(soldier) * (max(harms) + w.OTHER_TARGETS * sum(harms))
    return total
