"""Ashfall's warbands: 8 Grit shared among 3 to 6 models."""

from itertools import combinations_with_replacement

from game.engine.picture import BEAST_FIGURES, Card, Figure
from game.engine.text import typed
from game.engine.warband import Budget, Entries, Field, Picker, RuleSystem, Rulings, Warband
from game.table.lengths import radius_of

RADIUS = radius_of(32)
MOVE = 6.0
TOTAL_GRIT = 8
MOST_GRIT = 3
FEWEST_MODELS, MOST_MODELS = 3, 6

SPREADS = tuple(
    spread
    for size in range(FEWEST_MODELS, MOST_MODELS + 1)
    for spread in combinations_with_replacement(range(MOST_GRIT, 0, -1), size)
    if sum(spread) == TOTAL_GRIT
)

_NAMES = (
    "Arden",
    "Birk",
    "Cael",
    "Dorrit",
    "Esk",
    "Farrow",
    "Grell",
    "Hobb",
    "Isk",
    "Jessop",
    "Kell",
    "Lorne",
)
_ROLES = {1: "Stray", 2: "Drifter", 3: "Veteran"}
_FIGURES = {
    1: (Figure("wanderer", "pistol", head="hood"), Figure("wanderer", "shortbow")),
    2: (Figure("wanderer", "musket", head="hat"), Figure("wanderer", "crossbow", head="cap")),
    3: (Figure("wanderer", "long-rifle", head="helm"), Figure("wanderer", "pistol", "sword", "helm")),
}


_BEAST_GRIT = {"weak": 1, "even": 2, "monster": 4}


def beast_card(name: str, strength: str) -> Card:
    grit = _BEAST_GRIT[strength]
    return Card(name, BEAST_FIGURES[strength], RADIUS, "Neutral", (("Grit", str(grit)),), cost=grit)


def grit_of(model: Entries) -> int:
    grit = model.get("grit", 0)
    return grit if isinstance(grit, int) else 0


class AshfallRules(RuleSystem):
    id = "ashfall"
    name = "Ashfall"
    default_warband = "3-2-2-1"
    model_fields = (Field("grit", "Grit", "number", limits=(1, MOST_GRIT)),)

    def faults(self, warband: Warband, rulings: Rulings) -> list[str]:
        faults = [
            f"{typed(str(model['name']))} has Grit {grit_of(model)}; it must be from 1 to {MOST_GRIT}."
            for model in warband.models
            if not 1 <= grit_of(model) <= MOST_GRIT
        ]
        if not FEWEST_MODELS <= len(warband.models) <= MOST_MODELS:
            faults.append(
                f"A warband has {FEWEST_MODELS} to {MOST_MODELS} models, not {len(warband.models)}."
            )
        if (total := self.budget(warband, rulings).spent) != TOTAL_GRIT:
            faults.append(f"Grit must add up to exactly {TOTAL_GRIT}, not {total}.")
        return faults

    def budget(self, warband: Warband, rulings: Rulings) -> Budget:
        return Budget(sum(map(grit_of, warband.models)), TOTAL_GRIT, "Grit")

    def card(self, warband: Warband, index: int) -> Card:
        model = warband.models[index]
        grit = grit_of(model)
        rank = min(max(grit, 1), MOST_GRIT)
        stats = (("Grit", str(grit)),)
        return Card(str(model["name"]), _FIGURES[rank][index % 2], RADIUS, _ROLES[rank], stats, cost=grit)

    def distances(self, warband: Warband, index: int) -> tuple[float, tuple[float, ...]]:
        ranges = self.default_rulings["shooting_range"]
        return MOVE, ranges if isinstance(ranges, tuple) else (ranges,)

    def random_warband(self, pick: Picker, rulings: Rulings) -> Warband:
        names = list(_NAMES)
        spread = SPREADS[pick(len(SPREADS))]
        models: list[Entries] = [{"name": names.pop(pick(len(names))), "grit": grit} for grit in spread]
        return Warband(f"{models[0]['name']}'s Band", self.id, tuple(models))


SYSTEM = AshfallRules()
