"""A further look where the choice is close: to the end of the activation, and then to the one after it."""

from typing import Any, NamedTuple

from msgspec import msgpack

from game.ai.outcomes import Appraiser
from game.ai.search import Effort, Plan, activations
from game.planner.course import is_decided
from game.planner.errands import certain_win

_QUICK = Effort(sketched=2, planned=1, width=1, margin=2.5, spacing=2.2)
_MOST_STEPS = 6
"""How many more plans of one activation are played after the first."""
_REPLY_TRUST = 0.7
"""A quick search for the next activation errs too, so only this share of what it finds is counted."""


class Look(NamedTuple):
    plans: int
    """How many of the best plans it takes in, at most."""
    close: float
    """It leaves out a plan that was judged this much worse than the best, in an even game."""
    likely: float
    """It follows each result that is as likely as this, and always the likeliest."""
    replies: bool
    """It goes on to the next activation."""
    budget: int
    """It takes in no more plans once so many results have been judged for this decision."""
    sharp: float = 0.0
    """It is not taken where all the plans are within this of each other, since little is at stake there."""


def played_on(appraiser: Appraiser, plans: list[Plan], looks: tuple[Look, ...]) -> list[Plan]:
    """The best few of `plans`, judged again by each look in turn. They come with the best first."""
    if not plans:
        return plans
    ahead, spread = _Ahead(appraiser), abs(plans[0].worth - plans[-1].worth)
    guesses = {plan.orders[0]: plan for plan in reversed(plans)}
    plans = [plan for plan in plans if guesses[plan.orders[0]] is plan]
    for look in (each for each in looks if spread >= each.sharp):
        # The surer the result, the less any choice can move it.
        least = plans[0].worth - look.close * (1 - plans[0].worth ** 2)
        close = [guesses[plan.orders[0]] for plan in plans[: look.plans] if plan.worth >= least]
        if len(close) < 2 or ahead.spent > look.budget:
            break
        plans = [
            plan._replace(worth=plan.worth + ahead.missed(plan, look, 1.0, _MOST_STEPS))
            for rank, plan in enumerate(close)
            if rank < 2 or ahead.spent <= look.budget
        ]
        plans.sort(key=lambda plan: -round(plan.worth, 9))
    return plans


class _Ahead:
    """Plays both sides quickly. What it returns is for the side of the appraiser that it was made with."""

    def __init__(self, appraiser: Appraiser) -> None:
        self._appraiser, self.spent = appraiser, 0
        self._best: dict[bytes, Plan | None] = {}

    def missed(self, plan: Plan, look: Look, chance: float, steps: int) -> float:
        """What the guess at a plan's worth has missed. `chance` is that of getting to where it starts."""
        results = sorted(plan.results, key=lambda result: -result[0])
        missed = 0.0
        # Results that end the activation are unlike those that do not, so each kind stands for its own.
        for goes_on in (True, False):
            kind = [(odds, state) for odds, state in results if bool(state.acting) == goes_on]
            followed = kind[:1] + [each for each in kind[1:] if each[0] * chance >= look.likely]
            if followed and (look.replies or (goes_on and steps)):
                gains = (o * self._gain(plan, state, look, o * chance, steps) for o, state in followed)
                missed += sum(gains) * sum(odds for odds, _ in kind) / sum(odds for odds, _ in followed)
        return missed

    def _gain(self, plan: Plan, state: Any, look: Look, chance: float, steps: int) -> float:
        """What comes of the next plan from one result of `plan`, against what was guessed."""
        own, battle = self._appraiser, self._appraiser.rules.battle(state)
        playing = state.phase == battle.combat.activation.phase and not is_decided(battle)
        if not (prompt := playing and battle.phase.prompt(battle)) or (state.acting and not steps):
            return 0.0
        mover = own if prompt.side == own.side else Appraiser(own.judge, prompt.side, own.style)
        if not (best := self._best_plan(mover, state)):
            return 0.0
        sign = 1 if mover is own else -1
        if not state.acting:
            return _REPLY_TRUST * sign * (best.worth - mover.worth(state))
        # The activation is the searching side's own, so it is that side which judges a reaction to it.
        if mover is not own:
            best = Plan(own.expected(best.results, plan.retreats), best.orders, best.results, plan.retreats)
        gain = best.worth - own.expected([(1.0, state)], plan.retreats)
        return gain + self.missed(best, look, chance, steps - 1)

    def _best_plan(self, mover: Appraiser, state: Any) -> Plan | None:
        if (key := msgpack.encode(state)) not in self._best:
            battle = mover.rules.battle(state)
            if won := certain_win(battle):
                plans = [Plan(1.0, won.orders, won.results)]
            else:
                plans = activations(mover, battle, _QUICK)
            self.spent += sum(len(plan.results) for plan in plans)
            self._best[key] = plans[0] if plans else None
        return self._best[key]
