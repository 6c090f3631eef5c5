"""Making one player's change on a table that another has changed meanwhile."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from game.free_table.layout import MOST_THINGS, Layout, Placed

S = TypeVar("S", bound=Struct)
_LISTS = ("models", "markers", "templates", "tapes", "counters")


def merged(before: Layout, after: Layout, onto: Layout) -> Layout:
    """Where both changed the very same thing, this change wins. To make it twice is to make it once."""
    if before in (after, onto):
        return after if before == onto else onto
    old, new = ({thing.id: thing for thing in layout.things} for layout in (before, after))
    things = {thing.id: thing for thing in onto.things if thing.id in new or thing.id not in old}
    for id, thing in new.items():
        if id not in old:
            _add(things, thing)
        elif id in things and type(things[id]) is type(thing) is type(old[id]):
            things[id] = _with_changes(old[id], thing, things[id])
    tapes = [tape for tape in onto.tapes if tape in after.tapes or tape not in before.tapes]
    tapes += [tape for tape in after.tapes if tape not in (*before.tapes, *tapes)]
    hooked = (tape for tape in tapes if all(stop.on in (None, "terrain", *things) for stop in tape))
    layout = _with_changes(before, after, onto, _LISTS).holding(list(things.values())[:MOST_THINGS])
    return replace(layout, tapes=tuple(hooked)[:MOST_THINGS], counters=_counters(before, after, onto))


def _add(things: dict[int, Placed], thing: Placed) -> None:
    """Both players may have given the next number to a thing of their own."""
    if not any(replace(each, id=thing.id) == thing for each in things.values()):
        id = max(things) + 1 if thing.id in things else thing.id
        things[id] = replace(thing, id=id)


def _counters(before: Layout, after: Layout, onto: Layout) -> Any:
    """Each side's figure is a thing of its own, as long as the list of counters is as it was."""
    lists = (before.counters, after.counters, onto.counters)
    if len({len(each) for each in lists}) > 1:
        return onto.counters if before.counters == after.counters else after.counters
    found = []
    for old, new, kept in zip(*lists, strict=True):
        blue, orange = (
            n if n != o else k for o, n, k in zip(old.values, new.values, kept.values, strict=True)
        )
        found.append(replace(_with_changes(old, new, kept), values=(blue, orange)))
    return tuple(found)


def _with_changes(before: S, after: S, onto: S, but: tuple[str, ...] = ()) -> S:
    fields = (field for field in before.__struct_fields__ if field not in but)
    return replace(onto, **{f: getattr(after, f) for f in fields if getattr(after, f) != getattr(before, f)})
