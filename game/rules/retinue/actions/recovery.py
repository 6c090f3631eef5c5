"""Brace, Hide, Recover and Help: looking after oneself and others."""

from typing import ClassVar

from msgspec.structs import replace

from game.engine.dice import Dice, Faces
from game.engine.orders import Option, Order, Question
from game.engine.text import bold
from game.rules.retinue.actions.rule import AtFighter, FighterAction, turn_of
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.harm import lay_low, raise_up
from game.rules.retinue.perks import added_by, neighbours, perks_for
from game.rules.retinue.state import Effect, Fighter


class Brace(FighterAction):
    verb, name, key = "brace", "Brace", "b"
    does = "Braces"
    summary = "+1 Might defense die until it next activates."

    def why_not(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str | None:
        return "It is already Braced." if Effect("Braced", fighter.id) in fighter.effects else None

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        battle.state.give(fighter.id, "Braced", fighter.id)
        battle.say(f"{battle.name(fighter)} Braces.")
        if battle.has_feat(fighter, "Hold the Line") and (friends := neighbours(battle, fighter)):
            options = tuple(Option(each.id, battle.name(each)) for each in friends)
            neediest = min(friends, key=lambda each: (each.has("Braced"), not each.active, each.wounds))
            text = f"{bold('Choose whom')} {battle.name(fighter)} covers."
            chosen = battle.referee.choose(Question(fighter.side, text, options, neediest.id))
            battle.state.give(chosen, "Braced", fighter.id)
            battle.say(f"It Holds the Line for {battle.name(battle.state.models[chosen])}.")


class Hide(FighterAction):
    verb, name, does = "hide", "Hide", "Hides"
    summary = 'Enemies more than 6" away cannot shoot or cast at it.'

    def why_not(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str | None:
        if fighter.has("Hidden"):
            return "It is already Hidden."
        if "shoot" in turn_of(battle, fighter).done:
            return "It cannot Hide after shooting."
        if battle.pinners(fighter):
            return "A pinned fighter cannot Hide."
        return None if battle.ground.by_terrain(fighter.base) else 'No terrain is within 1".'

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        battle.state.give(fighter.id, "Hidden")
        battle.say(f"{battle.name(fighter)} Hides.")


class Rally(Dice[int], frozen=True):
    """The die of Recover and Help. Its value is the first number of its row: 1, 2, 4 or 6."""

    bonus: int
    rows: ClassVar[tuple[int, ...]] = (1, 2, 2, 4, 4, 6)

    def read(self, faces: Faces) -> int:
        return self.rows[min(faces[0] + self.bonus, len(self.rows)) - 1]


def _rally(
    battle: RetinueBattle,
    title: str,
    fighter: Fighter,
    verdicts: dict[int, str],
    helper: Fighter | None = None,
) -> int:
    perks = perks_for(battle, fighter, "recovery") + (perks_for(battle, helper, "help") if helper else [])
    row, faces = battle.referee.roll(Rally(1, sum(perk.by for perk in perks)))
    battle.tell_roll(title, fighter, faces, added_by(perks), verdicts.get(row, "Nothing happens."))
    return row


class Recover(FighterAction):
    verb, name, key, when_downed = "recover", "Recover", "f", True
    does, in_place_of, rallies = "tries to get up", "melee", True
    summary = "4 or more: Active with 1 Wound. 1: Stunned."

    def suppose(self, battle: RetinueBattle, fighter: Fighter, option: str) -> None:
        battle.state.change(fighter.id, status="Active", wounds=1)
        _gain_an_action(battle)

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        verdicts = {
            1: "It passes out.",
            4: bold("It gets up."),
            6: bold("It leaps up, with an extra action."),
        }
        row = _rally(battle, f"{battle.name(fighter)} tries to Recover", fighter, verdicts)
        if row == 1:
            lay_low(battle, fighter, "Stunned")
        elif row >= 4:
            raise_up(battle, fighter, "Active")
        if row == 6:
            _gain_an_action(battle)


def _gain_an_action(battle: RetinueBattle) -> None:
    if turn := battle.state.activation:
        battle.state.activation = replace(turn, actions=turn.actions + 1)


class Help(AtFighter):
    verb, name, friendly = "help", "Help", True
    does = "helps"
    summary = "6: Active. 4 or 5: Stunned becomes Downed. 1: Out of Action."
    no_target = 'No Downed or Stunned friend is within 1".'

    def why_not_target(
        self, battle: RetinueBattle, fighter: Fighter, target: Fighter, option: str
    ) -> str | None:
        if target.active:
            return f"{battle.name(target)} needs no Help."
        return battle.why_not_near(fighter, target.base, battle.name(target))

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        friend = battle.state.models[order.target]
        verdicts = {1: "It does more harm than good.", 6: bold("The friend gets up.")}
        if friend.status == "Stunned":
            verdicts[4] = bold("The friend comes round, and is Downed.")
        row = _rally(battle, f"{battle.name(fighter)} Helps {battle.name(friend)}", friend, verdicts, fighter)
        if row == 1:
            lay_low(battle, friend, "Out of Action")
        elif row in verdicts:
            raise_up(battle, friend, "Active" if row == 6 else "Downed")


BRACE, HIDE, RECOVER, HELP = Brace(), Hide(), Recover(), Help()
