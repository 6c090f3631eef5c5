"""Every weight of the Ashfall AI. A point of the final score is worth 10."""

POINT = 10.0  # a point of score, against everything below
CERTAIN = 100.0  # a sure win, against a likely one

# Fitted to the results of games that the AI played against itself
FIGHTING_WORTH = (0.0, 3.0, 13.0, 30.0)  # a model's strength at each Grit, against the point that it is
RELIC_RISK = (1.0, 0.37, 0.21, 0.19)  # how much of a relic a carrier of each Grit can expect to lose
PROSPECT = (0.67, 0.35)  # an attack in prospect, this round and next, against one made
CLAIM = 0.5  # a loose relic that it is nearest to, against one carried
DOUBT = (17.0, 44.0)  # the lead that makes a clear favourite at the end, and how much more at the start
FADE = 1.7  # strength loses its worth to points over the last 1 / this of the game

# Where the models stand
EAGERNESS = 0.2  # for a brawler, each inch from the nearest enemy against harm
ASH_AHEAD = 2  # the rounds of ash that it minds, against present gains
ASH_RISK = 0.05  # the least chance of being caught, when the way out of the ash is short
UNSEEN = (0.3, 0.8)  # an attack that needs a move to see, against a clear one: at least, and at most
UNSEEN_INCHES = 20  # the spare inches that would make such an attack sure
CLAIM_PATIENCE = 0.75  # what is left of a claim for each round that it is away
FAR_RELIC = 10.0  # moves beyond which one relic is as far as another
UNCONTESTED = 9.0  # the rounds that an enemy with no models is taken to need
NOT_OUR_GO = 0.3  # the share of a round lost by acting second
WHOLE_MOVES = (0.3, 0.7)  # the exact walk, against the whole moves that it takes
RACE_SHARPNESS = 2.5  # how surely a round's start wins the race for a relic

# The solved fight, for `hard`
SOLVED_TRUST = 0.95  # a win on paper, against what walls and ash can still undo
SOLVED_PLACING = 0.2  # attacks and relics in prospect, against the solution, which has counted most of them
SOLVED_RACE = 0.5  # a loose relic goes to whoever is nearest, against whoever acts next

# Which plans are tried
PLANS_A_MODEL = 24  # more spots for one model, against more models
MOST_SPOTS = 20  # spots for a model, against time
