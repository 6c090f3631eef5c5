"""Why a best line is best: what it has that the tempting one lacks, in the rules' own words."""

import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, pairwise
from typing import Any, NamedTuple

from game.engine.orders import Order
from game.engine.scenario import Scenario
from game.engine.sides import NEUTRAL, other
from game.engine.text import count, listed, percent
from game.parts.exits import Exit
from game.parts.scores import MostPoints
from game.puzzles.tree import Line, Node
from game.puzzles.words import Step, line_text, steps_of
from game.skirmish.targets import END
from game.table.bases import gap
from game.table.lengths import inches

_MOST_MODIFIERS = 2
_MUCH = 1.25
_BESIDE = 1.0
_SUMS = ("To hit", "With its markers spent")
"""Rows of an odds card that only add up the others."""


class Reason(NamedTuple):
    theme: str
    hint: str
    """It names the idea, and not the orders."""
    text: str


def reason_for(scenario: Scenario[Any], root: Node, line: Line, tempting: Line) -> Reason:
    lines = _Lines(scenario, root, line, tempting)
    aim = root.task.aim
    ideas = lines.attacking() if aim.attacks else lines.guarding() if aim.guards else lines.gaining()
    reason = next(ideas)
    chance, instead = root.chance(tempting), line_text(lines.other) if lines.other else ""
    if not chance:
        contrast = ""
    elif not any(step.is_worth_telling for step in lines.other):
        contrast = f"To do nothing leaves {percent(chance)}."
    elif instead == line_text(lines.best):
        contrast = f"The next best spot gives {percent(chance)}."
    else:
        contrast = f"If instead {instead}, the chance is {percent(chance)}."
    return reason._replace(text=f"{reason.text} {contrast}".strip())


class _Lines:
    """Each way of telling gives the ideas that fit, the most particular first."""

    def __init__(self, scenario: Scenario[Any], root: Node, line: Line, tempting: Line) -> None:
        self.root, self.line, self.tempting, self.battle = root, line, tempting, root.battle
        self.best, self.other = (list(steps_of(scenario, root, each)) for each in (line, tempting))
        self.attacks, self.others = (
            [step for step in steps if step.attacks] for steps in (self.best, self.other)
        )

    def _name(self, id: str) -> str:
        return self.battle.name(self.battle[id])

    def _deeds(self) -> Iterator[Step]:
        """What only the best line does, besides moving and attacking."""
        shared = {(step.order.model, step.order.verb, step.order.option) for step in self.other}
        for step in self.best:
            plain = step.rule and not (
                step.attacks or step.rule.strides or step.rule.is_free or step.rule.is_move
            )
            if plain and (step.order.model, step.order.verb, step.order.option) not in shared:
                yield step

    def _what_it_does(self, step: Step) -> str:
        return f"{step.button.label}: {step.button.hint.rstrip('.')}." if step.button.hint else ""

    def attacking(self) -> Iterator[Reason]:
        last = self.attacks[-1] if self.attacks else self.best[-1]
        who = self._name(last.order.model)
        for step in self._deeds():
            if step is not last and not (step.rule and step.rule.rallies):
                hint = "It has something to do before the attack."
                yield Reason("Prepare first", hint, self._what_it_does(step))
        if last.forecast.template:
            caught = [
                self._name(id) for id in last.forecast.marked if self.battle[id].side != self.root.task.side
            ]
            if last.order.route:
                text = (
                    f"A blast aimed at the ground catches {listed(caught)}, and needs sight only of the spot."
                )
                yield Reason("Aim at the ground", "A blast need not be aimed at a model.", text)
            elif self.root.task.aim.kind == "pair":
                text = f"The blast on {self._name(last.order.target)} catches {listed(caught)} too."
                yield Reason("Two for one", "Look for enemies that stand close together.", text)
        if (first := self.best[0].order.model) != last.order.model:
            yield self._teamwork(first, last)
        for step in self.best:
            if step.rule and step.rule.rallies and not step.rule.is_free:
                text = f"{who} is down, but once it is up it can still attack."
                yield Reason("Never count it out", "A fallen model may yet do the job.", text)
        if last.order.verb == "mercy":
            yield Reason("Finish the fallen", "The fallen can be finished off.", self._what_it_does(last))
        rival = next((e for e in reversed(self.others) if e.order.target == last.order.target), None)
        if rival is None:
            yield from self._only_way(last)
            return
        if risk := next((e for e in self._gambles(self.other) if not any(self._gambles(self.best))), None):
            text = f"{who} can attack with no {risk.button.label}, whose roll may fail first."
            yield Reason("No needless risk", "A better spot is not worth every risk.", text)
        ours, theirs = ([step.order for step in steps] for steps in (self.attacks, self.others))
        if ours != theirs and Counter(ours) == Counter(theirs):
            text = (
                "The same attacks do better in this order, since the first bears on the odds of the second."
            )
            yield Reason("The right order", "It matters which attack comes first.", text)
        if len({step.order.verb for step in self.attacks}) > 1:
            first_attack = self.attacks[0].button.label
            text = f"After “{first_attack}”, {who} may still close in, and so gets both attacks."
            yield Reason("One after the other", "One attack need not rule out another.", text)
        if len(self.attacks) > len(self.others):
            text = f"{who} gets {count(len(self.attacks), 'attack')} in this way, and any of them may do it."
            yield Reason("More attacks", "Count how many attacks each way would give.", text)
        edge, kinds = (
            _edge(last, rival),
            [(e.order.model, e.order.verb, e.order.option) for e in (last, rival)],
        )
        if kinds[0] == kinds[1]:
            yield Reason("The right spot", "Where it attacks from matters.", f"From there the attack {edge}.")
        if kinds[0][0] == kinds[1][0]:
            hint = "Compare all the ways in which it can attack."
            yield Reason("The right weapon", hint, f"This attack {edge}.")
        hint = "It has to move first." if any(step.route for step in self.best) else "Weigh its attacks."
        yield Reason("The right model", hint, f"{who}’s attack {edge}.")

    def _gambles(self, steps: list[Step]) -> Iterator[Step]:
        """Moves that have to be rolled for."""
        unaimed = (step for step in steps if step.rule and step.rule.strides and not step.order.target)
        return (step for step in unaimed if step.before.after(step.order)[1:])

    def _teamwork(self, first: str, last: Step) -> Reason:
        who, helper = self._name(last.order.model), self._name(first)
        if any(step.order.model == first for step in self.attacks):
            text = f"If {helper} fails, {who} can still finish what is left, or try again."
            return Reason("Two chances", "Have a second attack ready, in case the first fails.", text)
        text = f"{helper} makes no attack, but its move helps {who}’s."
        return Reason("A helping hand", "It can help without attacking.", text)

    def _only_way(self, last: Step) -> Iterator[Reason]:
        who, routes = self._name(last.order.model), [step.route for step in self.best if step.route]
        length = sum(math.dist(*leg) for route in routes for leg in pairwise(route))
        if length and not self.root.allows(last.order):
            text = (
                f"{who} cannot make this attack from where it stands, but can after going {inches(length)}."
            )
        else:
            text = f"{who} has the attack with the best odds."
        yield Reason("Find the way", "Look at all the ways in which it can move.", text)

    def guarding(self) -> Iterator[Reason]:
        aim, threat = self.root.task.aim, self._threat()
        danger = threat or "the end of the " + self.battle.combat.round_word
        for step in self.attacks[-1:]:
            if step.order.target:
                target = self._name(step.order.target)
                text = f"The danger is {danger}, and a blow at {target} now may spoil that."
                text = (
                    f"The danger is {danger}, who can be stopped before acting." if target == threat else text
                )
                yield Reason("Strike first", "Attack is the best defence here.", text)
        for step in self._deeds():
            text = f"The danger is {danger}. {self._what_it_does(step)}"
            yield Reason("Dig in", "It has an action that helps.", text)
        mover = next((step for step in reversed(self.best) if step.route and step.stands), None)
        if mover and mover.stands and mover.order.model != aim.model:
            near = (each for each in self.battle.state.on_table() if gap(each.base, mover.stands) <= _BESIDE)
            pins = any(self.battle.name(each) == threat for each in near)
            how = "ties it up at close quarters" if pins else "stands where it spoils that attack"
            text = f"The danger is {danger}, and {self._name(mover.order.model)} {how}."
            yield Reason("In the way", "A model can shield another by where it stands.", text)
        if any(step.order.model == aim.model and isinstance(step.rule, Exit) for step in self.best):
            text = f"The danger is {danger}, and nothing harms a model that has Escaped."
            yield Reason("Time to go", "It need not stay on the table.", text)
        safe = self.root.chance(self.line) == 1
        where = "that spot is beyond it" if safe else "that spot gives it the worst odds"
        yield Reason("Out of harm’s way", "Find the safest spot.", f"The danger is {danger}, and {where}.")

    def _threat(self) -> str:
        """Whoever or whatever would do the harm, if the player did nothing."""
        idle = _leaf(self.root, (), met=False)
        for order, node in idle:
            if order.model and order.verb != END and node.battle[order.model].side != self.root.task.side:
                return self._name(order.model)
        ward = self.root.task.aim.model
        beasts = sorted(
            self.battle.state.on_table(NEUTRAL), key=lambda e: gap(e.base, self.battle[ward or e.id].base)
        )
        perils = (each.label for each in self.battle.perils())
        return next((self.battle.name(each) for each in beasts), next(perils, ""))

    def gaining(self) -> Iterator[Reason]:
        swing = self._swing()
        for step in self._deeds():
            text = swing or self._what_it_does(step)
            yield Reason("Do the job", "There is something to use on the table.", text)
        for step in self.attacks[-1:]:
            rivals = [each for each in self.others if each.order.target == step.order.target]
            if rivals and _weight(self.attacks) > _weight(rivals):
                yield from self.attacking()
            elif rivals and self.root.task.aim.activations == 1:
                text = "The attack is no stronger from there, but that spot counts for the score too."
                yield Reason("Two jobs at once", "Where it ends matters as much as the attack.", text)
            text = swing or f"{line_text([step])}, and that settles it."
            yield Reason("Make it count", "An attack can change the score.", text)
        risks = "".join(f" Its {step.button.label} may fail." for step in islice(self._gambles(self.best), 1))
        text = swing or f"It need not fight: it can get there in this one activation.{risks}"
        yield Reason("Feet win games", "Where it stands counts for more than an attack.", text)

    def _swing(self) -> str:
        """What the line does to the score, against doing nothing."""
        victory, side = self.battle.fixtures.victory, self.root.task.side
        ends = [
            path[-1][1].battle
            for path in (_leaf(self.root, self.line, True), _leaf(self.root, (), False))
            if path
        ]
        if not isinstance(victory, MostPoints) or len(ends) < 2:
            return ""
        gains, losses = Counter[str](), Counter[str]()
        for each in victory.scores:
            gains[each.label] += each.of(ends[0], side) - each.of(ends[1], side)
            losses[each.label] += each.of(ends[1], other(side)) - each.of(ends[0], other(side))
        clauses = []
        for label in gains:
            both = (("gains you", gains[label]), ("costs the enemy", losses[label]))
            if changes := [f"{words} {count(points, 'point')}" for words, points in both if points > 0]:
                clauses.append(f"{listed(changes)} for “{label}”")
        opening = "With no roll to fail" if self.root.chance(self.line) == 1 else "If it comes off"
        return f"{opening}, it {listed(clauses)}." if clauses else ""


def _edge(attack: Step, rival: Step) -> str:
    """What one has over the other, from the rows of their odds cards. It follows "the attack"."""
    ours, theirs = ({k: v for k, v in each.forecast.modifiers if k not in _SUMS} for each in (attack, rival))
    helps = [f"{k} ({v})" for k, v in ours.items() if k not in theirs and _helps(v)][:_MOST_MODIFIERS]
    hinders = [f"{k} ({v})" for k, v in theirs.items() if k not in ours and _hinders(v)][:_MOST_MODIFIERS]
    clauses = [f"has {listed(helps)}"] if helps else []
    clauses += [f"avoids {listed(hinders)}"] if hinders else []
    clauses += islice(_hurdles(attack, rival), 1)
    rolls = dict(rival.forecast.modifiers)
    differences = (
        f"is stronger: its “{k}” is {v}, where the other’s is {rolls[k]}"
        for k, v in ours.items()
        if rolls.get(k, v) != v
    )
    return listed(clauses) or next(differences, "has the better odds")


def _hurdles(attack: Step, rival: Step) -> Iterator[str]:
    """Rolls that both must pass, and that one is much likelier to."""
    ours, theirs = (
        {each.label.partition(" (")[0]: each.odds for each in step.forecast.also if each.tone != "bad"}
        for step in (attack, rival)
    )
    for label in (each for each in ours if ours[each] > _MUCH * theirs.get(each, 1)):
        yield f"has {percent(ours[label])} for “{label}”, where the other has {percent(theirs[label])}"


def _weight(attacks: list[Step]) -> Fraction:
    return sum((step.forecast.success for step in attacks), Fraction(0))


def _hinders(value: str) -> bool:
    return value.startswith("−") or value.endswith("defense")


def _helps(value: str) -> bool:
    return value.startswith(("+", "crits", "always")) and not _hinders(value)


def _leaf(node: Node, line: Line, met: bool) -> list[tuple[Order, Node]]:
    """The orders of everybody, with their results, on the surest way to that end."""
    path = []
    while node.met is None:
        order, line = node.next_order(line)
        if order is None:
            break
        results = node.after(order)
        node = max(results, key=lambda each: each[0] * abs(each[1].chance(line) - (not met)))[1]
        path.append((order, node))
    return path
