"""Which shortcut a key stands for, on any keyboard layout.

Screens get a key event whose `key` is the shortcut, named as on a US keyboard: `K_a` to `K_z`,
`K_0` to `K_9`, `K_PLUS`, `K_MINUS`, `HELP`, or a key that types nothing. They never read
`unicode`, which is right only while text input is on.
"""

import pygame
from pygame import Event

from skirmish import system

COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI  # Ctrl, or a Mac's Command key
HELP = pygame.K_F1

_DIGITS = "1234567890"  # in the order of their scancodes
_DIGIT_AT = {
    first + place: ord(digit)
    for first in (pygame.KSCAN_1, pygame.KSCAN_KP_1)
    for place, digit in enumerate(_DIGITS)
}
_LETTER_AT = {pygame.KSCAN_A + place: pygame.K_a + place for place in range(26)}
_ZOOM_AT = {pygame.KSCAN_MINUS: pygame.K_MINUS, pygame.KSCAN_EQUALS: pygame.K_PLUS}
_ZOOM = {
    **dict.fromkeys((pygame.K_PLUS, pygame.K_EQUALS, pygame.K_KP_PLUS), pygame.K_PLUS),
    **dict.fromkeys((pygame.K_MINUS, pygame.K_KP_MINUS), pygame.K_MINUS),
}
# Symbols that share a key with a digit or a comma. Each layout is known by one of its letters.
_SYMBOLS = (
    # The letter, the key, whether Shift is down, and the shortcut.
    ("ù", pygame.K_6, False, pygame.K_MINUS),  # French
    ("ù", pygame.K_COMMA, True, HELP),
    ("ů", pygame.K_1, False, pygame.K_PLUS),  # Czech
    ("ů", pygame.K_COMMA, True, HELP),
    ("ж", pygame.K_7, True, HELP),  # Russian and Ukrainian
)
# Holding a key repeats it only where that moves, zooms, deletes or undoes.
REPEATED = {
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN),
    *(pygame.K_TAB, pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_BACKSPACE, pygame.K_DELETE),
    *(pygame.K_PLUS, pygame.K_MINUS, pygame.K_z, pygame.K_y),
}


def shortcuts(press: Event) -> list[Event]:
    """The shortcuts that a key press stands for. A second one counts if the first is not used."""
    shifted = bool(press.mod & pygame.KMOD_SHIFT)
    symbols = [
        shortcut
        for letter, key, with_shift, shortcut in _SYMBOLS
        if (key, with_shift) == (press.key, shifted) and layout_has(letter)
    ]
    first = _shortcut(press.key, getattr(press, "scancode", pygame.KSCAN_UNKNOWN), shifted)
    return [Event(pygame.KEYDOWN, key=key, mod=press.mod) for key in (first, *symbols)]


def _shortcut(key: int, scancode: int, shifted: bool) -> int:
    """The shortcut for a key: a Latin letter by its name, and any other by its position."""
    if pygame.K_a <= key <= pygame.K_z:
        return key
    if scancode in _DIGIT_AT:
        return _DIGIT_AT[scancode]
    if shifted and _has_question_mark(key, scancode):
        return HELP
    if key in _ZOOM:
        return _ZOOM[key]
    if scancode in _LETTER_AT and _is_foreign_character(key):
        return _LETTER_AT[scancode]
    return _ZOOM_AT.get(scancode, key)


def _has_question_mark(key: int, scancode: int) -> bool:
    """Whether Shift makes a key "?": the slash, or on most European layouts the key after 0."""
    return key == pygame.K_SLASH or (scancode == pygame.KSCAN_MINUS and key != pygame.K_MINUS)


def _is_foreign_character(key: int) -> bool:
    """Whether a key types something beyond ASCII. SDL gives other keys codes past Unicode's."""
    return 0x7F < key <= 0x10FFFF


def layout_has(character: str) -> bool:
    """Whether some key of the present layout types this character without a modifier."""
    # This type, which looks up a key's scancode, is pygame's only access to SDL's keymap.
    known = pygame.key.ScancodeWrapper([False, *[True] * 511])
    return known[ord(character)]


def digit(shortcut: Event) -> int | None:
    """The digit that a shortcut stands for, if any."""
    return shortcut.key - pygame.K_0 if pygame.K_0 <= shortcut.key <= pygame.K_9 else None


def is_command(mod: int) -> bool:
    """Whether Ctrl or Cmd is down. Ctrl with Alt is AltGr, which types a character."""
    return bool(mod & COMMAND) and not mod & pygame.KMOD_ALT


def is_delete(shortcut: Event) -> bool:
    """Whether a key is the one marked Delete. A Mac's sends Backspace."""
    return shortcut.key in (pygame.K_DELETE, pygame.K_BACKSPACE if system.MAC else None)


def is_full_screen(shortcut: Event) -> bool:
    """Whether a key is F11 or, on a Mac, Ctrl + Cmd + F."""
    both = shortcut.mod & pygame.KMOD_CTRL and shortcut.mod & pygame.KMOD_GUI
    return bool(
        shortcut.key == pygame.K_F11 or (system.MAC and both and shortcut.key == pygame.K_f)
    )
