"""Quick guesses at what one model can do to another, for the AI to pick what is worth trying in earnest."""

import math
from collections.abc import Callable
from functools import cache

from game.rules.trench.attacks import blow_modifiers, shot_modifiers, weapon_harm
from game.rules.trench.battle import ENGAGED
from game.rules.trench.dice import Injury, Success, chances, success_dice
from game.rules.trench.fixtures import FALL, SIGHTING, TrenchFixtures
from game.rules.trench.injury import Harm
from game.rules.trench.rolls import net_of
from game.rules.trench.state import Soldier
from game.rules.trench.warband.armoury import TrenchWeapon
from game.rules.trench.warband.kit import Kit
from game.table.bases import Base
from game.table.sight.lines import trace
from tools.old_ai.trench import weights as w

_MOST_POSTS = 1500


def price(kit: Kit) -> float:
    return w.BODY + kit.cost / w.COST_A_POINT


@cache
def _loss(harm: Harm, armour: int, extra_blood: int) -> float:
    odds = chances(harm.against(armour).dice)
    lives = 1 - odds[Injury.OUT]
    return float(
        1 - lives + odds[Injury.DOWN] * w.DOWN + (lives * (1 + extra_blood) - odds[Injury.NOTHING]) * w.BLOOD
    )


@cache
def _share_taken(weapon: TrenchWeapon, net: int, long: bool, armour: int, helmet: bool) -> float:
    """The share of its target that one attack takes, on average."""

    def loss(critical: bool) -> float:
        harm = weapon_harm(weapon, weapon.range * long, critical)
        return _loss(harm, armour, harm.extra_blood(helmet))

    if "Flamethrower" in weapon.keywords:
        return loss(False)
    odds = chances(success_dice(net, attack=True))
    return odds[Success.PASS] * loss(False) + odds[Success.CRITICAL] * loss(True)


def share_taken(weapon: TrenchWeapon, net: int, apart: float, target: Kit) -> float:
    return _share_taken(weapon, net, apart > weapon.range / 2, target.armour, target.wears("helmet"))


class _Memo(dict["Stance", float]):
    def __init__(self, work_out: Callable[["Stance"], float]) -> None:
        self._work_out = work_out

    def __missing__(self, post: "Stance") -> float:
        self[post] = found = self._work_out(post)
        return found


class Stance:
    """A model at a spot. A search meets the same few again and again, so each remembers its guesses."""

    def __init__(self, guesses: "Estimates", kit: Kit, base: Base) -> None:
        self.kit, self.base, self.price = kit, base, price(kit)
        self.sheltered = bool(guesses.fixtures.shelters(base))
        self.in_danger = guesses.fixtures.in_danger(base.at)
        self.now = _Memo(lambda target: guesses.harm(self, target, moving=False))
        """The harm that it could do to an enemy from here."""
        self.soon = _Memo(lambda target: guesses.harm(self, target, moving=True))
        """The same, with a move first."""
        self.clear: dict[Stance, bool] = {}


Posts = dict[Stance, Soldier]


class Estimates:
    def __init__(self, fixtures: TrenchFixtures) -> None:
        self.fixtures = fixtures
        self._posts: dict[tuple[str, Base], Stance] = {}
        self._shot = cache(_shot)
        self._blows = cache(_blows)

    def post(self, soldier: Soldier, base: Base | None = None) -> Stance:
        key = soldier.id, base or soldier.base
        post = self._posts.get(key)
        if post is None:
            if len(self._posts) > _MOST_POSTS:
                self._posts.clear()
            post = self._posts[key] = Stance(self, self.fixtures.kits[soldier.id], key[1])
        return post

    def harm(self, post: Stance, target: Stance, *, moving: bool) -> float:
        a, b, kit = post.base, target.base, post.kit
        apart = math.hypot(math.dist(a.at, b.at) - a.radius - b.radius, a.z - b.z)
        blows = self._blows(kit, target.kit) * target.price
        if apart <= ENGAGED:
            return blows
        stride = kit.profile.movement if moving else 0.0
        best, pinned = 0.0, 0.0
        for gun in kit.guns:
            step = 0.0 if kit.is_heavy(gun) else stride
            short = max(0.0, apart - gun.range - step)
            if moving or not short:
                long = apart - w.CLOSING * step > gun.range / 2
                harm = (
                    self._shot(kit, gun, long, a.z - b.z >= FALL, target.sheltered, target.kit)
                    * w.OUT_OF_REACH**short
                )
                best, pinned = (
                    max(best, harm),
                    max(pinned, harm * (w.MOVE_TO_SEE if step else w.PIVOT_TO_SEE * moving)),
                )
        best, pinned = best * target.price, pinned * target.price
        if moving:
            charge = (
                w.CHARGE
                * blows
                * w.OUT_OF_REACH ** (w.CHARGE_FADING * max(0.0, apart - stride - w.CHARGE_DIE))
            )
            best, pinned = max(best, charge), max(pinned, w.CHARGE_UNSEEN * charge)
        return best if best == pinned or self._is_clear(post, target) else pinned

    def _is_clear(self, a: Stance, b: Stance) -> bool:
        """One line, from eye to eye, stands for the nine."""
        if b not in a.clear:
            start, end = sorted((*post.base.at, post.base.z + SIGHTING.eye) for post in (a, b))
            a.clear[b] = b.clear[a] = trace(self.fixtures.board, start, end).hit is None
        return a.clear[b]


def _shot(kit: Kit, gun: TrenchWeapon, long: bool, high: bool, cover: bool, target: Kit) -> float:
    apart = gun.range * long
    each = share_taken(gun, net_of(shot_modifiers(kit, gun, apart, FALL * high, cover)), apart, target)
    return each * (1 + w.FURTHER_SHOT * (gun.automatic - 1) + w.BLAST_INCH * gun.blast)


def _blows(kit: Kit, target: Kit) -> float:
    def blow(blade: TrenchWeapon, penalty: int) -> float:
        return share_taken(blade, net_of(blow_modifiers(kit, blade, target, False)) - penalty, 0, target)

    return max(
        (
            blow(blade, 0) + max((blow(second, 1) for second in kit.off_hand(blade)), default=0)
            for blade in kit.blades
        ),
        default=0.0,
    )
