"""What a position is worth: the fighting as it stands, and what the scenario's aims make of it."""

from game.engine.sides import NEUTRAL, SEATS, other
from game.rules.retinue.battle import RetinueBattle, RetinueFixtures
from game.rules.retinue.morale import morale_of
from game.rules.retinue.rolls import passing
from game.rules.retinue.state import Fighter, RetinueState
from tools.old_ai.leads import Leads
from tools.old_ai.retinue import weights as w
from tools.old_ai.retinue.detailed_fighting import DetailedFighting
from tools.old_ai.retinue.evaluator import Evaluator, EvaluatorFactory, Lead
from tools.old_ai.retinue.exchange import Exchange, Wanted
from tools.old_ai.retinue.fighting import Fighting
from tools.old_ai.retinue.paths import paths_of


class RetinueValues:
    def __init__(self, fixtures: RetinueFixtures, evaluator: EvaluatorFactory, start: RetinueState) -> None:
        self.paths = paths_of(fixtures.ground)
        self.fighting = Fighting(fixtures, self.paths)
        self.detailed = DetailedFighting(self.fighting, fixtures, self.paths, start)
        self._evaluators = (
            Evaluator(self.paths, fixtures.profiles),
            evaluator(self.paths, fixtures.profiles),
        )

    def evaluator(self, mission: bool) -> Evaluator:
        return self._evaluators[mission]

    def worth(self, battle: RetinueBattle, side: int, mission: bool) -> float:
        state, evaluator = battle.state, self.evaluator(mission)
        if not state.verdict and not state.on_table():
            return evaluator.setting_up(battle, side)
        value = self.fighting.value
        material = sum(value(each) if each.side == side else -value(each) for each in state.models.values())
        if state.verdict:
            return evaluator.ended(battle, side, material)
        prospects = [0.0, 0.0]
        for figure, targets in _targets(battle, side, evaluator):
            if figure.active:
                prospects[figure.side != side] += self._prospect(battle, figure, targets)
        return evaluator.worth(battle, side, Lead(material, *prospects)) + w.PASSING * state.just_passed[side]

    def leads(self, battle: RetinueBattle, side: int) -> Leads:
        evaluator = self.evaluator(mission=True)
        leads = self._numbers(battle.state, side) | evaluator.leads(battle, side)
        if battle.state.verdict:
            return leads
        staying, leads["morale"] = {}, 0.0
        for each, due, fails in _morale_checks(battle):
            staying[each.id], sign = 1 - due * fails, 1 if each.side == side else -1
            leads["morale"] += sign * due * (w.USUAL_FLIGHT - fails) * self.detailed.value(each)
        targets = _targets(battle, side, evaluator)
        staying |= {each.id: 1 - doom for each, _ in targets if (doom := evaluator.doom(battle, each))}
        return leads | Exchange(battle, side, self.detailed, targets, staying).play()

    def _numbers(self, state: RetinueState, side: int) -> Leads:
        """Its leads in fighters, wherever they stand."""
        fighters = present = to_act = 0.0
        standing, guns, foe = [0, 0], [0.0, 0.0], other(side)
        for each in state.models.values():
            if each.at and each.side != NEUTRAL:
                sign = 1 if each.side == side else -1
                fighters += sign * self.detailed.value(each)
                present += sign
                if each.active:
                    standing[each.side] += 1
                    guns[each.side] += self.detailed.shooting(each)
                    to_act += sign * (not each.activated)
        ours, theirs = (
            guns[each] * min(1.0, standing[other(each)] / w.TARGETS_ENOUGH) for each in (side, foe)
        )
        return {
            "fighters": fighters,
            "present": present,
            "standing": standing[side] - standing[foe],
            "to act": to_act,
            "guns": ours - theirs,
        }

    def deep_worth(self, battle: RetinueBattle, side: int, lead: float) -> float:
        """`lead` is `leads`, weighed. Harm to a beast is no lead, since both sides gain by it."""
        state = battle.state
        lead += w.PASSING * state.just_passed[side] - sum(map(self.detailed.value, state.roster(NEUTRAL)))
        return self.evaluator(mission=True).deep_worth(battle, side, lead)

    def _prospect(self, battle: RetinueBattle, attacker: Fighter, targets: Wanted) -> float:
        """The harm that it is placed to do with what is left of its turn, and with its next."""
        state, prospect = battle.state, self.fighting.prospect
        one = two = 0.0
        for target, bounty in targets:
            with_one, with_two = prospect(attacker, target)
            if with_two * bounty > two:
                two = with_two * bounty
            if with_one * bounty > one:
                one = with_one * bounty
        if attacker.effects and attacker.has("Broken"):
            return w.BROKEN * w.NEXT_ROUND * two
        turn = state.activation
        if turn and turn.fighter == attacker.id:
            return w.NOW * (0.0, one, two, two)[turn.actions] + w.NEXT_ROUND * two * (
                not attacker.has("Aiming") or w.AIM_LAPSES
            )
        reaction = w.NOW * one if state.reaction and state.reaction.fighter == attacker.id else 0.0
        return reaction + two * (w.NEXT_ROUND if attacker.activated else w.THIS_ROUND)


def _morale_checks(battle: RetinueBattle) -> list[tuple[Fighter, float, float]]:
    """Each steady fighter that may soon check its morale, with the chances that it must, and would fail."""
    state, found = battle.state, []
    for side in SEATS:
        lost = state.tally(side, "Stunned", "Out of Action")
        spare = max(0, state.breaking_point(side) - lost)
        for each in state.on_table(side) if lost and spare < len(w.ROUT_TO_COME) else ():
            if each.active and not each.has("Broken"):
                found.append((each, w.ROUT_TO_COME[spare], 1 - float(passing(morale_of(battle, each)))))
    return found


def _targets(battle: RetinueBattle, side: int, evaluator: Evaluator) -> list[tuple[Fighter, Wanted]]:
    """Each figure that can act, and those whose harm by it would matter to that side."""
    wanted = [(figure, evaluator.bounty(battle, figure)) for figure in battle.state.on_table()]
    ours = [each for each in wanted if each[0].side == side]
    theirs = [each for each in wanted if each[0].side != side]
    # What the enemy could do to a beast is a loss only as far as the scenario wants it for itself.
    exposed = [*ours, *((figure, bounty - 1) for figure, bounty in theirs if figure.side == NEUTRAL)]
    return [
        (figure, theirs if figure.side == side else ours if figure.side == NEUTRAL else exposed)
        for figure, _ in wanted
        if figure.can_act
    ]
