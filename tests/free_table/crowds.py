"""Free tables with many things on them."""

from functools import cache
from random import Random

from game.free_table.layout import USUAL_BASES, FreeModel, Layout, TapeStop, Template, base_shape
from game.free_table.standing import why_not_put
from game.table.terrain import Table
from tests.table import tables

MIDDLE = (30, 22)


def counting(monkeypatch, owner, name):
    """A list that grows with each call of a real method."""
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(name) or real(*arguments))
    return calls


@cache
def crowd(count, packed=False, sizes=2):
    """A third of each shape, among 40 pieces on a 60" × 44" table: anywhere, or packed round its middle."""
    pieces = tables.random_board(1, 44, 40, ("wall", "wall", "cover", "difficult")).table.pieces
    layout, rng, share = Layout(Table(60, 44, pieces)), Random(1), 0.05 if packed else 1
    while (number := len(layout.models)) < count:
        form = list(USUAL_BASES)[number % 3]
        shape = base_shape(form, *rng.choice(USUAL_BASES[form][:sizes]))
        at = tuple(half * (1 + share * rng.uniform(-1, 1)) for half in MIDDLE)
        model = FreeModel(0, at, rng.uniform(0, 360), f"Model {number}", number % 2, shape, ranges=(12, 24))
        if why_not_put(layout, [model]):
            share = min(1, share + 0.0002)
        else:
            layout = layout.added([model])
    return layout


def cluttered(count):
    """Half are models and half are templates, and there are as many tapes as things."""
    layout, rng = crowd(count - count // 2), Random(2)
    templates = [
        Template(
            at=(rng.uniform(0, 60), rng.uniform(0, 44)),
            facing=rng.uniform(0, 360),
            form=("blast", "cone", "line")[number % 3],
        )
        for number in range(count // 2)
    ]
    tapes = [tuple(TapeStop(m.at, m.id) for m in rng.sample(layout.models, 2)) for _ in range(count)]
    return Layout(layout.table, models=layout.models, tapes=tuple(tapes)).added(templates)
