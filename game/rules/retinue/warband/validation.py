"""The limits on building a retinue."""

from collections import Counter
from collections.abc import Collection, Iterator

from game.engine.text import count, listed, typed
from game.engine.warband import Allowance, Entries, Rulings, Warband, whole
from game.rules.retinue.tables import (
    ANCESTRIES,
    ARCHETYPES,
    ATTRIBUTES,
    DOMAINS,
    FEATS,
    GEAR,
    RARE_ITEMS,
    ROLES,
    SPELLS,
    WEAPONS,
    Perk,
)
from game.rules.retinue.warband.profiles import (
    LASTING_CHANGES,
    FighterProfile,
    archetype_of,
    is_veteran,
    known,
    many,
    one,
    post_of,
    profile_of,
)

KIT = 3
VETERAN_KEYS = ("changes", "learned", "fear", "leads")
"""What a campaign adds to an entry. They count only in a retinue whose `veteran` trait is set."""

_NAMES: dict[str, Collection[str]] = {
    "archetype": ARCHETYPES,
    "domain": DOMAINS,
    "role": ROLES,
    "ancestry": ANCESTRIES,
    "boosts": ATTRIBUTES,
    "feats": FEATS,
    "learned": FEATS,
    "gear": (*WEAPONS, *GEAR, *RARE_ITEMS),
    "spells": SPELLS,
    "changes": LASTING_CHANGES,
}


def spent(warband: Warband) -> int:
    return sum(profile_of(warband, index).cost for index in range(len(warband.models)))


def faults(warband: Warband, rulings: Rulings) -> list[str]:
    found = [f"The retinue {fault}" for fault in _unknown(warband.traits)]
    found += _retinue_faults(warband)
    if not is_veteran(warband):
        found += _newcomer_faults(warband, rulings)
    for index, entry in enumerate(warband.models):
        name = typed(one(entry, "name"))
        found += [f"{name} {fault}" for fault in fighter_faults(warband, index)]
    return found


def fighter_faults(warband: Warband, index: int) -> list[str]:
    """Each is a sentence less its subject."""
    entry, profile = warband.models[index], profile_of(warband, index)
    found = [
        *_unknown(entry),
        *_training_faults(warband, entry),
        *_magic_faults(warband, entry, profile),
        *_kit_faults(warband, profile),
    ]
    if not is_veteran(warband):
        found += [f"has `{key}`, which only a campaign can give." for key in VETERAN_KEYS if key in entry]
        found += [
            f"has the {item}, which only a campaign can give."
            for item in many(entry, "gear")
            if item in RARE_ITEMS
        ]
    return list(dict.fromkeys(found))


def _unknown(entries: Entries) -> Iterator[str]:
    for key, names in _NAMES.items():
        for name in many(entries, key):
            if name not in names:
                yield f"has “{typed(name)}” as {key}, which these rules do not know."


def _retinue_faults(warband: Warband) -> Iterator[str]:
    archetype, name = archetype_of(warband), typed(one(warband.traits, "archetype"))
    profiles = [profile_of(warband, index) for index in range(len(warband.models))]
    if archetype.magical and one(warband.traits, "domain") == "Mortal":
        yield f"A {name} needs a magical Domain, not Mortal."
    leaders = sum(profile.leader for profile in profiles)
    if leaders > 1 or (leaders == 0 and not is_veteran(warband)):
        yield f"A retinue has exactly one Leader, and this has {leaders}."
    if is_veteran(warband) and not profiles:
        yield "A retinue needs at least one fighter."
    for role, number in Counter(one(entry, "role") for entry in warband.models).items():
        post = archetype.posts.get(role)
        if post is None and role in ROLES:
            yield f"{name} retinues have no {role} role."
        elif post and role != "Leader" and number > post.most:
            yield f"{name} may have {post.most} in the {role} role ({post.title}), and this has {number}."
    casters = sum(bool(profile.spells) for profile in profiles)
    if casters > archetype.casters:
        yield f"{name} may have {count(archetype.casters, 'Caster')}, and this has {casters}."


def _newcomer_faults(warband: Warband, rulings: Rulings) -> Iterator[str]:
    budget = whole(rulings, "budget")
    if (cost := spent(warband)) > budget:
        yield f"The retinue costs {cost} Crowns, {cost - budget} over the limit of {budget}."
    fewest = fewest_fighters(warband, rulings)
    if len(warband.models) < fewest:
        yield f"A new retinue needs at least {count(fewest, 'fighter')}, and this has {len(warband.models)}."


def fewest_fighters(warband: Warband, rulings: Rulings) -> int:
    return whole(rulings, "fewest_fighters") + archetype_of(warband).extra_fighters


def least_cost(fewest: int) -> int:
    """Of the cheapest new retinue of any archetype, unarmed."""
    ancestry = min(row.cost for row in ANCESTRIES.values())
    costs = []
    for archetype in ARCHETYPES.values():
        posts = {role: post.most for role, post in archetype.posts.items() if role != "Leader"}
        followers = sorted(ROLES[role].cost for role, most in posts.items() for _ in range(most))
        if (size := fewest + archetype.extra_fighters) <= 1 + len(followers):
            costs.append(ROLES["Leader"].cost + sum(followers[: size - 1]) + size * ancestry)
    return min(costs)


def _training_faults(warband: Warband, entry: Entries) -> Iterator[str]:
    title, boosts, feats = one(entry, "role"), many(entry, "boosts"), many(entry, "feats")
    if (role := ROLES.get(title)) is None:
        return
    if len(boosts) > role.boosts:
        yield f"has {count(len(boosts), 'boost')}; the {title} role gives {role.boosts}."
    elif len(set(boosts)) < len(boosts):
        yield "boosts one attribute twice."
    if role.boosts and any(boost in ATTRIBUTES and boost not in role.among for boost in boosts):
        yield f"may boost only {listed(list(role.among))}."
    if len(feats) > role.feats:
        yield f"has {count(len(feats), 'feat')}; the {title} role gives {role.feats}."
    for feat, times in Counter((*post_of(warband, entry).free, *feats, *many(entry, "learned"))).items():
        if times > 1:
            yield f"has the feat {typed(feat)} twice, counting those that come with the role."
    # Experience can buy the feats of other archetypes and Domains, but never their weapons.
    bound = [feat for feat in many(entry, "learned") if feat in FEATS and FEATS[feat].proficiency]
    for feat in (*feats, *bound):
        if feat in FEATS and not open_to(warband, FEATS[feat].who):
            yield f"cannot take {feat}, which is for {listed(list(FEATS[feat].who))} only."


def allowances(warband: Warband, index: int) -> dict[str, Allowance]:
    entry, profile = warband.models[index], profile_of(warband, index)
    if (role := ROLES.get(one(entry, "role"))) is None:
        return {}
    others = sum(bool(many(each, "spells")) for each in warband.models if each is not entry)
    magical = any(spell.domain == profile.domain for spell in SPELLS.values())
    spells = _most_spells(warband, entry) if magical and others < archetype_of(warband).casters else 0
    return {
        "boosts": Allowance(len(many(entry, "boosts")), role.boosts, "boost"),
        "feats": Allowance(len(many(entry, "feats")), role.feats, "feat"),
        "spells": Allowance(
            len(profile.spells),
            spells,
            "spell",
            free=bool(profile.spells) or not post_of(warband, entry).caster_cost,
        ),
        "gear": Allowance(_kit(profile), KIT, "kit slot", free=False),
    }


def could_have(warband: Warband, index: int | None, key: str, choice: str) -> bool:
    """With the right feats, if need be."""
    if index is None:
        return not (key == "domain" and choice == "Mortal" and archetype_of(warband).magical)
    entry, profile = warband.models[index], profile_of(warband, index)
    match key:
        case "role":
            return choice in archetype_of(warband).posts
        case "boosts":
            return (role := ROLES.get(one(entry, "role"))) is None or choice in role.among
        case "feats":
            return open_to(warband, FEATS[choice].who)
        case "spells":
            return SPELLS[choice].domain == profile.domain
        case "gear" if choice in WEAPONS:
            group = WEAPONS[choice].group
            return not group or group in profile.feats or open_to(warband, FEATS[group].who)
        case "gear":
            return _may_use(warband, profile, GEAR[choice].who)
    return True


def could_use(profile: FighterProfile, name: str) -> bool:
    """Whether a feat or an item would do anything for the fighter as it is armed."""
    row = FEATS.get(name) or GEAR.get(name) or RARE_ITEMS.get(name)
    return not row or not row.perks or any(_has_a_use(profile, perk) for perk in row.perks)


def idle_picks(profile: FighterProfile) -> list[str]:
    return [
        name
        for name in (*profile.feats, *(item.name for item in profile.gear))
        if not could_use(profile, name)
    ]


def flaws(warband: Warband, index: int) -> list[str]:
    profile = profile_of(warband, index)
    groups = {weapon.group for weapon in profile.weapons}
    chosen = known(many(warband.models[index], "feats"), FEATS)
    idle = [feat.name for feat in chosen if feat.proficiency and feat.name not in groups] + idle_picks(
        profile
    )
    found = [] if profile.weapons or profile.spells else ["has no weapon"]
    return found + ([f"has no use for {listed(idle)}"] if idle else [])


def _has_a_use(profile: FighterProfile, perk: Perk) -> bool:
    if perk.gives == "casting":
        return bool(profile.spells)
    if perk.gives == "primer":
        return any(weapon.primer for weapon in profile.weapons)
    spells = [spell for spell in profile.spells if spell.attacks or perk.gives == "range"]
    makes = {"melee": True, "shot": bool(profile.ranged_weapons), "spell": bool(spells)}
    return perk.gives.endswith("defense") or not perk.during or any(makes[kind] for kind in perk.during)


def _most_spells(warband: Warband, entry: Entries) -> int:
    spells = post_of(warband, entry).spells
    return max(spells, 1) if is_veteran(warband) else spells


def _kit(profile: FighterProfile) -> int:
    return sum(weapon.kit for weapon in profile.weapons) + sum(item.kit for item in profile.gear)


def _may_use(warband: Warband, profile: FighterProfile, who: tuple[str, ...]) -> bool:
    excused = bool(profile.spells) if "Casters" in who else "Magic Armor" in profile.feats
    return excused or open_to(warband, who)


def open_to(warband: Warband, who: tuple[str, ...]) -> bool:
    return not who or one(warband.traits, "archetype") in who or one(warband.traits, "domain") in who


def _magic_faults(warband: Warband, entry: Entries, profile: FighterProfile) -> Iterator[str]:
    post, most = post_of(warband, entry), _most_spells(warband, entry)
    if profile.spells and most == 0:
        yield f"cannot be a Caster: no {typed(post.title)} can."
    elif len(profile.spells) > most:
        yield f"knows {count(len(profile.spells), 'spell')}; the most is {most}."
    if len(set(many(entry, "spells"))) < len(many(entry, "spells")):
        yield "lists a spell twice."
    for spell in profile.spells:
        if spell.domain != profile.domain:
            yield f"cannot know {spell.name}, which belongs to the {spell.domain} Domain."


def _kit_faults(warband: Warband, profile: FighterProfile) -> Iterator[str]:
    if (kit := _kit(profile)) > KIT:
        yield f"carries {kit} kit; the most is {KIT}."
    for weapon in profile.weapons:
        if weapon.group and weapon.group not in profile.feats:
            yield f"needs the {weapon.group} feat to carry a {weapon.name}."
        if weapon.kit == 2 and profile.wears("shield"):
            yield f"cannot use a shield with a {weapon.name}."
    for slot in ("armor", "shield", "rare item"):
        if sum(item.slot == slot for item in profile.gear) > 1:
            yield f"has more than one {slot}."
    for item in profile.gear:
        if not _may_use(warband, profile, item.who):
            yield f"cannot use the {item.name}, which is for {listed(list(item.who))} only."
