"""A free table of 200 pieces under the pointer, in seconds of CPU time."""

from dataclasses import replace
from functools import partial
from statistics import median

import pygame

from benchmarks.frames import FULL_HD, TableWindow, nearly_worst, spiral, times_of
from skirmish.engine.scenario import Scenario
from skirmish.session.session import Session
from skirmish.storage import catalog
from skirmish.tabletop.armies import Entry
from skirmish.ui.free.screen import FreeScreen

_UNIT_SIZE = 10


def crowd(pieces: int = 200) -> Scenario:
    """`harvest-moor` with that many pieces, in units of ten on round, oval and oblong bases."""
    scenario, sides = catalog.load_scenario("harvest-moor"), []
    for side in scenario.sides:
        kinds = [each.profile for each in side.army.entries if each.count > 1]
        entries = tuple(
            Entry(replace(kinds[number % len(kinds)], unit=f"Unit {number}"), _UNIT_SIZE)
            for number in range(pieces // 2 // _UNIT_SIZE)
        )
        sides.append(replace(side, army=replace(side.army, entries=entries), zone=()))
    return replace(scenario, sides=tuple(sides), briefing="")


def window(size: tuple[int, int] = FULL_HD, pieces: int = 200) -> TableWindow:
    session = Session.begin(crowd(pieces), seed=1, autosave=False)
    assert len(session.battle.figures) == pieces
    return TableWindow(FreeScreen(session), size)


def drag_frame_seconds(size: tuple[int, int] = FULL_HD, pieces: int = 200) -> float:
    """A whole frame while a unit is dragged over and round the others; the 95th percentile."""
    table = window(size, pieces)
    table.pick_up(held := table.screen.battle.figures["a1"])
    spots = spiral((held.at[0], held.at[1] - 6))
    return nearly_worst(times_of(partial(table.send, pygame.MOUSEMOTION, at) for at in spots))


def drop_seconds(pieces: int = 200) -> float:
    """The frame in which a unit is put down; the median over a side's units."""
    table, times = window(pieces=pieces), []
    for figure in list(table.screen.battle.armies[0].values())[::_UNIT_SIZE]:
        table.pick_up(figure)
        table.send(pygame.MOUSEMOTION, to := (figure.at[0], figure.at[1] - 3))
        times += times_of([partial(table.send, pygame.MOUSEBUTTONUP, to)])
    return median(times)
