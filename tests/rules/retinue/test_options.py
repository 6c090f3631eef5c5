"""Each feat, rare item and spell does what its words say, and the AI casts every spell."""

from fractions import Fraction
from typing import get_args

import pytest

from game.ai import decide
from game.engine.warband import Warband
from game.planner.course import Course
from game.planner.errands import routes_to_attack
from game.planner.menace import Menace
from game.rules.retinue.state import Condition, Turn
from game.rules.retinue.tables import CONDITIONS, DOMAINS, FEATS, RARE_ITEMS, SPELLS
from game.rules.retinue.warband.system import RETINUE
from game.rules.retinue.warband.words import what_it_does
from game.skirmish.rules import battle_of
from game.storage.typed.warbands import ready_made
from game.ui.rulebook import explain
from tests.rules.retinue.games import (
    FAR,
    block,
    do,
    forecast,
    game,
    gone,
    health,
    man,
    order,
    refusal,
    round_end,
)

HERE, NEAR, ACROSS = (10, 10), (10, 11.5), (10, 20)
CHARGED, MOVED = Turn("b1", 1, ("charge",)), Turn("b1", 1, ("move",))


def owner(pick, at=HERE, *gear, **details):
    """With the feat or the rare item, or with neither."""
    return man(at, *gear, *[pick] * (pick in RARE_ITEMS), feats=(pick,) * (pick in FEATS), **details)


def card(now, verb, target="o1", option=None):
    return forecast(now, order(now, verb, target=target, option=option))


def striking(pick, *friends, foe=(), state=(), **details):
    now = game([owner(pick, HERE, "Mace", **details), *friends], [man(NEAR, **dict(foe))], **dict(state))
    return card(now, "melee")


def struck(pick, *friends, **state):
    return card(game([man(HERE, "Mace")], [owner(pick, NEAR), *friends], **state), "melee")


def shooting(pick, weapon="Shortbow", **state):
    return card(game([owner(pick, HERE, weapon)], [man(ACROSS)], **state), "shoot")


def shot(pick):
    return card(game([man(HERE, "Shortbow")], [owner(pick, ACROSS)]), "shoot")


def casting(pick, **state):
    blue = [owner(pick, spells=("Hellfire",))]
    return card(game(blue, [man(ACROSS)], domains=("Infernal", "Mortal"), **state), "cast")


def cast_at(pick):
    blue = [man(HERE, spells=("Hellfire",))]
    return card(game(blue, [owner(pick, ACROSS)], domains=("Infernal", "Mortal")), "cast")


def helping(pick):
    return card(game([owner(pick), man(NEAR, status="Stunned")], [man(FAR)]), "help", "b2")


def recovering(pick):
    now = game([owner(pick, status="Downed"), man((20, 5))], [man(FAR)])
    return card(now, "recover", "")


def hurdle(shown):
    return shown.also[0].odds


def dice(shown, row="Strike Pool"):
    """Might, Skill, and the face that each needs."""
    words = dict(shown.modifiers)[row].split()
    return int(words[0]), int(words[3]), int(words[-1][0])


FRIEND = man((10, 7))
POOLS = {
    "Lone Wolf": (striking, lambda pick: striking(pick, FRIEND), (0, 1, 0)),
    "Spiteful": (lambda pick: striking(pick, wounds=2), striking, (2, 0, 0)),
    "Scent of Blood": (lambda pick: striking(pick, foe={"wounds": 2}), striking, (1, 0, 0)),
    "Line Breaker": (lambda pick: striking(pick, state={"activation": CHARGED}), striking, (1, 0, 0)),
    "Planted Feet": (shooting, lambda pick: shooting(pick, activation=MOVED), (0, 1, 0)),
    "Kestrel Feather": (shooting, lambda pick: shooting(pick, activation=MOVED), (0, 0, -1)),
    "Black Candle": (casting, shooting, (1, 0, 0)),
    "Ogre's Belt": (striking, casting, (2, 0, 0)),
}
GUARDS = {
    "Dig In": (lambda pick: struck(pick, activation=CHARGED), struck, (2, 0, 0)),
    "Low Profile": (shot, cast_at, (0, 2, 0)),
    "Moth-Silk Cloak": (cast_at, struck, (0, 3, 0)),
}
"""Where it counts, where it does not, and how it changes the dice."""


@pytest.mark.parametrize("pick", [*POOLS, *GUARDS])
def test_it_changes_the_dice_when_it_says_and_not_otherwise(pick):
    (counts, idle, change), row = (POOLS | GUARDS)[pick], "Defense" if pick in GUARDS else "Strike Pool"
    plain, picked = counts(""), counts(pick)
    assert tuple(a - b for a, b in zip(dice(picked, row), dice(plain, row), strict=True)) == change
    assert (picked.success < plain.success) if pick in GUARDS else (picked.success > plain.success)
    assert idle(pick).chances == idle("").chances


def test_the_whetstone_crits_in_melee_alone():
    pick = "Grave-Iron Whetstone"
    assert (pick, "crits on 6") in striking(pick).modifiers and striking(pick).success > striking("").success
    assert shooting(pick).chances == shooting("").chances


def test_bonuses_to_rolls():
    assert [hurdle(shooting(pick, "Pistol")) for pick in ("", "Dry Powder")] == [
        Fraction(26, 36),
        Fraction(33, 36),
    ]
    assert [hurdle(casting(pick)) * 36 for pick in ("", "By Rote", "Black Candle")] == [26, 30, 30]
    assert hurdle(casting("By Rote", activation=MOVED)) * 36 == 26
    assert {each.label: each.odds * 6 for each in helping("Bonesetter").chances} == {
        "Active": 3,
        "Downed": 2,
        "no effect": 1,
    }
    assert [recovering(pick).success * 6 for pick in ("", "Hard to Kill", "Saint's Knuckle")] == [3, 4, 5]
    assert cast_at("Saint's Knuckle").success == cast_at("").success * Fraction(2, 3)


def test_the_mask_frightens_and_a_rallying_cry_steadies_friends_within_six_inches():
    def nerve(mask, cry, apart=5):
        now = game([man(HERE), owner(cry, (9 - apart, 10))], [owner(mask, (10, 16))])
        return None if refusal(now, "activate") else hurdle(card(now, "activate", "")) * 6

    assert nerve("", "") is None
    assert [nerve("Barrow Mask", *each) for each in (("",), ("Rallying Cry",), ("Rallying Cry", 7))] == [
        3,
        5,
        3,
    ]


def test_a_rallying_cry_counts_in_a_rout():
    def morale(pick):
        return hurdle(card(game([owner(pick), gone(), gone()], [man(FAR)]), "activate", "")) * 6

    assert (morale(""), morale("Rallying Cry")) == (2, 4)


@pytest.mark.parametrize(
    ("pick", "gear", "spells", "more"),
    [
        ("Long Eye", ["Sling"], (), 4),
        ("Long Eye", [], ("Hellfire",), 0),
        ("Far Caster", [], ("Hellfire",), 4),
        ("Far Caster", ["Sling"], (), 0),
        ("Long Stride", [], (), 1),
        ("Poacher's Boots", [], (), 2),
        ("Ogre's Belt", [], (), -1),
    ],
)
def test_it_changes_the_threat_by_the_inches_that_it_says(pick, gear, spells, more):
    def threat(pick):
        battle = battle_of(game([owner(pick, HERE, *gear, spells=spells)], [man(FAR)]))
        return Menace(battle, battle["b1"]).furthest

    assert threat(pick) - threat("") == more


@pytest.mark.parametrize(("pick", "verb", "reach"), [("Long Eye", "shoot", 16), ("Far Caster", "cast", 22)])
def test_the_referee_allows_the_longer_range_and_no_more(pick, verb, reach):
    def refused(gap):
        return refusal(
            game([owner(pick, HERE, "Sling", spells=("Hellfire",))], [man((10, 11 + gap))]), verb, target="o1"
        )

    assert not refused(reach) and f'the range is {reach}"' in refused(reach + 0.1)


def test_a_rare_item_shows_on_the_card_and_only_a_veteran_may_have_one():
    band = ready_made(RETINUE)["tallow-oath"]
    first = band.models[0]

    def carrying(*items, **traits):
        models = ({**first, "gear": (*first["gear"], *items)}, *band.models[1:])
        return Warband(band.name, band.rules, models, band.traits | traits)

    def faults(band):
        return " ".join(RETINUE.faults(band, RETINUE.default_rulings | {"budget": 3000}))

    might = [int(dict(RETINUE.card(each, 0).stats)["Might"]) for each in (band, carrying("Ogre's Belt"))]
    assert might[1] == might[0] + 2
    assert "only a campaign can give" in faults(carrying("Ogre's Belt"))
    assert faults(carrying("Ogre's Belt", veteran=1)) == ""
    assert "more than one rare item" in faults(carrying("Ogre's Belt", "Barrow Mask", veteran=1))
    assert not set(RARE_ITEMS) & {choice.name for field in RETINUE.model_fields for choice in field.choices}


def test_the_manual_gives_each_of_our_picks_in_the_builders_words():
    ours = [name for name, row in (FEATS | SPELLS).items() if row.ours]
    assert [name for name in (*ours, *RARE_ITEMS) if what_it_does(name) not in explain(RETINUE, name)] == []
    assert all(explain(RETINUE, name) for name in CONDITIONS)
    assert set(CONDITIONS) <= set(get_args(Condition))
    for name, domain in DOMAINS.items():
        assert sum(spell.domain == name for spell in SPELLS.values()) == 4 * bool(domain.casts_with)


# Spells


def coven(spell, blue=(), orange=(), *, caster=(), **state):
    """The caster is b1."""
    mage = man(HERE, spells=(spell,), boosts=("Wi", "RC"), **dict(caster))
    return game([mage, *blue], list(orange) or [man(FAR)], domains=(SPELLS[spell].domain, "Mortal"), **state)


def stat(now, model, name):
    return int(dict(now.picture.model(model).card.stats)[name].rstrip('"'))


@pytest.mark.parametrize(
    ("spell", "target", "changes"),
    [
        ("Halo", "b2", {"Defense": 2}),
        ("Dazzle", "o1", {"Melee": -2, "Ranged": -2}),
        ("Quicken", "b2", {"Move": 3, "Skill": 1}),
        ("Brand", "o1", {"Defense": -2}),
    ],
)
def test_a_spell_changes_attributes_until_its_caster_next_activates(spell, target, changes):
    before = coven(spell, [man((14, 10))], [man(ACROSS)])
    after = do(before, "cast", target=target, dice="66")
    assert {name: stat(after, target, name) - stat(before, target, name) for name in changes} == changes
    battle = battle_of(after).trial()
    battle.combat.activation.afresh(battle, battle["b1"])
    assert battle[target].effects == ()


def test_red_sight_and_oakhide_show_in_the_odds():
    def shot_by(mine=(), theirs=()):
        return card(game([man(HERE, "Shortbow", effects=mine)], [man(ACROSS, effects=theirs)]), "shoot")

    keen = shot_by([("Red-Eyed", "o1")])
    assert dice(keen)[2] == dice(shot_by())[2] - 1 and ("Red-Eyed", "crits on 6") in keen.modifiers
    assert dice(shot_by(theirs=[("Barked", "o1")]), "Defense")[0] == dice(shot_by(), "Defense")[0] + 3


@pytest.mark.parametrize(("die", "stays"), [(4, True), (3, False)])
def test_oakhide_is_kept_up_by_will(die, stays):
    now = do(coven("Oakhide", [man((14, 10))]), "cast", target="b2", dice="66")
    assert round_end(now, str(die)).state.models["b2"].has("Barked") == stays


def test_seeking_spark_needs_no_sight():
    now = coven("Seeking Spark", orange=[man(ACROSS)], pieces=[block(5, 15, 15, 16)])
    assert ("Volley", "+2 Skill defense") in card(now, "cast").modifiers


def test_a_route_can_be_sought_to_cast_a_spell_of_any_range():
    now = coven("Slow", orange=[man(ACROSS, wounds=1)], pieces=[block(7, 15, 13, 16)])
    battle = battle_of(now)
    course = Course(battle, "b1")
    assert routes_to_attack(course, next(course.moves()).mover, "o1")


def results(now, target):
    return [each.label for each in card(now, "cast", target).chances]


def test_what_follows_an_attack_spell():
    assert "Downed" not in results(coven("Cinder Grasp", orange=[man(NEAR)]), "o1")
    assert "−1 Wound and Afflicted" in results(coven("Briar Lash", orange=[man(NEAR)]), "o1")
    assert results(coven("Red Thread", orange=[man(ACROSS)]), "o1") == ["−1 Wound and Bleeding", "no effect"]
    now = coven("Siphon", orange=[man(ACROSS)], caster={"wounds": 1})
    ends = [each.result.models for each in battle_of(now).results(order(now, "cast", target="o1"))]
    assert {(end["o1"].wounds < 3, end["b1"].wounds) for end in ends} == {(True, 2), (False, 1)}


def test_borrowed_breath_raises_a_friend_and_drains_the_caster():
    after = do(coven("Borrowed Breath", [man((10, 17), status="Downed")]), "cast", target="b2", dice="66")
    assert health(after, "b2") == 1 and after.state.models["b1"].has("Drained")


def where_it_suits(spell):
    """A friend and an enemy are about to fight, and an unarmed caster has both in range."""
    row, sheltered = SPELLS[spell], {"status": "Downed"} if SPELLS[spell].effect == "Healed" else {}
    weapon = "Crossbow" if spell == "Red Sight" else "War Axe"
    friend, foe = ((10, 11.6), (10, 22)) if sheltered or weapon == "Crossbow" else ((10, 14), (10, 18))
    foe = {"Quicken": (10, 24), "Cinder Grasp": (7, 13), "Lacerate": (7, 15)}.get(spell, foe)
    blue = [man(friend, weapon, **sheltered), man((30, 4), activated=True)]
    orange = [man(foe, "War Axe"), man(FAR, activated=True)]
    return coven(row.name, blue, orange, activation=Turn("b1", 2))


def activation(now):
    while now.prompt and now.state.activation:
        yield (chosen := decide(now, "normal", 0).order)
        now = now.after(chosen, lambda dice: (min(5, dice.sides),) * dice.count)


@pytest.mark.parametrize("spell", SPELLS)
def test_the_ai_casts_each_spell_where_it_suits(spell):
    assert any(each.option == spell for each in activation(where_it_suits(spell)))


@pytest.mark.parametrize(("spell", "blessed"), [("Halo", "b3"), ("Red Sight", "b4")])
def test_the_ai_blesses_the_friend_who_can_use_it_and_not_the_worst_hurt(spell, blessed):
    blue = [man((7, 10), status="Stunned"), man((10, 17), "Sword"), man((15, 10), "Crossbow")]
    now = coven(spell, blue, [man((10, 22), "War Axe")], activation=Turn("b1", 2))
    assert next(each.target for each in activation(now) if each.verb == "cast") == blessed
