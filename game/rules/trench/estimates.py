"""Quick guesses at what one model can do to another, for the AI to pick what is worth trying in earnest."""

import math
from collections.abc import Callable
from functools import cache

from game.rules.trench.armoury import Weapon
from game.rules.trench.attacks import blow_modifiers, shot_modifiers, weapon_harm
from game.rules.trench.battle import ENGAGED
from game.rules.trench.dice import Injury, Success, chances, success_dice
from game.rules.trench.field import FALL, SIGHTING, Field
from game.rules.trench.injury import Harm
from game.rules.trench.kit import Kit
from game.rules.trench.rolls import net_of
from game.rules.trench.state import Soldier
from game.table.bases import Base
from game.table.sight import trace

BLOOD, DOWN = 0.08, 0.17
"""The shares of a model's worth that a Blood marker and being Down take."""

_MOST_POSTS = 1500
_FADING = 0.88
"""What is left of a threat for each inch out of reach."""


def price(kit: Kit) -> float:
    return 5 + kit.cost / 14


@cache
def _loss(harm: Harm, armour: int, extra_blood: int) -> float:
    odds = chances(harm.against(armour).dice)
    lives = 1 - odds[Injury.OUT]
    return float(
        1 - lives + odds[Injury.DOWN] * DOWN + (lives * (1 + extra_blood) - odds[Injury.NOTHING]) * BLOOD
    )


@cache
def _bite(weapon: Weapon, net: int, long: bool, armour: int, helmet: bool) -> float:
    """The share of its target that one attack takes, on average."""

    def loss(critical: bool) -> float:
        harm = weapon_harm(weapon, weapon.range * long, critical)
        return _loss(harm, armour, harm.extra_blood(helmet))

    if "Flamethrower" in weapon.keywords:
        return loss(False)
    odds = chances(success_dice(net, attack=True))
    return odds[Success.PASS] * loss(False) + odds[Success.CRITICAL] * loss(True)


def bite(weapon: Weapon, net: int, apart: float, target: Kit) -> float:
    return _bite(weapon, net, apart > weapon.range / 2, target.armour, target.wears("helmet"))


class _Memo(dict["Post", float]):
    def __init__(self, work_out: Callable[["Post"], float]) -> None:
        self._work_out = work_out

    def __missing__(self, post: "Post") -> float:
        self[post] = found = self._work_out(post)
        return found


class Post:
    """A model at a spot. A search meets the same few again and again, so each remembers its guesses."""

    def __init__(self, guesses: "Estimates", kit: Kit, base: Base) -> None:
        self.kit, self.base, self.price = kit, base, price(kit)
        self.sheltered = bool(guesses.field.shelters(base))
        self.in_danger = guesses.field.in_danger(base.at)
        self.now = _Memo(lambda target: guesses.harm(self, target, moving=False))
        """The harm that it could do to an enemy from here."""
        self.soon = _Memo(lambda target: guesses.harm(self, target, moving=True))
        """The same, with a move first."""
        self.clear: dict[Post, bool] = {}


class Estimates:
    def __init__(self, field: Field) -> None:
        self.field = field
        self._posts: dict[tuple[str, Base], Post] = {}
        self._shot = cache(_shot)
        self._blows = cache(_blows)

    def post(self, soldier: Soldier, base: Base | None = None) -> Post:
        key = soldier.id, base or soldier.base
        post = self._posts.get(key)
        if post is None:
            if len(self._posts) > _MOST_POSTS:
                self._posts.clear()
            post = self._posts[key] = Post(self, self.field.kits[soldier.id], key[1])
        return post

    def harm(self, post: Post, target: Post, *, moving: bool) -> float:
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
                long = apart - 0.7 * step > gun.range / 2
                harm = (
                    self._shot(kit, gun, long, a.z - b.z >= FALL, target.sheltered, target.kit)
                    * _FADING**short
                )
                best, pinned = max(best, harm), max(pinned, harm * (0.45 if step else 0.1 * moving))
        best, pinned = best * target.price, pinned * target.price
        if moving:
            charge = 0.85 * blows * _FADING ** (1.5 * max(0.0, apart - stride - 2))
            best, pinned = max(best, charge), max(pinned, 0.4 * charge)
        return best if best == pinned or self._is_clear(post, target) else pinned

    def _is_clear(self, a: Post, b: Post) -> bool:
        """One line, from eye to eye, stands for the nine."""
        if b not in a.clear:
            start, end = sorted((*post.base.at, post.base.z + SIGHTING.eye) for post in (a, b))
            a.clear[b] = b.clear[a] = trace(self.field.board, start, end).hit is None
        return a.clear[b]


def _shot(kit: Kit, gun: Weapon, long: bool, high: bool, cover: bool, target: Kit) -> float:
    apart = gun.range * long
    each = bite(gun, net_of(shot_modifiers(kit, gun, apart, FALL * high, cover)), apart, target)
    return each * (1 + 0.85 * (gun.automatic - 1) + 0.1 * gun.blast)


def _blows(kit: Kit, target: Kit) -> float:
    def blow(blade: Weapon, penalty: int) -> float:
        return bite(blade, net_of(blow_modifiers(kit, blade, target, False)) - penalty, 0, target)

    return max(
        (
            blow(blade, 0) + max((blow(second, 1) for second in kit.off_hand(blade)), default=0)
            for blade in kit.blades
        ),
        default=0.0,
    )
