"""Quiet sounds, synthesized when first played. A machine with no sound plays on silently."""

import os
import sys
import wave as wav
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import numpy as np
import pygame
from numpy.typing import NDArray

from skirmish.miniatures.render.noise import uniform

Wave = NDArray[np.float64]

RATE = 22050
_MAX_VOLUME = 0.25


def _time(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _hiss(seconds: float, smoothing: int, decay: float) -> Wave:
    """Fading noise, averaged over `smoothing` samples to make it duller."""
    time = _time(seconds)
    noise = np.convolve(uniform(time.size, smoothing) - 0.5, np.hanning(smoothing + 2), "same")
    return np.asarray(noise / np.abs(noise).max() * np.exp(-decay * time))


def _tone(seconds: float, start: float, end: float, decay: float) -> Wave:
    """A fading note that slides from one pitch to another."""
    time = _time(seconds)
    phase = np.cumsum(np.geomspace(start, end, time.size)) / RATE
    return np.sin(2 * np.pi * phase) * np.exp(-decay * time)


def _rattle() -> Wave:
    wave = np.zeros_like(_time(0.42))
    for bounce, at in enumerate((0, 0.04, 0.11, 0.15, 0.22, 0.27, 0.31, 0.34)):
        pitch = 1500 + bounce * 370 % 900
        click = _tone(0.05, pitch, pitch, 160) + _hiss(0.05, 3, 220) + _tone(0.05, 340, 300, 90) / 2
        start = round(at * RATE)
        wave[start : start + click.size] += click * 0.83**bounce
    return wave


def _blow() -> Wave:
    ring = _tone(0.3, 1870, 1860, 20) + _tone(0.3, 2790, 2780, 26)
    return ring / 4 + _tone(0.3, 190, 90, 30) + _hiss(0.3, 4, 60)


# Each sound's recipe and its share of the full volume.
_RECIPES: dict[str, tuple[Callable[[], Wave], float]] = {
    "dice": (_rattle, 0.7),
    "blow": (_blow, 0.8),
    "shot": (lambda: _hiss(0.22, 5, 22) + _tone(0.22, 900, 220, 28) / 2, 0.6),
    "blast": (lambda: _hiss(0.7, 50, 7) + _tone(0.7, 95, 38, 7) + _hiss(0.7, 6, 25) / 3, 1),
    "fall": (lambda: _tone(0.35, 210, 60, 13) + _hiss(0.35, 30, 20) / 2, 0.8),
    "step": (lambda: _tone(0.08, 240, 150, 60) + _hiss(0.08, 14, 70) / 2, 0.4),
}
NAMES = tuple(_RECIPES)


def samples(name: str) -> NDArray[np.int16]:
    """One of `NAMES` as mono samples at `RATE`."""
    recipe, volume = _RECIPES[name]
    wave = recipe()
    count = np.arange(wave.size)
    wave *= np.minimum(1, np.minimum(count / 20, count[::-1] / 200))  # no click at either end
    return np.asarray(wave / np.abs(wave).max() * volume * _MAX_VOLUME * 32767, dtype=np.int16)


def _wav_file(name: str) -> BytesIO:
    """A sound as a WAV file, which the mixer converts to whatever the sound card takes."""
    file = BytesIO()
    with wav.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, 0, "NONE", ""))
        writer.writeframes(samples(name).tobytes())
    return BytesIO(file.getvalue())


@contextmanager
def _silenced_stderr() -> Iterator[None]:
    """Discard standard error, to which sound drivers write their complaints directly."""
    if sys.__stderr__ is None:
        yield
        return
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


class Speaker:
    """Plays the sounds. It opens the sound card only for the first one."""

    def __init__(self, muted: bool = False) -> None:
        self.muted = muted
        self._absent = False
        self._sounds: dict[str, pygame.mixer.Sound] = {}

    def play(self, name: str) -> bool:
        """Start one of `NAMES`, and return whether it can be heard."""
        if self.muted or not self._ready():
            return False
        if name not in self._sounds:
            self._sounds[name] = pygame.mixer.Sound(_wav_file(name))
        self._sounds[name].stop()  # twenty blows at once are no louder than one
        self._sounds[name].play()
        return True

    def _ready(self) -> bool:
        if not self._absent and not pygame.mixer.get_init():
            self._sounds.clear()
            try:
                with _silenced_stderr():
                    pygame.mixer.init()
            except pygame.error:
                self._absent = True
        return not self._absent
