"""Every weight of the mission AI. An average model is worth about 10."""

# What is at stake
STAKE = 200.0  # all the points that a side could score, against models
ENDING = 160.0  # an ending brought about, against models
TIE_BREAK = 2.0  # each thing that breaks a tie, against models
AHEAD_AT_THE_END = 25.0  # leading in the last round, against models
SPARE_POINTS = 1.5  # the points worth playing for, against those that win at once
LATENESS = 0.72  # what is left of a score at the end that can still be lost, for each round until then
HORIZON = 4  # the rounds that it looks ahead, where the last is far off or unknown
FIGHT_AT_THE_END, FIGHT_A_ROUND = 0.35, 0.35  # models against points in the last round; more for each to come
MOST_FIGHT = 1.8  # early on, whoever wins the fight still has time for the rest

# Contests for a marker
PROSPECT = 0.7  # a marker as good as won, against one won
UNOPPOSED = 0.5  # the enemies that an empty site is taken to have
EXPECTED_RIVALS = 0.5  # the models that the enemy is taken to expect at each site
AT_HAND, AWAY, PATIENCE = 0.95, 0.8, 0.5  # a model at work, just short of it, and for each round's walk more
TOO_LATE = 0.1  # a model that cannot get there before the end, against one that can
HELD_NOW = 0.7  # a marker held now, against one held as the round ends
TRAVEL = 0.45  # one round's travel, against the arrival
SEARCH = 0.75  # a marker yet to be searched, against its chance of being real
HUNT, CARRIER = 0.6, 0.7  # a carrier against a loose marker; how it counts as its own escort
RESCUE = 0.6  # getting to a fallen carrier, against the enemy getting there

# Runs for an edge or a zone
CARRYING_OFF, CARRYING_SLOPE = 0.9, 0.5  # a carrier at the exit against one gone; less from across the table
RUNNING, RUNNING_SLOPE = 0.75, 0.55  # the same for a model that scores by getting there
ACROSS = 40.0  # the inches that count as across the table

# Danger
HAZARDS = {"remove": 14.0, "harm": 4.0, "slow": 1.0}  # being caught, against models
HAZARD_ROUNDS, HAZARD_RISK = 3, 0.05  # the rounds of growth that it minds; the least chance of being caught
UNKNOWN_EDGE = 0.25  # a hazard that may come from another edge, against one that will not
BEASTS = {"weak": 1.0, "even": 2.5, "monster": 5.0}  # being a neutral's prey, against models
BEAST_REACH, BEAST_FADING = 8.0, 0.7  # the inches within which it strikes, and what is left for each more
BEAST_HURT = 3.0  # a neutral put out, against being its prey once

# The fight
WOUNDED = 0.5  # wounds on a model that scores when out, against putting it out
MODEL, MOST_BOUNTY = 10.0, 6.0  # a prize on a model's head, against the model
CLOSING, CLOSING_IN_PASSING = 1.0, 0.35  # closing in, where only the fight scores and where more does
ALOOFNESS, NEAR_ENOUGH = 2.0, 6.0  # standing off, against danger, for the systems that have no such weight
ROUT_SPOILS, ROUT_ROUNDS = 2.0, 2  # more for a Retinue fight, whose loser routs, with so many rounds to go
ESCAPED = 11.0  # a Retinue fighter that has left, against one that is out
ASHFALL_FIGHT = 0.45  # an Ashfall model's worth in its own scenario, against that here
URGENCY = 0.15  # a model's errand against an attack, in who acts first

# Which plans are tried
AIMS = 2  # errands for one model, against time
WORTH_AN_ERRAND = 0.3  # the least gain

# How far and how well a model moves
DASH = 1.3  # a Trench model's round, against its Movement
YET_TO_ACT = 0.8  # an activation to come, against one taken
FALLEN = 0.35  # a model off its feet, against one standing
LAST_WOUND = 0.7  # a model that one more wound would fell, against one unhurt
