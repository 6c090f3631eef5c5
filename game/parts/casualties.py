"""What became of a side's models, for the end sheet."""

from collections.abc import Iterable

from game.engine.picture import Rows
from game.engine.text import typed
from game.skirmish.battle import AnyBattle
from game.skirmish.state import ModelState


def casualties(battle: AnyBattle, side: int) -> Rows:
    """Both sides get the same labels."""

    def named(models: Iterable[ModelState]) -> str:
        return ", ".join(typed(battle.fixtures.cards[each.id].name) for each in models) or "–"

    roster, display = battle.state.roster(side), battle.combat.display
    fallen = (each for each in roster if display.model(battle, each).fallen)
    return (
        (f"{battle.combat.model_word.title()}s", ""),
        ("Escaped", named(each for each in roster if each.escaped)),
        *([(display.fallen_word, named(fallen))] if display.fallen_word else []),
        (display.out_word, named(each for each in roster if each.out)),
    )
