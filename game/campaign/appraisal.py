"""What a fighter is worth to the AI, found by trying its attacks and its defense under the real rules."""

from copy import copy
from functools import lru_cache
from typing import Any

from game.campaign.lore import Taste
from game.campaign.roster import SYSTEM, EntriesKey, key_of
from game.engine.scenario import Setup
from game.engine.sides import BLUE, ORANGE
from game.engine.warband import PICTURE, Entries, Warband
from game.rules.retinue.actions.magic import casting_roll
from game.rules.retinue.actions.ranged import priming_roll
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.pools import melee_pools, shot_pools
from game.rules.retinue.rolls import Attempt, chances
from game.rules.retinue.state import Fighter
from game.rules.retinue.tables import FEATS, WEAPONS, Spell
from game.rules.retinue.warband.profiles import FighterProfile, profile_of
from game.rules.retinue.warband.validation import could_use
from game.scenarios.retinue.forest import FOREST
from game.skirmish.rules import SkirmishRules
from game.table.terrain import Table

PLAIN = 100.0
"""The worth of a Steady fighter with a Sword."""
_FAVOURED = 0.4
"""The share of attacks that come after a Charge, beside a friend and between wounded fighters."""
_LESSER_ATTACK = 0.25
"""Of fighting hand to hand and from afar, the lesser counts this much."""
_FULL_RANGE = 18.0
"""An attack with a shorter range than this finds a target less often."""
_HEX = 1.3
"""A spell that rolls no dice, in Wounds for each cast that works."""
_UNTRIED = {
    "Fear": 0.012,
    "ward": 0.03,
    "recovery": 0.03,
    "nerve": 0.015,
    "help": 0.012,
    "range": 0.007,
    "scramble": 0.02,
    "climb": 0.01,
    "Sa": 0.03,
}
"""For what no trial shows: the share of its worth that each point of a perk adds."""
_UNTRIED_FEAT = 0.025
_A_POINT_OF_NERVE = 0.012
_BARRED = 0.85
"""What is left of its worth for each attribute of 1, which forbids some actions."""

_SWORDSMAN: Entries = {"name": "A", "feats": ("One-Handed",), "gear": ("Sword",)}
_MACEMAN: Entries = {"name": "B", "feats": ("One-Handed",), "gear": ("Mace",)}


def worth(traits: Entries, entry: Entries, taste: Taste) -> float:
    return _worth(key_of(traits), key_of(entry, "name", PICTURE), taste)


@lru_cache(maxsize=20_000)
def _worth(traits: EntriesKey, entry: EntriesKey, taste: Taste) -> float:
    profile, melee, ranged, toughness = _tried(dict(traits), dict(entry))
    _, plain_harm, _, plain_toughness = _plain()
    lesser, greater = sorted((melee * taste.melee, ranged * taste.ranged))
    harm, values = (greater + _LESSER_ATTACK * lesser) / plain_harm, profile.equipped
    found = PLAIN * harm ** (1 - taste.guard) * (toughness / plain_toughness) ** taste.guard
    found *= (values["M"] / 6) ** taste.speed * _BARRED ** sum(value <= 1 for value in values.values())
    return float(found * (1 + _A_POINT_OF_NERVE * (values["Sa"] + values["Wi"] - 7) + _untried(profile)))


@lru_cache(maxsize=1)
def _plain() -> tuple[FighterProfile, float, float, float]:
    return _tried({}, _SWORDSMAN)


def _untried(profile: FighterProfile) -> float:
    useful = [perk for perk in profile.perks if could_use(profile, perk.source)]
    perks = sum(_UNTRIED.get(perk.gives, 0.0) * perk.by for perk in useful)
    feats = sum(not (FEATS[feat].perks or FEATS[feat].proficiency) for feat in profile.feats)
    return perks + _UNTRIED_FEAT * feats + profile.fear * _UNTRIED["Fear"]


@lru_cache(maxsize=1)
def _bout() -> tuple[SkirmishRules, Any]:
    ours, theirs = Warband("", SYSTEM.id, (_SWORDSMAN,) * 2), Warband("", SYSTEM.id, (_MACEMAN,))
    rules = SkirmishRules(FOREST, Setup(FOREST.info.id, Table(36, 36), (ours, theirs), {}))
    return rules, rules.start()


def _tried(traits: Entries, entry: Entries) -> tuple[FighterProfile, float, float, float]:
    """The Wounds that it deals hand to hand and from afar, and the attacks that it can stand."""
    rules, start = _bout()
    (id, friend), (foe,) = ([each.id for each in start.roster(side)] for side in (BLUE, ORANGE))
    # Setting up a battle takes longer than all the trials, so one is kept and only its fighter is changed.
    fixtures, profile = (
        copy(rules.battle(start).fixtures),
        profile_of(Warband("", SYSTEM.id, (entry,), traits), 0),
    )
    fixtures.profiles = {**fixtures.profiles, id: profile}
    battle = RetinueBattle(fixtures, state := start.copy())
    melee, ranged, suffered = 0.0, 0.0, 0.0
    state.change(id, at=(10.0, 10.0), wounds=profile.attributes["W"])
    state.change(foe, at=(11.0, 10.0))
    for favoured, share in ((False, 1 - _FAVOURED), (True, _FAVOURED)):
        if favoured:
            state.change(friend, at=(9.0, 10.0))
            for each in (id, foe):
                state.change(each, wounds=state.models[each].wounds - 1)
        it, enemy = state.models[id], state.models[foe]
        melee += share * max(melee_pools(battle, it, enemy, w, favoured).mean for w in profile.melee_weapons)
        ranged += share * _from_afar(battle, it, enemy)
        blows = [melee_pools(battle, enemy, it, WEAPONS[name], favoured) for name in ("Mace", "Rapier")]
        suffered += share * sum(
            each.mean for each in (*blows, shot_pools(battle, enemy, it, WEAPONS["Longbow"]))
        )
    return profile, melee, ranged, (profile.equipped["W"] + 1) / suffered


def _from_afar(battle: RetinueBattle, fighter: Fighter, foe: Fighter) -> float:
    profile = battle.profiles[fighter.id]
    attacks = [
        shot_pools(battle, fighter, foe, weapon).mean
        * _in_range(weapon.range[1])
        * (_passes(priming_roll(battle, fighter, weapon)) if weapon.primer else 1.0)
        for weapon in profile.weapons
        if weapon.range
    ]
    spells = sorted((_cast(battle, fighter, foe, spell) for spell in profile.spells), reverse=True)
    return max([0.0, *attacks, *spells]) + _LESSER_ATTACK * sum(spells[1:])


def _cast(battle: RetinueBattle, fighter: Fighter, foe: Fighter, spell: Spell) -> float:
    harm = shot_pools(battle, fighter, foe, spell).mean if spell.attacks else _HEX
    return harm * _passes(casting_roll(battle, fighter, spell)) * _in_range(spell.range[1])


def _in_range(inches: float) -> float:
    share: float = (min(inches, 1.5 * _FULL_RANGE) / _FULL_RANGE) ** 0.3
    return share


@lru_cache
def _passes(roll: Attempt) -> float:
    return float(chances(roll).get("pass", 0))
