"""Every band that a warband can become, wherever its models stand, numbered for `open_fight`."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int32]


class Member(NamedTuple):
    grit: int
    relics: int = 0
    to_act: bool = True


Band = tuple[Member, ...]
_Option = tuple[int, tuple[Band, ...]]
"""A model's Grit, and the bands that it can lead to."""


def band_of(figures: Iterable[Member]) -> Band:
    return tuple(sorted([figure for figure in figures if figure.grit]))


def _carried(band: Band) -> int:
    return sum(figure.relics for figure in band)


class Bands:
    """The last index of each array is a band's number. Bands that carry fewer relics come first."""

    def __init__(self, grits: tuple[int, ...], relics: int) -> None:
        self.size = len(grits)
        options: dict[Band, tuple[list[_Option], list[_Option]]] = {}
        unseen = [band_of(map(Member, grits))]
        while unseen:
            if (band := unseen.pop()) not in options:
                options[band] = acts, hits = _activations(band, relics), _targets(band)
                unseen += [_rested(band), *(each for _, results in acts + hits for each in results)]
        bands = sorted(options, key=_carried)
        self.numbers = {band: number for number, band in enumerate(bands)}
        self.carried = _numbers(map(_carried, bands))
        self.left = _numbers(map(len, bands))
        self.to_act = _numbers(sum(figure.to_act for figure in band) for band in bands)
        self.rested = _numbers(self.numbers[_rested(band)] for band in bands)
        """As the next round begins."""
        self.activations = self._table([options[band][0] for band in bands], 3)
        """For each model that could act: its Grit, and its band once it has waited, been hurt or seized."""
        self.targets = self._table([(options[band][1] * self.size)[: self.size] for band in bands], 1)
        """For each model: its Grit, and its band once it has been hurt. Repeats fill every row."""

    def _table(self, options: Sequence[list[_Option]], results: int) -> Numbers:
        """A Grit of 0 pads the bands that have fewer options."""
        table = np.zeros((max(map(len, options)), 1 + results, len(options)), np.int32)
        for number, each in enumerate(options):
            for index, (grit, bands) in enumerate(each):
                table[index, :, number] = grit, *(self.numbers[band] for band in bands)
        return table


bands_of = lru_cache(2)(Bands)


def _numbers(values: Iterable[int]) -> Numbers:
    return np.fromiter(values, np.int32)


def _rested(band: Band) -> Band:
    return band_of(Member(grit, relics) for grit, relics, _ in band)


def _with(band: Band, old: Member, new: Member) -> Band:
    index = band.index(old)
    return band_of((*band[:index], new, *band[index + 1 :]))


def _activations(band: Band, relics: int) -> list[_Option]:
    loose = _carried(band) < relics
    return [
        (
            old.grit,
            tuple(
                _with(band, old, Member(old.grit - lost, old.relics + seized, to_act=False))
                for lost, seized in ((0, 0), (1, 0), (0, loose))
            ),
        )
        for old in dict.fromkeys(band)
        if old.to_act
    ]


def _targets(band: Band) -> list[_Option]:
    return [(old.grit, (_with(band, old, old._replace(grit=old.grit - 1)),)) for old in dict.fromkeys(band)]
