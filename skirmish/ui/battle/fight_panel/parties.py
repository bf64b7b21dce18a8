"""The names, colors and portraits by which the fight panel shows figures and armies."""

from functools import partial

from pygame import FRect, Surface, transform

from skirmish.engine.scenario import Scenario
from skirmish.tabletop.figures import Profile
from skirmish.text import capitalized
from skirmish.ui.art.palette import RAISED, Color, bright
from skirmish.ui.battle.fights.attempts import Party
from skirmish.ui.common.portrait import make_portrait
from skirmish.ui.toolkit.layout import inset
from skirmish.ui.toolkit.slow_pictures import Request
from skirmish.ui.toolkit.ui import Ui

_SMALL, _LARGE = 34, 100  # the sizes in which portraits are made; others are scaled down from them
_CORNER = 0.13  # as a share of a portrait's size
_MAX_PREPARED = 12  # profiles on a side
_PREPARE_DELAY = 1.0  # seconds, so that the table gets its own pictures first
_URGENT, _IDLE = 9, -9  # priorities

Key = tuple[int, Profile, int]  # a side, a profile and a size


class Parties:
    """A fight is over in a second, so its portraits are made beforehand and kept."""

    def __init__(self, scenario: Scenario) -> None:
        self.colors, self._scenario = scenario.colors, scenario
        self._pictures: dict[Key, Surface] = {}
        self._scale = 0.0
        self._unprepared: list[Key] = []

    def name(self, party: Party) -> str:
        return party.figure.label if party.figure else self._scenario.army_names[party.side]

    def color(self, side: int) -> Color:
        return bright(self.colors[side])

    def prepare(self, ui: Ui) -> None:
        """Have the armies' portraits made while the window has time. Call it in every frame."""
        if ui.scale != self._scale:
            self._scale, self._pictures = ui.scale, {}
            self._unprepared = [
                (number, entry.profile, size)
                for size in (_SMALL, _LARGE)
                for number, side in enumerate(self._scenario.sides)
                for entry in side.army.entries[:_MAX_PREPARED]
            ]
        while self._unprepared and self._unprepared[0] in self._pictures:
            self._unprepared.pop(0)
        for key in self._unprepared if ui.defers_pictures else ():
            if key not in self._pictures:
                ui.request(self._request(key)._replace(delay=_PREPARE_DELAY, priority=_IDLE))

    def draw_name(self, ui: Ui, box: FRect, party: Party, size: float) -> None:
        """Draw a name. If it is too long it loses its first words, and keeps any number."""
        words = self.name(party).split()
        least = 2 if words and words[-1].isdecimal() else 1
        while len(words) > least and ui.width_of(" ".join(words), size, "bold") > box.width + 1:
            words.pop(0)
        ui.text(box, capitalized(" ".join(words)), size, self.color(party.side), "bold", "center")

    def draw_portrait(self, ui: Ui, box: FRect, party: Party) -> None:
        """Draw a portrait in a frame of its side's color. An army shows its first figure."""
        ui.panel(box, self.color(party.side), None, box.width * _CORNER + 1)
        inner, army = inset(box, 2), self._scenario.sides[party.side].army
        profile = party.figure.profile if party.figure else army.entries[0].profile
        key = (party.side, profile, _SMALL if inner.width <= _SMALL else _LARGE)
        if key not in self._pictures:
            ui.request(self._request(key))
        if picture := self._pictures.get(key):
            pixels = ui.px(inner)
            ui.surface.blit(transform.smoothscale(picture, pixels.size), pixels)
        else:
            ui.panel(inner, RAISED, None, inner.width * _CORNER)

    def _request(self, key: Key) -> Request:
        side, profile, size = key
        pixels = round(size * self._scale)
        colors, small = self.colors[side], size == _SMALL
        make = partial(make_portrait, profile, colors, pixels, pixels * _CORNER, small)
        keep = partial(self._pictures.__setitem__, key)
        return Request((Parties, key, pixels), make, keep, priority=_URGENT)
