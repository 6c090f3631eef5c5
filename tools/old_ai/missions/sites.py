"""The places that the sides contend for: each marker on the table, and each model that carries one."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.engine.sides import SEATS, other
from game.missions.markers import MissionMarkers
from game.parts.carrying import PickUp
from game.parts.marker_actions import Claim, Destroy, SearchMarker
from game.skirmish.battle import AnyBattle
from game.skirmish.state import ModelState
from game.table.bases import Base
from tools.old_ai.missions import weights as w
from tools.old_ai.missions.stakes import Stakes


class Site(NamedTuple):
    base: Base
    reach: float
    gains: tuple[float, ...]
    """For each side, if it prevails there."""
    label: str
    worked: bool = False
    """It takes an action, not only standing by."""
    hands: int = 1
    """How many different models that takes."""
    done: tuple[str, ...] = ()
    """The models that have had their go."""
    carrier: str = ""

    def lead(self, side: int, ours: float, theirs: float) -> float:
        """For a side, from how strongly each is present."""
        gain = self.gains[side] * ours - self.gains[other(side)] * theirs
        return w.PROSPECT * gain / (ours + theirs + w.UNOPPOSED * self.hands)


class Sites:
    """`homing` is the share of carrying a marker off that a side has as good as done, from a spot."""

    def __init__(self, stakes: Stakes, homing: Callable[[int, Base], float]) -> None:
        self.stakes, self.homing = stakes, homing

    def lying(self, battle: AnyBattle) -> tuple[tuple[Site, ...], list[float]]:
        """With what each side has gained by work that is only begun."""
        sites, begun = [], [0.0, 0.0]
        for kind in self.stakes.victory.kinds.values():
            for id, base in kind.lying(battle).items():
                holds = [self._holding(battle, kind, id, side) for side in SEATS]
                gains, hands, done = list(holds), 1, tuple[str, ...]()
                hidden = kind.real is not None and not kind.all(battle)[id].searched
                for side in SEATS:
                    works = [
                        (self._work(battle, kind, each, id, side, holds), each) for each in kind.actions_on
                    ]
                    gain, action = max(works, key=lambda each: each[0], default=(0.0, None))
                    if hidden:
                        searches = (
                            e
                            for e in kind.actions_on
                            if isinstance(e, SearchMarker) and e.open_to(battle, side)
                        )
                        gains[side], action = 0.0, next(searches, None)
                        gain = (
                            w.SEARCH * float(action.chance(battle)) * (holds[side] + max(0.0, gain))
                            if action
                            else 0.0
                        )
                    if action and gain > 0:
                        workers = action.workers(battle, id, side)
                        begun[side] += gain * len(workers) / action.takes
                        gains[side] += gain * (1 - len(workers) / action.takes)
                        hands, done = max(hands, action.takes - len(workers)), (*done, *workers)
                if any(gains):
                    worked = gains != holds
                    reach = (
                        min(1.0, kind.holding.reach if any(holds) else 1.0) if worked else kind.holding.reach
                    )
                    sites.append(Site(base, reach, tuple(gains), kind.label(battle, id), worked, hands, done))
        return tuple(sites), begun

    def _holding(self, battle: AnyBattle, kind: MissionMarkers, id: str, side: int) -> float:
        return self.stakes.prize("marker held", kind.entry.name, side) + self.travel(battle, kind, id, side)

    def travel(self, battle: AnyBattle, kind: MissionMarkers, id: str, side: int) -> float:
        """For holding a marker that can still arrive."""
        part = kind.travelling
        way = part and part.open_to(battle, side) and part.under_way(battle).get(id)
        if not (part and way) or way.cost > part.inches * (self.stakes.rounds_left + 1) + 1:
            return 0.0
        return w.TRAVEL * self.stakes.prize("marker arrived", kind.entry.name, side)

    def _work(
        self, battle: AnyBattle, kind: MissionMarkers, action: object, id: str, side: int, holds: list[float]
    ) -> float:
        marker, enemy = kind.all(battle)[id], other(side)

        def prize(per: str, of: int) -> float:
            return self.stakes.prize(per, kind.entry.name, of)

        match action:
            case Claim() if action.open_to(battle, side) and marker.claimed != side:
                return prize("marker claimed", side) + prize("marker claimed", enemy) * (
                    marker.claimed == enemy
                )
            case Destroy() if action.open_to(battle, side) and marker.owner != side:
                standing = prize("marker standing", enemy) - prize("marker standing", side) * (
                    marker.owner is None
                )
                return prize("marker destroyed", side) + standing + w.PROSPECT * (holds[enemy] - holds[side])
            case PickUp() if action.open_to(battle, side):
                return self.load(kind, side, kind.lying(battle)[id])
        return 0.0

    def load(self, kind: MissionMarkers, side: int, base: Base) -> float:
        """For carrying one, at that spot."""
        off = self.stakes.prize("marker carried off", kind.entry.name, side)
        return self.stakes.prize("marker carried", kind.entry.name, side) + (
            off and off * self.homing(side, base)
        )

    def carriers(self, battle: AnyBattle) -> Iterator[tuple[MissionMarkers, ModelState]]:
        for kind in self.stakes.victory.kinds.values():
            if kind.is_carried:
                yield from (
                    (kind, each) for each in kind.carrying.carriers(battle).values() if each.at is not None
                )

    def carried(self, battle: AnyBattle, kind: MissionMarkers, carrier: ModelState) -> Site:
        """The enemy gains what it would take and what it would deny; its own side, by getting it up."""
        prize = w.HUNT * sum(self.load(kind, side, carrier.base) for side in SEATS)
        rescue = w.RESCUE * (not carrier.standing)
        gains = tuple(prize * (rescue if side == carrier.side else 1) for side in SEATS)
        label = f"{battle.name(carrier)}, who carries the {kind.name}"
        return Site(carrier.base, 1.0, gains, label, carrier=carrier.id)
