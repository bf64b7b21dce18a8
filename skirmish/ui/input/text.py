"""The system's text input, which is on only while there is somewhere to type."""

import pygame
from pygame import Event, Rect

from skirmish import system
from skirmish.ui.input import keyboard

_ENDS_COMPOSITION = (pygame.MOUSEBUTTONDOWN, pygame.WINDOWFOCUSLOST)


class TextInput:
    """Switches text input. While it is on, an input method takes letter keys before we do."""

    def __init__(self) -> None:
        self.active = False
        self.composition = ""  # what an input method has so far, and has not yet entered
        self.caret: Rect | None = None  # in pixels; a field with the focus sets it in each frame
        self._command_down = False

    def filter(self, event: Event) -> bool:
        """Track an event, and return whether it should go on to the screen."""
        if event.type == pygame.KEYDOWN:
            self._command_down = keyboard.is_command(event.mod) and not self.composition
            # A Mac also sends the keys that an input method uses, such as Enter to accept a word.
            return not self.composition
        if event.type == pygame.TEXTINPUT:
            self.composition = ""
            return not self._command_down  # X11 types a Cyrillic or Greek letter even with Ctrl
        if event.type == pygame.KEYUP:
            self._command_down = False
        elif event.type == pygame.TEXTEDITING:
            self.composition = event.text
        elif event.type in _ENDS_COMPOSITION and self.composition:
            self._stop()  # which makes the input method forget it too
        return True

    def update(self, wanted: bool, density: float) -> None:
        """Switch text input on or off, and put the input method's choices beside the caret."""
        if wanted and not self.active:
            pygame.key.start_text_input()
            self.active = True
        elif self.active and not wanted:
            self._stop()
        if self.active and self.caret:
            unit = 1 if system.WINDOWS else density  # only there does SDL take pixels
            pygame.key.set_text_input_rect([round(each / unit) for each in self.caret])

    def _stop(self) -> None:
        pygame.key.stop_text_input()
        self.active, self.composition = False, ""
