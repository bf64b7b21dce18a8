"""Drives a battle in the real window. A place is a figure's id, or a point in inches."""

from dataclasses import replace

import pygame

from skirmish.engine.prompts import Moving
from skirmish.geometry.map import Map
from skirmish.rules.fantasy.profile import FantasyProfile
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.menus.title import TitleScreen
from tests.fantasy.scene import side

SPEAR = FantasyProfile(name="Spear", move=6)
BOW = FantasyProfile(name="Bow", move=6, range=9)
OGRE = FantasyProfile(name="Ogre", move=6, wounds=4, base=2)
RIDER = FantasyProfile(name="Rider", move=12, range=9, moving_fire="full", attack_on_the_move=True)
WIZARD = FantasyProfile(name="Wizard", move=6, range=15, area=3)
SECOND = ("human", "passive")


def skirmish(south, north, areas=()):
    """A fantasy scenario from (profile, place) pairs. Their ids are a1, a2... and b1, b2..."""

    south, north = ([(profile, *at) for profile, at in army] for army in (south, north))
    sides = (side("South", "south", south), side("North", "north", north))
    table = Map("Field", areas=tuple(areas))
    return replace(catalog.load_scenario("first-clash"), map=table, sides=sides)


class TableDriver:
    def __init__(self, window, scenario, players=SECOND, seed=1, animation="instant", **more):
        if isinstance(scenario, str):
            scenario = catalog.load_scenario(scenario)
        self.window, self.gestures = window, 0
        window.app.settings = replace(window.app.settings, animation=animation, mute=True)
        window.app.push(TitleScreen())
        self.session = Session.begin(scenario, players, seed, **more)
        self.screen = window.show(BattleScreen(self.session))
        self.settle()

    def __getitem__(self, name):
        return self.battle.figures[name]

    @property
    def battle(self):
        return self.session.battle

    @property
    def prompt(self):
        return self.session.prompt

    @property
    def reports(self):
        return [line.event.report() for line in self.battle.journal]

    def pixel(self, place):
        at = self[place].at if isinstance(place, str) else place
        return self.window.screen.view.camera.pixel(at)

    def reveal(self, *places):
        """Show the whole table, as a player would, if any of these places is out of view."""
        pointer = self.window.screen.pointer
        if not (pointer.pressed or all(pointer.is_on_table(self.pixel(each)) for each in places)):
            self.window.key("f")

    def settle(self):
        """Step until the window waits for a person to decide. Any decisive die is thrown."""
        for _ in range(2000):
            waiting = self.screen.controller.is_current and not self.session.bot_to_play
            waiting &= not self.screen.view.camera.gliding
            waiting &= self.screen.big_button().label not in ("Skip", "Your go")
            if waiting or self.window.screen is not self.screen:
                return
            for worker in self.window.app.workers:
                worker.join(30)
            label, fight = self.screen.big_button().label, self.screen.playback.fight
            if label == "Throw":
                self.window.key("space")
            skipped = label == "Your go" or bool(fight and fight.stakes)
            self.window.step(0.25 * (skipped or self.window.app.settings.pace))
        raise AssertionError("The battle never came to rest")

    def point(self, place):
        self.reveal(place)
        self.window.move(self.pixel(place))

    def click(self, place, **more):
        self.reveal(place)
        self.window.click(self.pixel(place), **more)
        self._done()

    def right_click(self, place):
        self.click(place, button=pygame.BUTTON_RIGHT)

    def drag(self, *places, **more):
        self.reveal(*places)
        self.window.drag(*map(self.pixel, places), **more)
        self._done()

    def press(self, label=None):
        """Click a button: the big one, unless another is named."""
        self.window.click(label or self.screen.big_button().label)
        self._done()

    def key(self, *names, **more):
        self.window.key(*names, **more)
        self.settle()

    def picture(self, *, whole=True):
        """The pixels of the whole table, or else of the view, with the pointer off the window."""
        self.window.move((0, 0))
        self.window.post(pygame.WINDOWLEAVE)
        camera, map = self.screen.view.camera, self.battle.map
        if whole:
            self.window.key("f")
            self.window.settle()
        self.window.step(0.2)  # after a zoom, the ground is painted sharp again
        box = camera.view.pixels((0, 0, map.width, map.height)).clip(camera.uncovered)
        return pygame.image.tobytes(self.window.screenshot().subsurface(box), "RGB")

    def _done(self):
        self.gestures += 1
        self.settle()

    def advance(self, tried):
        """Send one more figure at the nearest enemy, with all that are linked to it."""
        prompt = self.prompt
        if not (isinstance(prompt, Moving) and prompt.restartable and self.battle.turn):
            return False
        fresh = [name for name in prompt.movable() if (self.battle.turn, name) not in tried]
        enemies = self.battle.armies[1 - prompt.side].values()
        if not (fresh and enemies):
            return False
        _, name, enemy = min((self[a].gap(b), a, b.id) for a in fresh for b in enemies)
        group = [name]
        if any(name in link for link in prompt.links(prompt.movable())):
            self.reveal(name)
            self.window.click(self.pixel(name))
            self.click(name)  # a double click is one gesture
            group = self.screen.tool.selected()
        tried.update((self.battle.turn, each) for each in group)
        (x, y), (to_x, to_y) = self[name].at, self[enemy].at
        near = self[name].gap(self[enemy]) < 3.5
        self.drag(name, enemy if near else (x + (to_x - x) * 0.6, y + (to_y - y) * 0.6))
        return True

    def play_out(self):
        """Play to the end with the mouse alone. Returns how many gestures each turn took."""
        tried, counts = set(), {}
        while self.prompt:
            turn, before = self.battle.turn, self.gestures
            if not self.advance(tried):
                self.press()
            counts[turn] = counts.get(turn, 0) + self.gestures - before
        self.window.step()
        return counts
