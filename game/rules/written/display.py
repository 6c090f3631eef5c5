"""The models and the terrain of a rule file's game, as the screen shows and explains them."""

from collections.abc import Iterator
from typing import Any, cast

from msgspec.structs import replace

from game.engine.picture import NOT_YET_HERE, Model, Rows, Token
from game.engine.sides import NEUTRAL
from game.rules.written.battle import POSES, WrittenBattle, sighting_of
from game.rules.written.names import key_of
from game.rules.written.state import WrittenModel
from game.rules.written.warband import WrittenSystem
from game.rules.written.words import figure, shown, title_of
from game.skirmish.combat import Display
from game.table.terrain import Kind, Piece

_DIFFICULT = {
    "costs double": "moving through it costs double",
    "no effect": "it slows nobody in this game",
    "no entry": "no base can enter",
}


def now_and_next(values: tuple[Any, ...], round: int, unit: str = '"') -> str:
    later = f", {figure(values[round])}{unit} next round" if round < len(values) else ""
    return f"{figure(values[:round][-1])}{unit}{' now' if len(values) > 1 else ''}{later}"


class WrittenDisplay(Display[WrittenBattle, WrittenModel]):
    def __init__(self, system: WrittenSystem) -> None:
        self.system, self.file, self.sighting = system, system.file, sighting_of(system.file.terrain)
        self.felled = "" if system.file.spend else shown(system.file.out)
        self.out_word = title_of(system.file.out)

    def model(self, battle: WrittenBattle, model: WrittenModel) -> Model:
        card, full = battle.fixtures.cards[model.id], battle.kit(model.id).full
        arriving = model.waiting and model.side != NEUTRAL
        stats = tuple(
            (label, str(model.health) if key_of(name) == key_of(self.file.health) else value)
            for name, (label, value) in zip(self.file.stats, card.stats, strict=True)
        )
        return Model(
            model.id,
            model.side,
            replace(card, stats=stats) if self.file.spend else card,
            model.base if model.at else None,
            "To deploy" if arriving else self._status(battle, model),
            ready=(model.can_act or arriving) and not model.activated,
            badge=str(model.health) if model.health and (full > 1 or self.file.spend) else "",
            health=(model.health, full),
            pose=cast(Any, battle.pose(model.statuses)),
            tray="To deploy" if arriving else "",
        )

    def _status(self, battle: WrittenBattle, model: WrittenModel) -> str:
        if model.at is None:
            return NOT_YET_HERE if model.waiting else "Escaped" if model.escaped else title_of(self.file.out)
        if model.down:
            statuses = (battle.game.statuses[key] for key in model.statuses)
            return next(shown(each.name) for each in statuses if each.look.lower() in POSES)
        return (
            "Activating" if model.id == battle.state.active else "Activated" if model.activated else "Ready"
        )

    def tokens(self, battle: WrittenBattle, model: WrittenModel) -> Iterator[Token]:
        for status in (battle.game.statuses[key] for key in model.statuses):
            if status.look.lower() not in POSES:
                yield Token(status.look.lower() or "affliction", shown(status.name))

    def facts(self, battle: WrittenBattle) -> Rows:
        """The rulings that go by the round."""
        game = battle.game
        lengths = {name for each in game.actions if each.inches for name in each.inches.scope.used}
        return tuple(
            (
                title_of(name),
                now_and_next(
                    battle.fixtures.by_round[key],
                    battle.state.round,
                    '"' if f"rules.{key}" in lengths else "",
                ),
            )
            for name, entry in self.file.rulings.items()
            if isinstance(entry.value, tuple) and f"rules.{(key := key_of(name))}" in game.used
        )

    def describe(self, piece: Piece) -> str:
        terrain = self.file.terrain
        if piece.is_low:
            hides = "It gives cover." if "cover" in self.system.game.used else "It hides nobody."
            return f"A low obstacle: cross it freely, but do not stop on it. {hides}"
        sight = "It blocks sight." if piece.height > 1 else "It hides nobody."
        climb = "Climbing it costs its height." if terrain.heights else "Solid: go round it."
        return {
            Kind.IMPASSABLE: f"No base can enter. {sight}",
            Kind.BUILDING: "Only its walls count; an open ruin has none.",
            Kind.DOOR: "A way through the wall.",
            Kind.LADDER: "A move may use it, and pays its height."
            if terrain.heights
            else f"Nobody climbs in {shown(self.file.name)}.",
            **dict.fromkeys((Kind.WALL, Kind.COVER, Kind.PLATFORM), f"{climb} {sight}"),
        }.get(piece.kind, f"Difficult ground: {_DIFFICULT[terrain.difficult]}.")
