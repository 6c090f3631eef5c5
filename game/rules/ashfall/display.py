"""Ashfall's models and terrain, as the screen shows and explains them."""

from msgspec.structs import replace

from game.engine.picture import Model, Rows
from game.engine.sides import NEUTRAL
from game.rules.ashfall.battle import SIGHTING, AshfallBattle
from game.rules.ashfall.state import AshfallModel
from game.skirmish.combat import Display
from game.table.terrain import Kind, Piece


def now_and_next(inches: tuple[float, ...], round: int) -> str:
    later = f', {inches[round]:g}" next round' if round < len(inches) else ""
    return f'{inches[min(round, len(inches)) - 1]:g}"{" now" * (len(inches) > 1)}{later}'


class AshfallDisplay(Display[AshfallBattle, AshfallModel]):
    sighting = SIGHTING

    def model(self, battle: AshfallBattle, model: AshfallModel) -> Model:
        card = battle.fixtures.cards[model.id]
        arriving = model.waiting and model.side != NEUTRAL
        if model.at is None:
            status = "Not yet here" if model.waiting else "Escaped" if model.escaped else "Spent"
        else:
            status = (
                "Activating"
                if model.id == battle.state.active
                else "Activated"
                if model.activated
                else "Ready"
            )
        return Model(
            model.id,
            model.side,
            replace(card, stats=(("Grit", str(model.grit)), ("Attack roll", f"1 die + {model.grit}"))),
            model.base if model.at else None,
            "To deploy" if arriving else status,
            ready=(model.can_act or arriving) and not model.activated,
            badge=str(model.grit) if model.grit else "",
            health=(model.grit, card.cost),
            tray="To deploy" if arriving else "",
        )

    def facts(self, battle: AshfallBattle) -> Rows:
        return (("Shooting range", now_and_next(battle.fixtures.track.shooting_range, battle.state.round)),)

    def describe(self, piece: Piece) -> str:
        if piece.is_low:
            return "A low obstacle: cross it freely, but do not stop on it. It hides nobody."
        sight = "It blocks sight." if piece.height > 1 else "It hides nobody."
        return {
            Kind.IMPASSABLE: f"No base can enter. {sight}",
            Kind.BUILDING: "Only its walls count; an open ruin has none.",
            Kind.DOOR: "A way through the wall.",
            Kind.LADDER: "Nobody climbs in Ashfall.",
            **dict.fromkeys((Kind.WALL, Kind.COVER, Kind.PLATFORM), f"Solid: go round it. {sight}"),
        }.get(piece.kind, "Difficult ground: moving through it costs double.")
