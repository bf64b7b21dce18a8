"""Keyboard layouts, and the keys and scancodes that SDL reports under each."""

from string import ascii_lowercase

import pygame

# The keys that type, row by row, by what they type on a US keyboard.
_US = "1234567890-=qwertyuiop[]asdfghjkl;'\\zxcvbnm,./ "
_US_SCANCODES = {
    **{letter: pygame.KSCAN_A + place for place, letter in enumerate(ascii_lowercase)},
    **{digit: pygame.KSCAN_1 + place for place, digit in enumerate("1234567890")},
    **{symbol: pygame.KSCAN_SPACE + place for place, symbol in enumerate(" -=[]\\#;'`,./")},
}
_SCANCODES = [_US_SCANCODES[each] for each in _US]
_CONTROLS = {
    pygame.KSCAN_RETURN: pygame.K_RETURN,
    pygame.KSCAN_ESCAPE: pygame.K_ESCAPE,
    pygame.KSCAN_BACKSPACE: pygame.K_BACKSPACE,
    pygame.KSCAN_TAB: pygame.K_TAB,
    pygame.KSCAN_DELETE: pygame.K_DELETE,
}
_FROM_SCANCODE = 1 << 30  # SDL's code for any other key that types nothing


class Layout:
    def __init__(self, plain, shifted):
        self._plain = dict(zip(_SCANCODES, plain, strict=True))
        self._shifted = dict(zip(_SCANCODES, shifted, strict=True))

    def key(self, scancode):
        """SDL reports digits for the number row, also where the layout has them under Shift."""
        if pygame.KSCAN_1 <= scancode <= pygame.KSCAN_0:
            return ord(_US[scancode - pygame.KSCAN_1])
        if scancode in self._plain:
            return ord(self._plain[scancode])
        return _CONTROLS.get(scancode, scancode | _FROM_SCANCODE)

    def text(self, scancode, mod):
        return (self._shifted if mod & pygame.KMOD_SHIFT else self._plain).get(scancode, "")

    def has(self, character):
        return ord(character) in map(self.key, _SCANCODES)

    def can_type(self, character):
        return character in (*self._plain.values(), *self._shifted.values())

    def find(self, name):
        """The scancode of a character or a named key, and the Shift that it needs."""
        character = " " if name == "space" else name
        for mod, characters in ((0, self._plain), (pygame.KMOD_LSHIFT, self._shifted)):
            for scancode, each in characters.items():
                if each == character:
                    return scancode, mod
        key = pygame.key.key_code(name)
        scancodes = {key: scancode for scancode, key in _CONTROLS.items()}
        assert key in scancodes or key & _FROM_SCANCODE, f"This layout has no {name!r}"
        return scancodes.get(key, key ^ _FROM_SCANCODE), 0


LAYOUTS = {
    "us": Layout(_US, '!@#$%^&*()_+QWERTYUIOP{}ASDFGHJKL:"|ZXCVBNM<>? '),
    "ru": Layout(
        "1234567890-=йцукенгшщзхъфывапролджэ\\ячсмитьбю. ",
        '!"№;%:?*()_+ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭ/ЯЧСМИТЬБЮ, ',
    ),
    "gr": Layout(
        "1234567890-=;ςερτυθιοπ[]ασδφγηξκλ΄'\\ζχψωβνμ,./ ",
        '!@#$%^&*()_+:΅ΕΡΤΥΘΙΟΠ{}ΑΣΔΦΓΗΞΚΛ¨"|ΖΧΨΩΒΝΜ<>? ',
    ),
    "fr": Layout(
        "&é\"'(-è_çà)=azertyuiop^$qsdfghjklmù*wxcvbn,;:! ",
        "1234567890°+AZERTYUIOP¨£QSDFGHJKLM%µWXCVBN?./§ ",
    ),
    "cz": Layout(
        "+ěščřžýáíé=´qwertzuiopú)asdfghjklů§¨yxcvbnm,.- ",
        "1234567890%ˇQWERTZUIOP/(ASDFGHJKL\"!'YXCVBNM?:_ ",
    ),
    "de": Layout(
        "1234567890ß´qwertzuiopü+asdfghjklöä#yxcvbnm,.- ",
        "!\"§$%&/()=?`QWERTZUIOPÜ*ASDFGHJKLÖÄ'YXCVBNM;:_ ",
    ),
}
