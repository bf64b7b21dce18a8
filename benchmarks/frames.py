"""The battle screen under the pointer: frames, routes and overlays, in seconds of CPU time."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median, quantiles

import pygame
from pygame import Event

from skirmish.engine.display import Drag
from skirmish.engine.scenario import Scenario
from skirmish.geometry.terrain import terrain_of
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.storage.settings import Settings
from skirmish.tabletop.armies import Entry
from skirmish.ui.battle.screen import BattleScreen
from skirmish.ui.battle.table_screen import TableScreen
from skirmish.ui.toolkit.app import App

FULL_HD, DENSE = (1920, 1080), (2880, 1800)
_SPACING = 1.4


def crowd(figures: int) -> Scenario:
    """`first-clash` with that many figures in all, drawn up in ranks 4 inches apart."""
    scenario = catalog.load_scenario("first-clash")
    terrain, sides = terrain_of(scenario.map), []
    files = range(-12, 13) if figures > 100 else range(-6, 7)
    for side, way in zip(scenario.sides, (1, -1), strict=True):
        spots = (
            (18 + x * _SPACING, 18 + way * (2.5 + y * _SPACING)) for y in range(11) for x in files
        )
        places = tuple(at for at in spots if terrain.has_room(at, 0.5))[: figures // 2]
        small = [profile for profile in side.army.profiles if profile.base == 1]
        entries = tuple(Entry(small[number % len(small)]) for number in range(len(places)))
        sides.append(replace(side, army=replace(side.army, entries=entries), places=places))
    return replace(scenario, sides=(sides[0], sides[1]))


class TableWindow:
    """A table's screen, drawing on a plain surface."""

    def __init__(self, screen: TableScreen, size: tuple[int, int]) -> None:
        pygame.display.init()  # for the state of the keys
        self.app = App(pygame.Surface(size), Settings(mute=True))
        self.screen = screen
        self.app.push(self.screen)
        self.app.ui.defers_pictures = True  # as in the running window
        self.finish_pictures()

    def finish_pictures(self) -> None:
        """Step until the view is at rest, and has all its pictures."""
        self.app.step([], 1)
        while self.app.ui.missing_pictures or self.app.timeout == 0:
            for worker in self.app.workers:
                worker.join()
            time.sleep(min(self.app.timeout or 0, 0.05))
            self.app.step([], 0.25)

    def send(self, kind: int, at: tuple[float, float]) -> None:
        pos = tuple(map(round, self.screen.view.camera.pixel(at)))
        self.app.step([Event(kind, pos=pos, rel=(0, 0), button=1, buttons=(1, 0, 0))], 0)

    def pick_up(self, figure) -> None:
        self.send(pygame.MOUSEBUTTONDOWN, figure.at)
        self.send(pygame.MOUSEMOTION, (figure.at[0] + 1, figure.at[1]))

    def press(self, key: int) -> None:
        self.app.step([Event(pygame.KEYDOWN, key=key, mod=0)], 0)
        self.app.step([Event(pygame.KEYUP, key=key, mod=0)], 0)


class _Table(TableWindow):
    """A battle screen at its first move."""

    def __init__(self, scenario: Scenario, size: tuple[int, int] = FULL_HD) -> None:
        self.session = Session.begin(scenario, seed=1, autosave=False)
        while not self.session.battle.turn:
            self.session.answer(self.session.prompt.proposal())
        super().__init__(BattleScreen(self.session), size)
        figures = map(self.session.battle.figures.get, self.session.prompt.movable())
        self.nearest = sorted(figures, key=lambda each: math.dist(each.at, (18, 18)))


def times_of(deeds: Iterable[Callable[[], object]]) -> list[float]:
    times = []
    for deed in deeds:
        start = time.thread_time()
        deed()
        times.append(time.thread_time() - start)
    return times


def nearly_worst(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]


def spiral(center: tuple[float, float], steps: int = 200) -> list[tuple[float, float]]:
    turns = [(0.5 + 7 * step / steps, step / 9) for step in range(steps)]
    return [(center[0] + out * math.cos(a), center[1] + out * math.sin(a)) for out, a in turns]


def drag_frame_seconds(size: tuple[int, int] = FULL_HD) -> float:
    """A whole frame while a base is dragged about, its route included; the 95th percentile."""
    table = _Table(crowd(100), size)
    table.pick_up(held := table.nearest[0])
    return nearly_worst(
        times_of(partial(table.send, pygame.MOUSEMOTION, at) for at in spiral(held.at))
    )


def zoom_frame_seconds(window: TableWindow | None = None) -> float:
    """A frame while zooming in and out, by default among 100 figures; the 95th percentile."""
    table = window or _Table(crowd(100))

    def zoom(steps: float) -> None:
        table.screen.view.camera.zoom_at((FULL_HD[0] / 2, FULL_HD[1] / 2), steps)
        table.app.step([], 1 / 60)

    # In and out by uneven steps, as a trackpad gives them, so that no size is seen twice.
    random = Random(1)
    steps = [way * random.uniform(0.2, 0.6) for way in ([1] * 20 + [-1] * 16) * 3]
    return nearly_worst(times_of(partial(zoom, each) for each in steps))


def glide_frame_seconds(figures: int = 100) -> float:
    """A frame while the view glides between close and wide views; the 95th percentile."""
    table, times = _Table(crowd(figures)), []
    camera = table.screen.view.camera
    camera.following = False
    for at, around in (((12, 18), 6), ((18, 18), 14), ((24, 16), 8), ((18, 20), 11)):
        camera.glide_to(camera.framing([at], around))
        while camera.gliding:
            times += times_of([partial(table.app.step, [], 1 / 60)])
        table.finish_pictures()
    return nearly_worst(times)


def fight_frame_seconds(frames: int = 400) -> float:
    """A frame in which shots or blows are shown, between two bots; the 95th percentile."""
    table, times = _Table(catalog.load_scenario("first-clash")), []
    table.session.set_players(("recruit", "recruit"))
    while len(times) < frames and table.session.prompt:
        for worker in table.app.workers:
            worker.join()
        fighting = table.screen.playback.fight
        frame = times_of([partial(table.app.step, [], 1 / 30 if fighting else 0.2)])
        times += frame if fighting else []
    return nearly_worst(times)


def route_seconds(figures: int = 100) -> float:
    """The preview of a drag in a crowd; the 95th percentile."""
    table, random = _Table(crowd(figures)), Random(1)
    drags = [
        Drag((figure.id,), at)
        for figure in table.nearest[:20]
        for at in random.sample(spiral(figure.at), 15)
    ]
    return nearly_worst(times_of(partial(table.session.prompt.preview, drag) for drag in drags))


def reach_overlay_seconds() -> float:
    """The frame in which a base is picked up and its reach lights; the median over an army."""
    table, times = _Table(catalog.load_scenario("first-clash")), []
    for figure in table.nearest:
        table.send(pygame.MOUSEBUTTONDOWN, figure.at)
        times += times_of([partial(table.send, pygame.MOUSEBUTTONUP, figure.at)])
        table.press(pygame.K_ESCAPE)
    return median(times)


def threat_overlay_seconds(turns: int = 5) -> float:
    """The frame in which every enemy's threat appears; the median over a battle's first turns."""
    table, times = _Table(catalog.load_scenario("first-clash")), []
    session = table.session
    for turn in range(1, turns + 1):
        session.set_players(("recruit", "recruit"))
        while session.prompt and session.battle.turn < turn:
            session.play_bot()
        session.set_players(("human", "human"))
        table.screen.controller.skip()
        key = Event(pygame.KEYDOWN, key=pygame.K_t, mod=0)
        times += times_of([partial(table.app.step, [key], 0)])
        table.press(pygame.K_t)
    return median(times)
