"""What a model can do in Ashfall, besides what its scenario adds."""

from abc import abstractmethod
from fractions import Fraction

from game.engine.dice import Contest
from game.engine.events import Attacked, Moved, Rolled, Throw
from game.engine.forecast import Chance, Forecast, Tone
from game.engine.odds import branches, tally
from game.engine.orders import OnRoute, Order, Snap
from game.engine.referee import Referee
from game.engine.text import bold, count
from game.rules.ashfall.battle import SIGHTING, AshfallBattle
from game.rules.ashfall.state import AshfallModel
from game.skirmish.action import ActionRule, Aiming, Span
from game.skirmish.targets import AtModel, End
from game.table.bases import gap, touching
from game.table.lengths import inches, within
from game.table.moves import Mover, route_cost, why_not_route
from game.table.sight.lines import sees, sight_lines


class Move(ActionRule[AshfallBattle, AshfallModel]):
    verb, name, key, is_move = "move", "Move", "m", True
    takes_route = True

    def stride(self, battle: AshfallBattle, model: AshfallModel, option: str) -> Mover:
        return battle.mover(model)

    def why_not_at(self, battle: AshfallBattle, model: AshfallModel, order: Order) -> str | None:
        return why_not_route(battle.board, battle.mover(model), order.route)

    def do(self, battle: AshfallBattle, model: AshfallModel, order: Order) -> None:
        cost = route_cost(battle.board, battle.mover(model), order.route)
        battle.state.change(model.id, at=order.route[-1])
        battle.referee.tell(Moved(f"{battle.name(model)} moves {inches(cost)}.", model.id, order.route))

    def hint(self, battle: AshfallBattle, model: AshfallModel, option: str) -> str:
        return f'Up to {battle.mover(model).allowance:g}".'

    def aim(self, battle: AshfallBattle, model: AshfallModel, option: str, allowed: bool) -> Aiming:
        contacts = (Snap(foe.base, 0, "base contact") for foe in battle.state.enemies(model))
        return OnRoute(battle.mover(model), (*battle.snaps(model), *contacts)), None

    def forecast(self, battle: AshfallBattle, model: AshfallModel, order: Order, legal: bool) -> Forecast:
        return Forecast(notes=battle.notes_at(model, last=True, at=order.route[-1]) if legal else ())


class GritContest(AtModel[AshfallBattle, AshfallModel]):
    """Both roll a die and add their Grit. The loser drops 1 Grit."""

    ranged: bool
    where: str
    """Of the enemies that it can be aimed at."""

    @abstractmethod
    def title(self, battle: AshfallBattle, model: AshfallModel, foe: AshfallModel) -> str: ...

    def do(self, battle: AshfallBattle, model: AshfallModel, order: Order) -> None:
        foe, referee = battle[order.target], battle.referee
        referee.tell(Attacked("", "shot" if self.ranged else "blow", model.id, foe.base.at))
        lead, faces = referee.roll(Contest(2, model.grit - foe.grit))
        winner, loser = (model, foe) if lead > 0 else (foe, model)
        unharmed = self.ranged and loser is model and battle.fixtures.track.losing_shooter_unharmed
        verdict = bold("A miss." if unharmed else battle.drop_text(loser))
        throws = tuple(
            Throw(
                each.side,
                (face,),
                f"+ {each.grit} Grit = {bold(str(face + each.grit))}",
                passed=each is winner,
            )
            for each, face in zip((model, foe), faces, strict=True)
        )
        referee.tell(
            Rolled(self.title(battle, model, foe), throws, verdict + " Ties go to the defender." * (not lead))
        )
        if not unharmed:
            battle.drop_grit(loser, by=winner)

    def hint(self, battle: AshfallBattle, model: AshfallModel, option: str) -> str:
        return f"{count(len(list(self.targets(battle, model))), 'enemy', 'enemies')} {self.where}"

    def forecast(self, battle: AshfallBattle, model: AshfallModel, order: Order, legal: bool) -> Forecast:
        foe = battle.state.models.get(order.target)
        if foe is None or foe.at is None:
            return Forecast()
        return Forecast(
            f"{self.name} {battle.name(foe)}",
            distance=gap(model.base, foe.base),
            lines=sight_lines(battle.board, SIGHTING, model.base, foe.base) if self.ranged else (),
            modifiers=(("Grit", f"{model.grit} v {foe.grit}"), ("A tie", "goes to the defender")),
            chances=self._chances(battle, model, foe, order) if legal else (),
        )

    def _chances(
        self, battle: AshfallBattle, model: AshfallModel, foe: AshfallModel, order: Order
    ) -> tuple[Chance, ...]:
        def hurt(referee: Referee) -> str:
            self.do(after := battle.trial(referee), model, order)
            return next((each.id for each in (foe, model) if after[each.id].grit < each.grit), "")

        odds: dict[str, Fraction] = tally(branches(hurt), lambda id: id)
        results: tuple[tuple[str, str, Tone], ...] = (
            (foe.id, "they are spent" if foe.grit == 1 else "they drop 1 Grit", "good"),
            ("", "a miss", "plain"),
            (model.id, "you are spent" if model.grit == 1 else "you drop 1 Grit", "bad"),
        )
        return tuple(Chance(label, odds[id], tone) for id, label, tone in results if id in odds)


class Shoot(GritContest):
    verb, name, key, ranged, where = "shoot", "Shoot", "s", True, "in sight and range"
    does = "shoots"

    def spans(
        self, battle: AshfallBattle, model: AshfallModel, option: str, target: AshfallModel | None = None
    ) -> tuple[Span]:
        return (Span(self.range(battle)),)

    def range(self, battle: AshfallBattle) -> float:
        return battle.fixtures.track.range_in(battle.state.round)

    def why_not(self, battle: AshfallBattle, model: AshfallModel, option: str) -> str | None:
        engaged = any(touching(model.base, foe.base) for foe in battle.state.enemies(model))
        return "A model touching an enemy cannot Shoot." if engaged else None

    def why_not_target(
        self, battle: AshfallBattle, model: AshfallModel, target: AshfallModel, option: str
    ) -> str | None:
        if not within(apart := gap(model.base, target.base), reach := self.range(battle)):
            return f'{battle.name(target)} is {inches(apart)} away; the range is {reach:g}".'
        return (
            None
            if sees(battle.board, SIGHTING, model.base, target.base)
            else f"{battle.name(target)} is out of sight."
        )

    def why_no_target(self, battle: AshfallBattle, model: AshfallModel, option: str) -> str:
        return f'No enemy in sight within {self.range(battle):g}".'

    def title(self, battle: AshfallBattle, model: AshfallModel, foe: AshfallModel) -> str:
        return f"{battle.name(model)} shoots {battle.name(foe)} at {inches(gap(model.base, foe.base))}"


class Strike(GritContest):
    verb, name, key, ranged, where = "strike", "Strike", "f", False, "in base contact"
    does, no_target = "strikes", "No enemy in base contact."

    def spans(
        self, battle: AshfallBattle, model: AshfallModel, option: str, target: AshfallModel | None = None
    ) -> tuple[Span]:
        return (Span(0.0, needs_sight=False),)

    def why_not_target(
        self, battle: AshfallBattle, model: AshfallModel, target: AshfallModel, option: str
    ) -> str | None:
        apart = gap(model.base, target.base)
        return None if within(apart, 0) else f"{battle.name(target)} is {inches(apart)} from base contact."

    def title(self, battle: AshfallBattle, model: AshfallModel, foe: AshfallModel) -> str:
        return f"{battle.name(model)} strikes {battle.name(foe)}"


class EndActivation(End[AshfallBattle, AshfallModel]):
    def do(self, battle: AshfallBattle, model: AshfallModel, order: Order) -> None:
        battle.state.moved = battle.state.acted = True


SHOOT, STRIKE = Shoot(), Strike()
ACTIONS = (Move(), SHOOT, STRIKE, EndActivation())
