"""Keys by name, such as "m", "return" or "ctrl+z"."""

import pygame

_SAME_AS = {"enter": "return", **{f"[{digit}]": str(digit) for digit in range(10)}}
_CAPS = {"escape": "Esc", "return": "Enter", "delete": "Del", "backspace": "Bksp"}
_MODIFIERS = {
    "ctrl+": pygame.KMOD_CTRL | pygame.KMOD_GUI,  # Command is Ctrl on a Mac.
    "alt+": pygame.KMOD_ALT,
    "shift+": pygame.KMOD_SHIFT,
}


def key_name(event: pygame.Event) -> str:
    """The key of a KEYDOWN event. Any other event, and a modifier by itself, gives ""."""
    if event.type != pygame.KEYDOWN or pygame.K_LCTRL <= event.key <= pygame.K_RGUI:
        return ""
    name = pygame.key.name(event.key)
    held = "".join(prefix for prefix, mask in _MODIFIERS.items() if event.mod & mask)
    return name and held + _SAME_AS.get(name, name)


def cap_text(key: str) -> str:
    return _CAPS.get(key, key.title())
