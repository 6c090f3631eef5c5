"""What a player is asked in a round, and the buttons that they get."""

from game.engine.orders import Action, Order, Prompt
from game.engine.sides import SIDE_NAMES, other
from game.engine.text import bold, count, listed
from game.rules.retinue import nerve, rounds
from game.rules.retinue.battle import Battle
from game.rules.retinue.looting import LOOTING
from game.rules.retinue.state import Fighter


def prompt(battle: Battle) -> Prompt | None:
    state, turn = battle.state, battle.state.acting
    if state.phase != "activate" or (turn and turn.fleeing):
        return None
    side, fighters = rounds.deciding(battle), rounds.choices(battle)
    if state.reaction:
        text, aside = f"{battle.who(fighters[0])} was shot at: {bold('react')} with one free action.", ""
    elif turn:
        text, aside = (
            bold(f"Choose what {battle.who(fighters[0])} does."),
            f"{count(turn.actions, 'action')} left",
        )
    else:
        text = bold("Choose a fighter") + " to activate."
        aside = f"{SIDE_NAMES[other(side)]} activates next" if state.to_activate(other(side)) else ""
    return Prompt(side, text, tuple(each.id for each in fighters), aside)


def actions(battle: Battle, fighter: Fighter | None) -> list[Action]:
    state, passing = battle.state, []
    if not state.acting and (tokens := state.passes[state.turn]):
        hint = f"The enemy goes instead. {count(tokens, 'token')} left."
        passing = [Action(Order("pass"), "Pass", hint, "pass", "", None, rounds.why_not_pass(battle))]
    if fighter is None:
        return passing
    activating = []
    if unready := rounds.checks_first(battle, fighter):
        hint = f"It checks {listed(nerve.checks_due(battle, fighter))} before it acts."
        activating = [Action(Order("activate", fighter.id), "Activate", hint, "dice", "space")]
    label, hint = (
        ("No reaction", "Stays as it is") if state.reaction else ("End activation", "Skips what is unused")
    )
    end = Action(Order("end", fighter.id), label, hint, "end", "" if unready else "space", None, unready)
    return [*activating, *_deeds(rounds.begun(battle, fighter), fighter, unready), end, *passing]


def _deeds(battle: Battle, fighter: Fighter, unready: str | None) -> list[Action]:
    fighter, middle = battle.now(fighter), rounds.DEEDS.index(LOOTING)
    return [
        deed.button(battle, fighter, option, unready or rounds.why_not_fit(fighter, deed))
        for deed in (*rounds.DEEDS[:middle], *battle.deeds, *rounds.DEEDS[middle:])
        if deed.when_downed != fighter.active
        for option in deed.options(battle, fighter)
    ]
