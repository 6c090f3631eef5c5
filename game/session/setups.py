"""From a player's choices to a Setup that is known to be playable."""

from game.engine.scenario import Info, Setup
from game.engine.text import plain
from game.engine.warband import Rulings, Warband
from game.errors import UserError
from game.missions.scenario import SCATTER as SCATTER
from game.storage.maps import open_map
from game.table.layout.needs import why_not_table
from game.table.layout.scatter import scatter
from game.table.terrain import Table


def table_named(info: Info, map: str | None = None, seed: int = 0) -> Table:
    """A file, a supplied map's name or "scatter"; by default the scenario's first map."""
    map = map or info.maps[0]
    return scatter(info.needs, seed) if map == SCATTER else open_map(map).table


def why_not_start(info: Info, table: Table, warbands: tuple[Warband, Warband], rulings: Rulings) -> list[str]:
    faults = [f"{table.name or 'The table'}: {fault}" for fault in why_not_table(table, info.needs)]
    if conflicts := info.system.conflicts(rulings):
        return faults + [f"No warband could be legal: {conflict}" for conflict in conflicts]
    for warband in warbands:
        if warband.rules != info.system.id:
            faults.append(f"{warband.name} is for the {warband.rules} rules, not the {info.system.id} rules.")
        else:
            faults += [f"{warband.name}: {plain(fault)}" for fault in info.system.faults(warband, rulings)]
    return list(dict.fromkeys(faults))


def new_setup(
    info: Info,
    table: Table,
    warbands: tuple[Warband, Warband],
    house_rules: Rulings | None = None,
    options: dict[str, str] | None = None,
    map: str = "",
) -> Setup:
    """Refuses with every reason at once."""
    rulings = {**info.system.default_rulings, **(house_rules or {})}
    if faults := why_not_start(info, table, warbands, rulings):
        raise UserError(f"{info.name} cannot start. {' '.join(faults)}")
    return Setup(info.id, table, warbands, rulings, options or {}, map, info.mission)
