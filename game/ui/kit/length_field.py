"""A field in which to type a length."""

import re

from game.table.lengths import MM_PER_INCH
from game.ui.kit.box import Box
from game.ui.kit.widgets import Ui

_LENGTH = re.compile(
    r'\s*(\d{1,9}(?:[.,]\d*)?|[.,]\d+)\s*(mm|cm|in|inch|inches|["”″]|\'\')?\s*', re.IGNORECASE
)
_PER_INCH = {"mm": MM_PER_INCH, "cm": MM_PER_INCH / 10}


class LengthField:
    """It keeps the last good length while something else is being typed."""

    def __init__(self, label: str, inches: float, limits: tuple[float, float], unit: str = "") -> None:
        """With no `unit`, a bare number is in the player's units."""
        self.label, self.inches, self._limits, self._unit = label, inches, limits, unit
        self.fault, self._before = "", inches
        self._typed: str | None = None

    def set(self, inches: float) -> None:
        self.inches, self.fault, self._typed = min(max(inches, self._limits[0]), self._limits[1]), "", None

    def type(self, text: str, unit: str) -> None:
        if self._typed is None or not text.startswith(self._typed):
            self._before = self.inches
        self.inches = self._before  # 5000 must not leave 50 behind
        match = _LENGTH.fullmatch(text)
        inches = match and float(match[1].replace(",", ".")) / _PER_INCH.get((match[2] or unit).lower(), 1)
        least, most = self._limits
        if inches is None:
            self.fault = f"{self.label} must be a number, such as {_written(self.inches, unit)}."
        elif not least - 1e-9 <= inches <= most + 1e-9:
            self.fault = f"{self.label} must be from {_written(least, unit)} to {_written(most, unit)}."
        else:
            self.set(inches)
        self._typed = text

    def draw(self, ui: Ui, box: Box) -> None:
        unit = self._unit or ("cm" if ui.settings.units == "centimetres" else "in")
        raw = self._typed is not None and (self.fault or ui.controls.entry)
        text = (self._typed or "") if raw else _written(self.inches, unit)
        ui.field(box, self.label, text, lambda typed: self.type(typed, unit), limit=12)


def _written(inches: float, unit: str) -> str:
    return f"{inches * _PER_INCH.get(unit, 1):.4g} {unit}"
