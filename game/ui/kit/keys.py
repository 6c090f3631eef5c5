"""Keys by name, such as "m", "return" or "ctrl+z", on any keyboard layout.

A name is the character printed on the key, wherever the layout puts it. On a layout without Latin letters,
each key is named after its place on a US keyboard, whose letters such keyboards print as well.
"""

import sys
from functools import cache
from string import ascii_lowercase, digits

import pygame

from game.storage.settings import Settings

ON_A_MAC = sys.platform == "darwin"
_MACOS_TAKES = {
    *(
        f"ctrl+{key}"
        for key in ("h", "m", "q", "w", "tab", "space", "`", "alt+h", "alt+m", "alt+d", "alt+escape")
    ),
    *(f"ctrl+shift+{key}" for key in ("3", "4", "5", "q", "tab")),
}
"""With Command these hide, minimise, quit, switch or take a screenshot. With Control they reach the game."""
_SAME_AS = {"enter": "return", **{f"[{digit}]": digit for digit in digits}}
_CAPS = {"escape": "Esc", "return": "Enter", "delete": "Del", "backspace": "Bksp"}
_CTRL = pygame.KMOD_CTRL | pygame.KMOD_GUI  # Command is Ctrl on a Mac.
_MODIFIERS = {"ctrl+": _CTRL, "alt+": pygame.KMOD_ALT, "shift+": pygame.KMOD_SHIFT}
_SYMBOLS = {*"[]+-", *digits}
"""Shortcuts that some layouts type only with Shift or AltGr."""
_US_KEYS = {
    **dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\", pygame.KSCAN_MINUS)),
    **dict(enumerate(";'`,./", pygame.KSCAN_SEMICOLON)),
}
"""By scancode, which is a key's place."""
_OTHER_ALPHABETS = range(0x370, 0x1100)
"""From Greek to Georgian."""
_NO_CHARACTER = 1 << 30
"""SDL sets this bit in the code of a key such as an arrow or one of the keypad's."""
_SCANCODES = 512


def key_name(event: pygame.Event) -> str:
    """The key of a KEYDOWN event. Any other event, and a modifier by itself, gives ""."""
    if (
        event.type != pygame.KEYDOWN
        or pygame.K_LCTRL <= event.key <= pygame.K_RGUI
        or event.key == pygame.K_MODE
    ):
        return ""
    name = pygame.key.name(event.key)
    if pygame.K_SPACE < event.key < _NO_CHARACTER:
        if symbols_need_text() and _types_a_symbol(event):
            return str(event.unicode)
        us = _US_KEYS.get(event.scancode, "")
        if event.key in _OTHER_ALPHABETS or (us.isalnum() and not _place_of(ord(us))):
            name = us
    held = "".join(prefix for prefix, mask in _MODIFIERS.items() if event.mod & mask)
    name = name and held + _SAME_AS.get(name, name)
    # The Windows key is the system's, and so is Command together with Control.
    if event.mod & pygame.KMOD_GUI and (not ON_A_MAC or event.mod & pygame.KMOD_CTRL or name in _MACOS_TAKES):
        return ""
    return "+" if name == "shift+;" and _is_japanese() else name


def symbols_need_text() -> bool:
    """Whether this is a layout, such as the German or the French, that has no key of its own for a symbol.

    SDL tells what Shift or AltGr makes of a key only while it takes text. Input methods use other layouts.
    """
    return bool(_place_of(pygame.K_a)) and not all(_place_of(ord(symbol)) for symbol in _SYMBOLS - {"+"})


def _is_japanese() -> bool:
    """Its + is over the semicolon, and no key is a plain = or +."""
    return bool(_place_of(pygame.K_COLON)) and not _place_of(pygame.K_EQUALS) and not symbols_need_text()


def _types_a_symbol(event: pygame.Event) -> bool:
    """One that the key's code does not tell. Shift+= keeps its name, which settings files may hold."""
    with_ctrl = event.mod & _CTRL and not event.mod & pygame.KMOD_ALT  # Windows may send AltGr as both
    if with_ctrl or event.unicode not in _SYMBOLS or event.key == pygame.K_EQUALS:
        return False
    return bool(event.key != ord(event.unicode) or event.mod & pygame.KMOD_SHIFT)


def working_key(settings: Settings, name: str) -> str:
    """As `Settings.key`. But F11 shows a Mac's desktop, so Command-F stands in for it, if that is free."""
    key = settings.key(name)
    if ON_A_MAC and (name, key) == ("full_screen", "f11") and "ctrl+f" not in settings.keys.values():
        return "ctrl+f"
    return key


def cap_text(key: str) -> str:
    """As the keyboard prints it: the R of a Russian one has a second letter."""
    native = _native_letters().get(key.rpartition("+")[2])
    text = _CAPS.get(key, key.title())
    if ON_A_MAC:
        text = text.replace("Alt", "Option").replace("Ctrl", "Ctrl" if key in _MACOS_TAKES else "Cmd")
    return text + (f"/{native}" if native else "")


def keyboard_note() -> str:
    return "On an Apple keyboard, hold Fn for an F key." if ON_A_MAC else ""


def forget_layout() -> None:
    _native_letters.cache_clear()


@cache
def _native_letters() -> dict[str, str]:
    if _place_of(pygame.K_a):
        return {}
    return {us: chr(code).upper() for code in _OTHER_ALPHABETS if (us := _US_KEYS.get(_place_of(code)))}


def _place_of(code: int) -> int:
    """The scancode of a character in the present layout, or 0. pygame looks that up only in this class."""
    return _PLACES[code]


_PLACES = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
