"""The offer to cut warbands down to the budget."""

from collections.abc import Callable, Sequence
from functools import partial

from game.engine.text import bold, count, typed
from game.engine.trimming import trim
from game.engine.warband import RuleSystem, Rulings, Warband
from game.ui.app import App
from game.ui.screens.parts.warband.totals import price


def offer_trim(
    app: App,
    system: RuleSystem,
    rulings: Rulings,
    warbands: Sequence[tuple[Warband, Callable[[Warband], object]]],
    as_it_is: Callable[[], object] | None = None,
) -> None:
    """Says what would go, and asks. Each warband comes with what is to be done with its trimmed self."""
    lines, takes = [], []
    for warband, take in warbands:
        if trimmed := trim(system, warband, rulings):
            budget, size = system.budget(trimmed.warband, rulings), len(trimmed.warband.models)
            head = f"{bold(typed(warband.name))}: {count(size, 'model')}, {price(budget.spent, budget.unit)}."
            lines += [head, *(f"• {change}" for change in trimmed.changes)]
            takes.append(partial(take, trimmed.warband))
        else:
            lines.append(f"No cuts would make {bold(typed(warband.name))} legal. Take another warband.")

    def take_all() -> None:
        for take in takes:
            take()

    budget = system.budget(warbands[0][0], rulings)
    title, text = f"Trim to {price(budget.limit, budget.unit)}", "\n".join(lines)
    answers: dict[str, Callable[[], object]] = {"Trim": take_all} if takes else {}
    answers |= {"Take it as it is": as_it_is} if as_it_is else {}
    if answers:
        app.ask(title, text, answers)
    else:
        app.message(title, text)
