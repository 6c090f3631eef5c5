"""A game of Ashfall on its table, and what befalls a model in it."""

import msgspec
from msgspec.structs import replace

from game.engine.dice import Contest
from game.engine.events import Hurt
from game.engine.scenario import Setup
from game.rules.ashfall.state import AshfallModel, AshfallState
from game.rules.ashfall.track import LAST_ROUND, Track
from game.rules.ashfall.warband import MOVE as MOVE
from game.rules.ashfall.warband import RADIUS, beast_card
from game.skirmish.battle import Battle, Fixtures
from game.skirmish.definition import Definition
from game.table.bases import Base, near
from game.table.lengths import Point
from game.table.moves import Mover
from game.table.sight.lines import Sighting, sees

SIGHTING = Sighting()


def chance_to_win(lead: int) -> float:
    """Of an attacker with that much more Grit than its target."""
    contest = Contest(2, lead)
    return float(sum(odds for faces, odds in contest.ways() if contest.read(faces) > 0))


class AshfallFixtures(Fixtures):
    def __init__(self, definition: Definition, setup: Setup) -> None:
        super().__init__(definition, setup)
        self.track = msgspec.convert(setup.rulings, Track)
        if definition.info.mission:
            # The track is a clock, and gives way to the mission's.
            self.track = replace(
                self.track, shooting_range=self.track.shooting_range[:1], ash=(0.0,) * LAST_ROUND
            )
        for id, neutral in self.neutrals.items():
            self.cards[id] = beast_card(neutral.name, neutral.strength)


class AshfallBattle(Battle[AshfallState, AshfallModel]):
    fixtures_type = AshfallFixtures
    fixtures: AshfallFixtures

    def spot(self, at: Point, radius: float = 0.0) -> Base:
        return Base(at, radius)

    def near(self, a: Base, b: Base, reach: float) -> bool:
        return near(a, b, reach) and sees(self.board, SIGHTING, Base(a.at), Base(b.at))

    def mover(self, model: AshfallModel) -> Mover:
        others = tuple(each.base for each in self.state.on_table() if each.id != model.id)
        return Mover(Base(model.at or (0.0, 0.0), RADIUS), self.pace(model, MOVE), blockers=others)

    def drop_text(self, model: AshfallModel) -> str:
        return self.name(model) + (" is spent." if model.grit == 1 else f" drops to Grit {model.grit - 1}.")

    def drop_grit(self, model: AshfallModel, text: str = "", by: AshfallModel | None = None) -> None:
        if model.grit == 1:
            self.spend(model, text, by)
        else:
            self.referee.tell(Hurt(text, model.id, "−1 Grit"))
            self.state.change(model.id, grit=model.grit - 1)

    def spend(self, model: AshfallModel, text: str, by: AshfallModel | None = None) -> None:
        self.referee.tell(Hurt(text, model.id, "Spent", removed=True))
        self.state.change(model.id, grit=0, at=None)
        self.on_removed(model, by)
