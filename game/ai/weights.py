"""The AI's judgement, in points. An unhurt model of the usual might is worth 10."""

from typing import NamedTuple

MODEL = 10.0
WIN = 200.0
"""A stake that would win the game. The parts give every stake as a share of this."""
DOUBT_AT_THE_END = 50.0
"""The lead that gives about an 85% chance of winning in the last round."""
DOUBT = 110.0
"""The same, while the end is far off."""


class Weights(NamedTuple):
    """What a player minds, and how much. The defaults are those of `normal`."""

    # Models

    fight: float = 1.4
    """How much the models themselves count while the end is far off."""
    fight_a_round: float = 0.3
    """Nearer the end they count this much for each round that is left, this one included."""
    might: float = 1.0
    """The power to which a model's price is raised. At 0, all models count alike."""
    strain: float = 1.0
    """How much it counts that a side is near to losing its nerve."""
    company: float = 1.0
    """How much it counts to have friends near, where they steady a model."""
    huddle: float = 0.0
    """The cost of two friends that one blast of the enemy's could catch."""
    beast: float = 0.3
    """Harm to a neutral counts for this share of its price, since it helps the enemy too."""
    bounty: float = 0.7
    """The share of what rides on a model that is lost by degrees, as it is hurt."""
    escaped: float = 0.65
    """A model that has scored by leaving keeps this share of its worth."""
    yet_to_act: float = 0.8
    """The worth of having a model still to activate, which lets a side wait to see the enemy's move."""

    # Attacks in prospect, against attacks made

    this_round: float = 0.35
    """The attack of a model that has yet to activate."""
    next_round: float = 0.33
    """The attack that every model has in the next round."""
    first_blow: float = 0.15
    """More for the best attack of the side that activates next."""
    at_once: float = 1.05
    """An attack in the rest of the activation under way, or in a reaction."""
    lesser_use: float = 0.5
    """Of a move and an attack that a model could both still make, the lesser counts this much."""
    danger: float = 1.1
    """The enemy's attacks in prospect, against its own."""
    caution: float = 0.3
    """A side that is far ahead minds danger this much more, and one that is far behind this much less."""
    cover: float = 1.0
    """The power to which the advice on cover is raised. At 0, cover is ignored."""
    farther_targets: float = 1.0
    """An attack on any enemy but the nearest, when a model chooses its target."""
    overkill: float = 1.4
    """Attacks on one model are mostly wasted once they come to this many times what is left of it."""
    move_first: float = 0.9
    """An attack that needs a move for its range."""
    finding_sight: float = 0.8
    """The chance that a move brings a target into sight, if it is only just hidden."""
    well_hidden: float = 0.15
    """The same, for one that it would take two moves to see round."""
    too_far: float = 0.2
    """An attack that is just out of reach, since a later activation may make it."""
    too_far_an_inch: float = 0.85
    """What is left of that for each further inch."""
    pinned: float = 0.5
    """An engaged model's attack on anyone whom it is not engaged with."""

    # Getting to a stake

    sure: float = 0.8
    """The share of a stake that a model earns by being able to take it in its next activation."""
    patience: float = 0.55
    """What is left of that for each round more that it needs."""
    dawdling: float = 0.95
    """What is left for each round's walk, even where there is time for it."""
    in_hand: float = 0.8
    """An activation to come, against one that has been spent on the way."""
    whole_moves: float = 0.55
    """The share of a walk that is rounded up to whole moves."""
    second_errand: float = 0.5
    """A model counts this much at every stake but the one where it would do most."""
    reinforcing: float = 0.06
    """The share of a contested stake that any model there adds, however many are there already."""
    guarding: float = 0.15
    """The share of a stake that an enemy takes away by being there, where it takes an action."""
    last_ditch: float = 0.5
    """The same, where one action there could end the game."""

    closing: float = 0.15
    """For each round so far: the cost of each step in the square root of the inches to the enemy."""
    closing_in_passing: float = 0.35
    """The share of that which applies where there are stakes to go for."""


# What every player takes alike

MIGHT = 0.45
"""The share of a model's price that goes by the harm that it can do. The rest is for being there."""
MELEE_MIGHT = 0.35
"""An attack with no range makes a model this much as mighty as one that reaches across the table."""
LEAVING_AHEAD = 0.75
"""A model that leaves keeps this much more of its worth for a side far ahead, and less for one far behind."""
LEADER_IN_SIGHT = 8.0
"""The cost of deploying a leader in sight of all the enemy's half of the table."""
LEADER_ALONE = 2.0
"""The cost of deploying a leader away from all its friends."""
SECOND_ATTACK = 0.7
"""A second attack on one target, against the first."""
RALLY = 0.35
"""The attack of a model that must first get up."""
RISKY_MOVE = 0.55
"""The chance of getting a move that has to be rolled for."""
UNSEEN_TARGET = 0.25
"""A shot at a model that cannot be picked from afar."""
WAITING = 0.5
"""A round by which a stake can be put off, against a round's walk."""
TOO_LATE = 0.05
"""A model that cannot get to a stake in time, against one that can."""
WINNING_RUN = 0.8
"""The rounds that are not counted against a model which could win with one action at a stake."""
LEAST_RISK = 0.04
"""The chance of being caught by a hazard that a model has ample time to get clear of."""
WORTH_GOING_FOR = 0.15
"""Stakes are worth going for if together they are this share of a win."""
SHOOTING_DISTANCE = 10.0
"""A model that can shoot has no need to come nearer than this."""

# Which plans are tried

ATTACK_GUESS = 1.3
"""An attack is guessed at this many times its harm, since it also weakens the reply."""
OTHER_GUESS = 0.2
"""What any other action is guessed to add: this share of the model's danger, or of its target."""
TAKING_GUESS = 0.4
"""What taking a stake is guessed to add to being placed to take it."""
WORTH_A_ROLL = 0.1
"""The least that a move must gain if it has to be rolled for."""
URGENT_DANGER = 0.5
"""In who acts first, a model's danger against its own attack."""
URGENT_RALLY = 1.0
"""In who acts first, the points for a model that has to get up or come on."""
URGENT_STAKE = 0.25
"""In who acts first, what it stands to win against its own attack."""
