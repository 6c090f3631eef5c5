"""Every weight of the Retinue AI. An average fighter is worth about 10."""

VICTORY = 300.0  # winning, against anything else
DEEP_VICTORY = 3  # so many times that for `hard`, where its leads can add up to more

# What a figure is worth
BODY, CROWNS_A_POINT = 6, 30  # a fighter for being there, against its cost in Crowns
BEAST_CROWNS = 360  # what a beast is taken to cost
LAST_WOUND, OTHER_WOUNDS = 0.55, 0.45  # being Active at all, against having all its Wounds
FALLEN = {"Downed": 0.36, "Stunned": 0.14}  # against being unhurt
EFFECTS = {  # a fighter under each, against one without
    "Afflicted": 0.87,
    "Bleeding": 0.88,
    "Braced": 1.0005,
    "Broken": 0.55,
    "Drained": 0.93,
    "Entangled": 0.9,
    "Fearsome": 1.04,
    "Frenzied": 1.05,
    "Slowed": 0.9,
    "Withered": 0.88,
}

# What one figure could do to another
HEX = 0.1  # a spell with no dice, against its target's worth
AGAIN, AGAIN_ON_FALLEN = 1.7, 1.1  # two attacks, against one
CLIMB_INCHES = 3  # an inch of height, against an inch of ground
CHARGE_SEEN, CHARGE_SEEN_INCHES = 0.7, 3  # a bare Charge against a blow in reach; spare inches to be sure
CHARGE_UNSEEN, CHARGE_UNSEEN_INCHES = 0.8, 6  # the same at best, with terrain between
SHOT, SHOT_AT_FALLEN = 0.85, 0.4  # a shot, against one in the open: cover is likely, the fallen come last
BLIND_SHOT = 0.7  # a Volley out of sight, against a shot in sight
MOVE_THEN_SHOOT, MOVE_TO_SEE = 0.9, 0.35  # a shot that needs a move for range, or for sight, against one now
BRACED = 0.88  # harm to a Braced target, against another

# Attacks in prospect
NOW, THIS_ROUND, NEXT_ROUND = 0.9, 0.5, 0.32  # against harm done, by when each could be made
BROKEN = 0.3  # a Broken fighter's attack, against a steady one's
AIM_LAPSES = 0.7  # next round's attack while Aiming, against now, since the Aim will be gone
DANGER = 0.75  # harm to come against harm to do: at 1, neither side would ever come forward
PASSING = 0.6  # having made the enemy commit first, against an attack

# Closing in
DRAW = {"Active": 1.0, "Downed": 0.9, "Stunned": 0.75}  # how strongly each kind of enemy draws fighters
FALLEN_PREY_INCHES = 6  # a fallen enemy nearby, against an Active one further off
ABSENCE = 4.0  # a fighter off the table, against one 16" away
# Distance against safety, so no stand-off lasts:
IMPATIENCE, IMPATIENCE_A_ROUND, PATIENT_ROUNDS = 0.17, 0.045, 12
FEW_ENEMIES = 0.3  # how much harder the last few enemies draw than many do
SHOOTING_DISTANCE, BRAWLING_DISTANCE, FAR = 10.0, 2.0, 60.0  # near enough, and too far to tell apart

# Prizes
# A prize in reach against one won; left an action; an action to spare:
SURE, PATIENCE, SPARE = 0.72, 0.78, 0.1
ACTION_IN_HAND, ACTIVATION_TO_COME = 0.85, 1.6  # against actions taken
EXACT_MOVES, WHOLE_MOVES, MOST_MOVES = 0.6, 0.4, 12  # the exact walk, against the whole moves that it takes
DOWNED_DELAY, STUNNED_DELAY, BROKEN_DELAY = 3, 9, 4  # the actions that each loses
BUSY_DELAY = 2  # sending one fighter to two buildings, against two
HAUL = (1.5, 0.04, 0.5)  # a Relic, a Crown and a weapon taken home, against this battle
NEAR_BUILDING = -0.5  # the actions to spare for which a building is worth a detour
BUILDINGS_NEAR_EDGE = 0.1  # an inch nearer the buildings, in choosing an edge
# A rout against fighters; nearing one, being in it:
ROUT, ROUT_NEAR, ROUTING, DOWNED_LOSS = 16.0, 0.7, 0.3, 0.4

# Which plans are tried
PLANS_A_FIGHTER = 14  # more plans for one fighter, against more fighters
PLANS_A_TARGET = 30  # more targets, against time
PLANS_A_LAST_MOVE, PLANS_A_FIRST_MOVE = 6, 10  # more spots, against time
URGENT_DANGER = 0.5  # a fighter's own danger against its chance to attack, in who acts first
NEAR_TARGET = 0.02  # an inch nearer, against a better target
# Heights, rough or a cluster, against an inch forward:
AWKWARD_START, CROWDED_START, CROWDED_INCHES = 20, 10, 2.1
SHORT_MOVE = 0.55  # every third move tried, against a full one
CLIMB_NEAR = 7  # inches within which raised prey is worth climbing to

# The detailed fighting, for `hard`
# A fighter for being there, against each enemy its attack takes:
HOLDING_OFF_ROUT, SHOOTING, MELEE = 7.0, 17.0, 2.5
BEAST = 0.5  # wounding a beast against a fighter, since it also helps the enemy to the last blow
LONG_RANGE, VOLLEY = 24.0, 1.2  # the range that counts in full; needing no sight, against needing it
THROUGH_COVER = (1.17, 1.02, 0.88)  # a shot against each number of cover dice, where 1 is the usual cover
# The target's reaction against the shot; its least; no shot:
RETURN_FIRE, DESPITE_RETURN_FIRE, CLOSE = 0.5, 0.4, 2.0
# The first and the last attack of each round, against one made:
EXCHANGE_NOW, EXCHANGE_NEXT = (0.9, 0.5), (0.5, 0.3)
EXCHANGE_FADING = 0.7  # each attack, against the one before
BEAST_ATTACK = 0.6  # a beast's at the round's end, against one made
SOON, FELLS = 0.8, 0.9  # the weight from which an attack is as sure as it gets to fell; how sure that is
PINNED = 0.35  # an attack on anyone else by a pinned fighter, against one by a free fighter
ALREADY_DOWN = 0.25  # an attack whose target has been brought down first, against one on time
VANTAGE, NO_VANTAGE = 0.75, 0.1  # a shot from a spot that a move finds, and with none found, against one now
GETS_UP = 0.5  # a Downed fighter's one attack, against that of an Active one
ROUT_TO_COME = (1.0, 0.45, 0.15)  # a morale check for each loss still to spare, against one that is due
USUAL_FLIGHT = 0.5  # the chance of failing it that the price of a rout has already counted
TARGETS_ENOUGH = 6  # the Active enemies that give a shooter its full worth
EXCHANGE_TARGETS = 3  # targets for each figure, against time

# The leads that `hard` judges by, each against the others. These are where the fit starts: see leads.toml
ATTACKS = {
    "acting": 1.0,  # harm in the rest of this activation
    "first blow": 1.0,  # in the next activation
    "this round": 1.0,  # in the others of this round
    "next round": 1.0,  # in the next
    "to act": 0.0,  # Active fighters that have yet to activate
}
LEADS = ATTACKS | {
    "fighters": 1.0,  # by the harm that each does, and its health
    "present": 0.0,  # fighters on the table
    "standing": 0.0,  # those of them that are Active
    "morale": 1.0,  # being near enough to friends to stand in a rout
}

# Loot the Dead
PURSE_CROWN, PURSE_WHEN_LOSING = 0.2, 1.3  # a Crown against fighters; less the chance of winning anyway
PRESENCE = 4.0  # being on the table at all, even Stunned, against health
DECISIVE, PAST_SAVING = 25.0, 0.3  # the lead that all but wins; fighters against purses once it is lost
DEAD_DANGER = 1.05  # with no clock, letting the enemy walk into range against walking into his
DEAD_LOOT, DEAD_DEFEAT = 0.5, 6  # loot against fighters; losing against a draw
LOITERING, LOITERING_A_ROUND = 0.1, 0.12  # closing in, against the usual
PURSE_UNBANKED, PURSE_AN_INCH = 0.6, 0.93  # a purse at the edge against one banked, and left for each inch
PURSE_URGENCY = 3.0  # banking a purse against attacking, in who acts first
DEEP_LOITERING = 2.0  # closing in for `hard`, against that for the others
DEAD_LEADS = {name: 1.3 * weight for name, weight in ATTACKS.items()} | {
    "fighters": 1.0,
    "present": PRESENCE,
    "standing": 0.0,
    "morale": 1.3,
    "rout": 2.5,  # how near the enemy is to one
}

# The Forest
RELIC, ESCAPE = 45.0, 10.0  # against each other
SECOND_HAND, ENEMY_CLAIM = 0.85, 0.5  # a helper against the searcher; the enemy's buildings against its own
FOREST_HARM, FOREST_DANGER, FOREST_LOOT = 0.6, 0.55, 0.2  # against Relics and Escapes
GETS_OUT = {"Active": 0.94, "Downed": 0.5, "Stunned": 0.12}  # a fighter on the table, against one Escaped
# The same with one Wound, and with all; crawling against a Move:
OUT_HURT, OUT_WOUNDS, CRAWL_PACE = 0.85, 0.15, 0.4
CAUGHT_ANYWAY, CAUGHT_NARROWLY, FLANK_UNKNOWN = 0.03, 0.3, 0.5  # a run from the trees, against being clear
NEXT_STRIP, WAY_OUT = 0.005, 0.002  # an inch nearer the trees, and an inch further from the edge
MOVES_A_ROUND, JUST_IN_TIME, SLACK_INCHES = 1.5, 0.3, 10  # rounds left, against the way to the edge
STAYING = (1.3, 1.3, 1.0, 0.6)  # in each early round, a fighter that stays to deny Escapes, against one gone
REFUGE_INCHES = 12.0  # how far it plans to run from the trees
DOOMED_URGENCY, BUILDING_URGENCY, NO_BUILDING = 3.0, 2, 9  # the trees and the buildings, in who acts first
# For `hard`, a search to come against one made; for each move to it; for each action past this round:
FIND_SURE, FIND_A_MOVE, FIND_PATIENCE = 0.92, 0.8, 0.95
CLOSE_RACE, THIS_ROUND_STILL = 2.0, 0.5  # the actions within which a race is open, and a search is in time
# The lead from which `hard` leaves; more for each building to search; its haste, against that of the others:
SAFE_LEAD, BUILDING_LEFT, DEEP_HASTE = 0.0, 5.0, 0.4
# A fighter gone then, against the lead; one at or near an edge:
LEAVING, NEARLY_OUT, OUT_AN_INCH = 5.0, 0.7, 0.93
FOREST_LEADS = {name: 0.85 * weight for name, weight in ATTACKS.items()} | {
    "relics": 55.0,  # found, and in prospect
    "escapes": ESCAPE,  # made, and to come
    "staying": 1.0,  # see STAYING
    "guns": 8.0,  # Active fighters by their shooting, while there are enemies to shoot
}

# The Horn
FELLING, FELLING_LATE = 16.0, 2  # the last blow on the unicorn against fighters, and more by the last round
HORN, CARRYING_OFF = 70.0, 110.0  # holding it, and being about to Escape with it
GRIP = {"Active": 1.0, "Downed": 0.55, "Stunned": 0.35}  # against a carrier on its feet
HORN_RACE = (0.8, 0.15)  # the nearest fighter to it, and the next
PINNED_CARRIER = 0.7  # the actions that being pinned costs
# An inch from the prize, against the fight:
STRAGGLING, STRAGGLING_INCHES, UNDEPLOYED_INCHES = 0.1, (8.0, 30.0), 12.0
UNICORN_WOUND = (BODY + BEAST_CROWNS / CROWNS_A_POINT) * OTHER_WOUNDS / 6
WEARING_DOWN = (0.0, 0.0, 0.5, 1.0)  # wounds on the unicorn in each round against later: they help both sides
UNICORN_BOUNTY, CARRIER_BOUNTY = 2.0, 6.0  # harm to each, against harm to a fighter
GATHERED_INCHES = 4.0  # near enough to the prize to take it over
HORN_LEADS = LEADS | {
    "gathered": 3.0,  # all being near the prize, as STRAGGLING counts it
    "last blow": FELLING,
    "horn": HORN,  # holding it, or leading the race to where it lies
    "horn late": HORN / 2,  # more for it by the last round
    "getting away": CARRYING_OFF,
}

# Scorched Stores
LIGHTING = 55.0  # a lit Blaze, against fighters
BURNING = (130.0, 75.0, 45.0, 26.0, 16.0)  # the fighter who would finish it, and those who could step in
BEFORE_LIGHTING, ABOUT_TO_BURN = 0.7, 0.8  # those before it is lit; an Interact in hand, against victory
RAID_FADING = 1.15  # a run at a Stockpile under fire, against a run at another prize
# A guard against the raid that it faces, by its distance:
GUARDING, GUARD_AN_INCH, GUARD_INCHES = 0.12, 0.9, 3
GUARD_FROM, GUARD_AGAINST = 20, 25  # the inches from which, and the raid against which, a fighter turns back
FAR_ENOUGH, OFF_CENTRE = 21.0, 0.2  # the enemy's walk to a Stockpile, against an inch from its defenders
DEEP_FAR_ENOUGH = 28.0  # the same walk for `hard`
MENACE_BOUNTY, MENACE_URGENCY, MENACE_LIT, MENACE_NAMED = (
    1.5,
    10,
    1.5,
    0.35,
)  # a raider, against another enemy
STORES_LOOT, STORES_CLOSING = 0.5, 0.4  # loot and closing in, against the raid
DEEP_CLOSING = 0.55  # closing in for `hard`, against its leads
STORES_LEADS = {name: 0.8 * weight for name, weight in ATTACKS.items()} | {
    "fighters": 1.0,
    "present": 0.0,
    "standing": 0.0,
    "morale": 1.3,
    "rout": 1.2,
    "raid": 0.55,  # the run at a Stockpile that is not yet alight
    "blaze": 1.2,  # and at one that is
    "burning": 60.0,  # a fighter that could finish a Blaze in one activation
    "guard": 0.06,  # a fighter by its own, times the raid that it faces
}
