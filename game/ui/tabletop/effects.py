"""What flies, flashes, floats and tumbles while events play."""

import math

import pygame

from game.engine.events import Attacked, Hurt, Rolled, RoundBegan
from game.table.bases import Base
from game.table.lengths import along
from game.ui import theme
from game.ui.kit import Box
from game.ui.lettering import lettering
from game.ui.tabletop.dice import draw_roll, roll_size
from game.ui.tabletop.pen import SHADE, Pen
from game.ui.tabletop.playback import Cue

_INKS = {
    "blow": (255, 244, 220),
    "shot": (255, 226, 150),
    "arrow": (232, 214, 180),
    "spell": (190, 150, 255),
    "flame": (255, 140, 50),
    "blast": (255, 180, 80),
}
_FLIGHT = 0.65
"""The share of an attack's time before it lands."""


def draw_cue(pen: Pen, cue: Cue) -> None:
    match cue.event:
        case Attacked() if cue.base:
            _attack(pen, cue.event, cue.base, cue.progress)
        case Hurt() if cue.base:
            _caption(pen, cue.event, cue.base, cue.age / cue.life)
        case Rolled():
            _tray(pen, cue.event, cue.base, cue.progress)
        case RoundBegan():
            _herald(pen, cue.event.text, cue.age / cue.life)


def _attack(pen: Pen, attack: Attacked, attacker: Base, progress: float) -> None:
    ink, flown = _INKS[attack.style], min(1.0, progress / _FLIGHT)
    if flown == 1:
        _burst(pen, attack, (progress - _FLIGHT) / (1 - _FLIGHT))
    elif attack.style == "blow":
        x, y = attack.at
        pen.line([(x - 0.6, y - 0.6), (x - 0.6 + 1.2 * flown, y - 0.6 + 1.2 * flown)], ink, 4)
    elif attack.style in ("shot", "arrow"):
        tail = max(0.0, flown - (0.35 if attack.style == "shot" else 0.12))
        streak = [along(attacker.at, attack.at, share) for share in (tail, flown)]
        pen.line(streak, ink, 3, under=attack.style == "arrow")
    else:
        for ember in range(7):
            share = max(0.0, flown - ember * (0.1 if attack.style == "flame" else 0.03))
            at = pen.camera.pixel(along(attacker.at, attack.at, share))
            pygame.draw.aacircle(
                pen.surface, theme.mix(theme.TEXT, ink, 0.4 + ember / 10), at, pen.ui.px(9 - ember)
            )


def _burst(pen: Pen, attack: Attacked, progress: float) -> None:
    ink, (x, y) = _INKS[attack.style], attack.at
    radius = max(0.9, attack.radius) * (0.4 + 0.6 * progress)
    if attack.radius:
        pen.ring(Base(attack.at, radius), ink, 5 - 3 * progress)
    for spark in range(10):
        across, down = math.cos(spark * math.tau / 10), math.sin(spark * math.tau / 10)
        ends = [(x + across * far, y + down * far) for far in (radius * (0.4 + 0.5 * progress), radius)]
        pen.line(ends, ink, 2.5, under=False)


def _caption(pen: Pen, hurt: Hurt, base: Base, progress: float) -> None:
    ui, (x, y) = pen.ui, pen.camera.pixel(base.at)
    if progress < 0.3:
        pen.ring(base, ui.palette.risk, 3, out=40 * progress)
    y -= base.radius * pen.camera.scale + ui.px(8 + 34 * progress)
    opacity = min(1.0, 4 * (1 - progress))
    shadow = lettering(hurt.caption, ui.px(21), SHADE, True)
    for across, down in ((-1, -1), (1, -1), (-1, 2), (2, 2)):
        pen.stamp(shadow, (x + across, y + down), opacity)
    pen.stamp(lettering(hurt.caption, ui.px(21), ui.palette.risk, True), (x, y), opacity)


def _tray(pen: Pen, roll: Rolled, scene: Base | None, progress: float) -> None:
    """At the far end of the table from what is happening."""
    ui, view = pen.ui, pen.ui.box_of(pen.camera.view)
    widest = min(640, view.w - 100)
    width, height = roll_size(ui, roll, widest, 48)
    low = scene and pen.camera.pixel(scene.at)[1] < pen.camera.view.centery
    inside = Box(view.centerx - width / 2, view.bottom - height - 48 if low else view.y + 48, width, height)
    with ui.floating():
        ui.plate(inside.inset(-20, -12), theme.BACK, theme.EDGE, 12)
        draw_roll(ui, roll, inside, widest, 48, progress=progress)


def _herald(pen: Pen, title: str, progress: float) -> None:
    ui, view = pen.ui, pen.camera.view
    opacity = min(1.0, 6 * progress, 4 * (1 - progress))
    band = pygame.Surface((view.w, ui.px(84)))
    band.fill(theme.BACK)
    words = lettering(title.upper(), ui.px(40), theme.TEXT, True, ui.px(6))
    band.blit(words, words.get_rect(center=band.get_rect().center))
    pen.stamp(band, view.center, opacity * 0.86)
