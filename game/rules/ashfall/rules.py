"""Ashfall's rules: what may be ordered, and what comes of it."""

from game.engine.dice import Contest
from game.engine.events import Activated, Attacked, Hurt, Moved, Rolled, RoundBegan, Said, Throw
from game.engine.orders import Order
from game.engine.picture import Card, Rect
from game.engine.procedures import roll_off, strip, wholly_in
from game.engine.referee import Referee
from game.engine.sides import SEATS, SIDE_NAMES, other
from game.engine.text import bold, count, name, side_name
from game.rules.ashfall.state import Model, State
from game.rules.ashfall.track import LAST_ROUND, Track
from game.rules.ashfall.warband import RADIUS
from game.table.bases import Base, gap, touching
from game.table.board import Board
from game.table.lengths import Point, inches, within
from game.table.moves import Mover, route_cost, why_not_route, why_not_stand
from game.table.sight import Line, Sighting, sees, sight_lines
from game.table.terrain import Edge

MOVE = 6.0
ZONE_DEPTH = 6.0
HOME_EDGES: tuple[Edge, Edge] = ("south", "north")
SIGHTING = Sighting()


def chance_to_win(lead: int) -> float:
    """Of an attacker with that much more Grit than its target."""
    contest = Contest(2, lead)
    return float(sum(odds for faces, odds in contest.ways() if contest.read(faces) > 0))


class Rules:
    def __init__(self, board: Board, track: Track, cards: dict[str, Card]) -> None:
        self.board = board
        self.table = board.table
        self.track = track
        self.cards = cards

    def who(self, model: Model) -> str:
        return name(self.cards[model.id].name, model.side)

    def zone(self, side: int) -> Rect:
        return strip(self.table, HOME_EDGES[side], ZONE_DEPTH)

    def mover(self, state: State, model: Model) -> Mover:
        others = tuple(each.base for each in state.on_table() if each.id != model.id)
        return Mover(Base(model.at or (0.0, 0.0), RADIUS), MOVE, blockers=others)

    def choices(self, state: State) -> list[Model]:
        """The models that the side to decide may give an order to."""
        if state.phase == "deploy":
            return state.to_deploy(state.turn)
        if state.phase == "activate":
            return [state.models[state.active]] if state.active else state.to_activate(state.turn)
        return []

    # What may be ordered

    def why_not(self, state: State, order: Order) -> str | None:
        if state.phase == "choose":
            return None if order.verb == "first" and order.option in SIDE_NAMES[:2] else "Choose who starts."
        model = state.models.get(order.model)
        if model is None:
            return "Choose a model first."
        if refusal := self._why_not_with(state, model):
            return refusal
        match state.phase, order.verb:
            case "deploy", "place" if len(order.route) == 1:
                return self.why_not_place(state, model, order.route[0])
            case "deploy", _:
                return f"Choose where {self.who(model)} deploys."
            case _, "move":
                return self.why_not_move(state) or why_not_route(
                    self.board, self.mover(state, model), order.route
                )
            case _, "shoot" | "strike" | "seize":
                return self.why_not_act(state, model, order.verb) or self.why_not_at(
                    state, model, order.verb, order.target
                )
            case _, "end":
                return None
        return "A model can Move, Shoot, Strike or Seize."

    def _why_not_with(self, state: State, model: Model) -> str | None:
        if model.side != state.turn:
            return f"It is for {side_name(state.turn)} to decide."
        if model.grit == 0:
            return f"{self.who(model)} is spent."
        if state.phase == "deploy":
            return f"{self.who(model)} has already deployed." if model.at else None
        if model.activated:
            return f"{self.who(model)} has already activated this round."
        if state.active not in ("", model.id):
            return f"{self.who(state.models[state.active])} is still activating."
        return None

    def why_not_place(self, state: State, model: Model, at: Point) -> str | None:
        if refusal := why_not_stand(self.board, self.mover(state, model), at):
            return refusal
        if not wholly_in(Base(at, RADIUS), self.zone(model.side)):
            return f'The whole base must be within {ZONE_DEPTH:g}" of your own edge.'
        return None

    def why_not_move(self, state: State) -> str | None:
        return "The move is used." if state.moved else None

    def why_not_act(self, state: State, model: Model, verb: str) -> str | None:
        """Whatever the target."""
        if state.acted:
            return "The action is used: only one an activation."
        if verb == "shoot" and any(
            touching(model.base, foe.base) for foe in state.on_table(other(model.side))
        ):
            return "A model touching an enemy cannot Shoot."
        return None

    def why_not_at(self, state: State, model: Model, verb: str, target: str) -> str | None:
        if verb == "seize":
            at = state.relics.get(target)
            return self._why_not_seize(model, at) if at else "Choose a loose relic."
        foe = state.models.get(target)
        if foe is None or foe.side == model.side or foe.at is None:
            return "Choose an enemy on the table."
        distance = gap(model.base, foe.base)
        if verb == "strike":
            return (
                None if within(distance, 0) else f"{self.who(foe)} is {inches(distance)} from base contact."
            )
        if not within(distance, reach := self.track.range_in(state.round)):
            return f'{self.who(foe)} is {inches(distance)} away; the range is {reach:g}".'
        return (
            None if sees(self.board, SIGHTING, model.base, foe.base) else f"{self.who(foe)} is out of sight."
        )

    def _why_not_seize(self, model: Model, relic: Point) -> str | None:
        distance = gap(model.base, Base(relic))
        if not within(distance, self.track.seize_reach):
            return f'The relic is {inches(distance)} away; Seize needs {self.track.seize_reach:g}".'
        clear = sees(self.board, SIGHTING, Base(model.base.at), Base(relic))
        return None if clear else "A wall is in the way."

    def lines(self, model: Model, verb: str, target: Base) -> tuple[Line, ...]:
        """The sight lines that an action needs."""
        if verb == "strike":
            return ()
        return sight_lines(
            self.board, SIGHTING, model.base if verb == "shoot" else Base(model.base.at), target
        )

    def targets(self, state: State, model: Model, verb: str) -> tuple[str, ...]:
        if self.why_not_act(state, model, verb):
            return ()
        ids = state.relics if verb == "seize" else [foe.id for foe in state.on_table(other(model.side))]
        return tuple(id for id in ids if not self.why_not_at(state, model, verb, id))

    # What comes of it

    def obey(self, state: State, order: Order, referee: Referee) -> None:
        if order.verb == "first":
            state.first = SIDE_NAMES.index(order.option)
            referee.tell(Said(f"{side_name(state.first)} activates first in every round."))
            self._begin_round(state, referee)
        elif order.verb == "place":
            self._place(state, state.models[order.model], order.route[0], referee)
        else:
            self._activate(state, state.models[order.model], order, referee)

    def _place(self, state: State, model: Model, at: Point, referee: Referee) -> None:
        state.change(model.id, at=at)
        referee.tell(Moved(f"{self.who(model)} deploys.", model.id, (at,)))
        if state.to_deploy(other(state.turn)):
            state.turn = other(state.turn)
        elif not state.to_deploy(state.turn):
            state.phase = "roll off"

    def _activate(self, state: State, model: Model, order: Order, referee: Referee) -> None:
        if not state.active:
            state.active = model.id
            referee.tell(Activated(f"{self.who(model)} waits." if order.verb == "end" else "", model.id))
        if order.verb == "move":
            cost = route_cost(self.board, self.mover(state, model), order.route)
            state.change(model.id, at=order.route[-1])
            state.moved = True
            referee.tell(Moved(f"{self.who(model)} moves {inches(cost)}.", model.id, order.route))
        elif order.verb == "seize":
            state.seize(model.id, order.target)
            state.acted = True
            referee.tell(Said(f"{self.who(model)} seizes a {bold('relic')}."))
        elif order.verb != "end":
            self._attack(state, model, state.models[order.target], order.verb == "shoot", referee)
            state.acted = True
        if self._wiped_out(state):
            state.phase, state.active = "over", ""
        elif order.verb == "end" or not self._has_more_to_do(state, state.models[model.id]):
            self._end_activation(state)

    def _attack(self, state: State, attacker: Model, defender: Model, shot: bool, referee: Referee) -> None:
        referee.tell(Attacked("", "shot" if shot else "blow", attacker.id, defender.base.at))
        lead, faces = referee.roll(Contest(2, attacker.grit - defender.grit))
        loser = defender if lead > 0 else attacker
        unharmed = shot and loser is attacker and self.track.losing_shooter_unharmed
        verdict = bold("A miss." if unharmed else self._drop_text(loser))
        if lead == 0:
            verdict += " Ties go to the defender."
        title = f"{self.who(attacker)} {'shoots' if shot else 'strikes'} {self.who(defender)}"
        if shot:
            title += f" at {inches(gap(attacker.base, defender.base))}"
        throws = tuple(
            Throw(model.side, (face,), f"+ {model.grit} Grit = {bold(str(face + model.grit))}")
            for model, face in zip((attacker, defender), faces, strict=True)
        )
        referee.tell(Rolled(title, throws, verdict))
        if not unharmed:
            self._drop_grit(state, loser, referee)

    def _drop_text(self, model: Model) -> str:
        return self.who(model) + (" is spent." if model.grit == 1 else f" drops to Grit {model.grit - 1}.")

    def _drop_grit(self, state: State, model: Model, referee: Referee, text: str = "") -> None:
        referee.tell(Hurt(text, model.id, "Spent" if model.grit == 1 else "−1 Grit", model.grit == 1))
        if model.grit > 1:
            state.change(model.id, grit=model.grit - 1)
        else:
            state.relics.update(dict.fromkeys(model.relics, model.base.at))
            state.change(model.id, grit=0, at=None, relics=())

    def _has_more_to_do(self, state: State, model: Model) -> bool:
        if model.grit == 0:
            return False
        return not state.moved or any(
            self.targets(state, model, verb) for verb in ("strike", "seize", "shoot")
        )

    def _wiped_out(self, state: State) -> bool:
        return not all(state.left(side) for side in SEATS)

    def _end_activation(self, state: State) -> None:
        state.change(state.active, activated=True)
        state.active, state.moved, state.acted = "", False, False
        if state.to_activate(other(state.turn)):
            state.turn = other(state.turn)
        elif not state.to_activate(state.turn):
            state.phase = "round end"

    # Steps that nobody orders

    def advance(self, state: State, referee: Referee) -> None:
        if state.phase == "round end":
            self._raise_track(state, referee)
            return
        deploying = state.phase == "roll to deploy"
        winner = roll_off(referee, "Who deploys first" if deploying else "Who chooses the first to activate")
        if winner is not None:
            state.turn, state.phase = winner, "deploy" if deploying else "choose"

    def _raise_track(self, state: State, referee: Referee) -> None:
        if state.round == LAST_ROUND:
            state.phase = "over"
            return
        self.ash_falls(state, state.round + 1, referee)
        if self._wiped_out(state):
            state.phase = "over"
        else:
            state.round += 1
            self._begin_round(state, referee)

    def ash_falls(self, state: State, level: int, referee: Referee) -> None:
        caught = [model for model in state.on_table() if self.track.covers(self.table, model.base, level)]
        if depth := self.track.ash_in(level):
            nobody = "" if caught else " Nobody is caught."
            referee.tell(Said(bold(f'The ash reaches {depth:g}" in.') + nobody))
        buried = self._bury(state, caught, level) if self.track.buries_in(level) else 0
        for model in caught:
            self._drop_grit(state, state.models[model.id], referee, f"In the ash, {self._drop_text(model)}")
        if buried:
            referee.tell(Said(bold(f"The ash buries {count(buried, 'relic')}.")))

    def _bury(self, state: State, caught: list[Model], level: int) -> int:
        lying = [id for id, at in state.relics.items() if self.track.covers(self.table, Base(at), level)]
        for id in lying:
            del state.relics[id]
        for model in caught:
            state.change(model.id, relics=())
        return len(lying) + sum(len(model.relics) for model in caught)

    def _begin_round(self, state: State, referee: Referee) -> None:
        state.phase, state.turn = "activate", state.first
        for model in state.on_table():
            state.change(model.id, activated=False)
        referee.tell(RoundBegan(f"Round {state.round}", state.round))
