"""Every weight of the Trench AI. An average model is worth about 10."""

# What a model is worth
BODY, COST_A_POINT = 5, 14  # a model for being there, against its cost
BLOOD, DOWN, BLESSING = 0.08, 0.17, 0.04  # each, against the model's worth
TOUGH, IN_DANGER = 0.35, 0.2  # an unspent Tough, and standing in wire, against the model's worth
# Models against points in the last turn, and more for each to come:
MODELS_AT_THE_END, MODELS_A_TURN = 0.4, 0.25
ROUT = 60.0  # fleeing, against models
DOWN_LOSS, STAYS_DOWN = 0.3, 0.3  # for morale, a model Down against one dead; more if it has activated

# The chance of fleeing, for `hard`
# The losses from each enemy activation; those Down at a later check; the least doubt about their number:
DEAD_AN_ATTACK, DOWN_AN_ATTACK, DOWN_AT_A_CHECK, LEAST_DOUBT = 0.25, 0.1, 0.5, 0.1
# The share of possible attacks that go for the Leader; their harm against Tough; living a turn longer:
AT_THE_LEADER, THROUGH_TOUGH, LEADER_LASTS = 0.4, 0.4, 0.9

# What one model could do to another
OUT_OF_REACH = 0.88  # what is left of a threat for each inch too far
CLOSING = 0.7  # the share of a move that is spent getting out of long range
# A shot that needs a move for sight against a clear one; for a Heavy gun:
MOVE_TO_SEE, PIVOT_TO_SEE = 0.45, 0.1
CHARGE, CHARGE_UNSEEN = 0.85, 0.4  # a Charge against a blow in reach, and one out of sight against that
CHARGE_DIE, CHARGE_FADING = 2, 1.5  # the inches of die that it counts on; further ones, against a shot's
FURTHER_SHOT, BLAST_INCH = 0.85, 0.1  # an Automatic's next shot and an inch of Blast, against the first shot

# Attacks in prospect
PROSPECT, THREAT = 0.35, 0.45  # harm that it could do next, and suffer, against harm done
OTHER_TARGETS = 0.15  # every target, against the best
STILL_TO_ACT = 1.5  # an enemy that has yet to activate, against one that has
BLOODIED, FROM_DOWN = 0.85, 0.8  # an attacker with each Blood marker, or Down, against a fresh one

# Which plans are tried
PLANS_A_MODEL = 30  # more models, against time
LEAST_MOVES, MOST_MOVES, PLANS_A_MOVE, MOVES_A_TARGET = 8, 24, 3, 8  # more spots and targets, against time
# The budget from which second moves are planned, and from how many of a reserve's spots, against time:
THOROUGH_PLANS, ENTRIES = 100, 3
WORTH_A_DASH, WORTH_A_SHOT = 0.15, 0.1  # the least gain, against the risk of ending the activation
LEAST_DASH = 1.5  # the inches that are worth that risk
BLEEDING_TARGET, FRESH_TARGET = 0.35, 0.2  # each Blood marker, and being yet to act, against another target
BLAST_SHORT = 0.95  # how far short of a model a Blast is aimed, against its radius
INTO_MELEE = 0.1  # a shot into a melee, against a clear one
CHARGE_MARGIN, SURE_CHARGE, DOWN_INCHES, BLOOD_INCHES = 0.5, 7.0, 2, 0.5  # a weak target, against a near one
BLESSED_COST = 20  # a second Blessing, against a dearer friend
URGENT_DANGER, RESERVE_URGENCY = 0.5, 3.0  # danger, and entering, against an attack, in who acts first

# Bloody Fog
POINT = 5.0  # a victory point, against models
LATENESS = 0.6  # what is left of a score at the end for each turn until then
STRIDE, DOWN_MOVE = 6.0, 0.5  # the inches that it counts on in a turn, and the share of them when Down
SURVIVAL, AN_INCH = 0.75, 0.99  # being at the marker a turn later, and from an inch further, against now
GETS_THERE, BARELY, BY_DASH = 0.97, 0.15, 0.6  # a walk to the marker against being there; a long one; a Dash
CROWDING = 4  # how sharply a fourth model at the marker counts for less than a third
QUARTERS = (0.0, 0.2, 0.5, 1.0, 1.05)  # each number of quarters, against the Secondary Objective
AT_THE_FRONT = 0.8  # a Leader by the marker, against its point scored
WALK_PACE, WALK_SPARE, WALK_HOPE = 1.3, 0.1, 0.5  # for the Long Walk: moves a turn; hopes against arrivals
FRONT_COST, FRONT_INFILTRATOR, FRONT_RANGE, FRONT_HEAVY = 50, 3, 12, 2  # each against armour, in who deploys
DEEP_WIN = 0.15  # winning for `hard`, against that for the others: it gambles only as far as that pays

# The leads that `hard` judges by, each against the others. These are where the fit starts: see leads.toml
FOG_LEADS = {
    "models": 1.0,  # by their cost and health, fading as the turns run out
    "blood": 0.0,  # fewer Blood markers
    "down": 0.0,  # fewer models Down
    "in reserve": 0.0,  # models yet to come on
    "to act": 0.0,  # models on the table that have yet to activate
    "rout": 80.0,  # being less likely to flee
    "first shot": 0.1,  # the best attack of the side that acts next
    "this turn": 0.25,  # the best of each model that has yet to activate
    "targets this turn": 0.03,  # all of theirs
    "on holders": 1.0,  # the share that they would take of models at the marker
    "next turn": 0.35,  # the best attack of each model
    "targets next turn": 0.05,  # all of theirs
    "scored": POINT,  # points at the marker so far
    "marker": POINT,  # those likely this turn
    "marker later": POINT,  # and in later ones
    "holders": 0.0,  # those that it would give as it stands
    "quarters": POINT,  # points likely for the Secondary Objective
    "dead": POINT,  # points for the enemy's dead
}
