"""The battle report as a web page, with a picture of the table after each turn."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from skirmish.engine.scenario import Scenario
from skirmish.games import ruleset_named
from skirmish.geometry.map import Map
from skirmish.reports.battle import BattleReport, losses_chart, make_report
from skirmish.reports.chart import SERIES_COLORS
from skirmish.reports.web_page import data_url, portrait_url, render
from skirmish.storage.files.writing import write_bytes
from skirmish.storage.saves.record import Record, apply_changes
from skirmish.tabletop.events import items_after
from skirmish.tabletop.figures import Figure, Profile
from skirmish.tabletop.items import Items
from skirmish.tasks import Task, as_part, complete

# Draws a scenario's table with some figures and items on it, as PNG or JPEG.
Draw = Callable[[Scenario, Collection[Figure[Any]], Items], bytes]
# A turn, and the map, the figures and the items at its end.
_TurnEnd = tuple[int, Map, Collection[Figure[Any]], Items]

MAX_PICTURES = 40


class _Portrait(NamedTuple):
    number: int  # a style of the page holds the picture once, for all the figures that show it
    url: str


class _TurnPicture(NamedTuple):
    turns: range  # that its caption covers
    content: bytes

    @property
    def title(self) -> str:
        first, last = self.turns[0], self.turns[-1]
        if not last:
            return "Deployment"
        return f"Turn {last}" if first == last else f"Turns {first} to {last}"

    @property
    def url(self) -> str:
        return data_url(self.content)


def write_page(record: Record, path: Path, draw: Draw) -> Task[None]:
    """A task that writes the page. If it is stopped, nothing is written."""
    write_bytes(path, (yield from _make_page(record, draw)).encode())


def page(record: Record, draw: Draw) -> str:
    return complete(_make_page(record, draw))


def _make_page(record: Record, draw: Draw) -> Task[str]:
    report = yield from as_part(make_report(record), 0, 0.2)
    turn_ends = yield from as_part(_turn_ends(record), 0.2, 0.3)
    portraits = yield from as_part(_portraits(record.scenario, report), 0.3, 0.4)
    pictures = yield from as_part(_pictures(record.scenario, turn_ends, draw), 0.4, 1)
    return render(
        "battle.html",
        scenario=record.scenario,
        game=ruleset_named(record.scenario.rules),
        report=report,
        losses=losses_chart(report, as_share=True),
        pictures=pictures,
        portraits=portraits,
        colors=SERIES_COLORS,
    )


def _portraits(scenario: Scenario, report: BattleReport) -> Task[list[dict[Profile, _Portrait]]]:
    """The portrait of each kind of figure, for each side."""
    from skirmish.storage.images.portraits import appearance_of  # slow to load

    figures = (each.figure for side in report.sides for each in side.figures)
    kinds = dict.fromkeys((each.side, each.profile) for each in figures)
    portraits: list[dict[Profile, _Portrait]] = [{} for _ in report.sides]
    drawn: dict[Hashable, _Portrait] = {}
    for number, (side, profile) in enumerate(kinds):
        if (key := (side, appearance_of(profile))) not in drawn:
            drawn[key] = _Portrait(number, portrait_url(profile, scenario.colors[side]))
        portraits[side][profile] = drawn[key]
        yield number / len(kinds)
    return portraits


def _turn_ends(record: Record) -> Task[list[_TurnEnd]]:
    """The figures after each turn, but for turns in which no figure or item changed."""
    figures: dict[str, Figure[Any]] = {}
    turn_ends: list[_TurnEnd] = []
    before, turns = None, max(1, record.turn)
    table_map, items = record.scenario.map, record.scenario.first_items
    for turn, lines in groupby(record.lines(), key=lambda line: line.turn):
        for line in lines:
            apply_changes(figures, line.changes)
            table_map = line.map or table_map
            items = items_after((line,), items) if line.items else items
        after = [(each.id, each.at, each.wounds) for each in figures.values()], items
        if after != before:
            turn_ends.append((turn, table_map, tuple(figures.values()), items))
        before = after
        yield turn / turns
    return turn_ends


def _pictures(scenario: Scenario, ends: list[_TurnEnd], draw: Draw) -> Task[list[_TurnPicture]]:
    """A picture of each turn's end, or of evenly spaced ones if there are too many."""
    count = min(len(ends), MAX_PICTURES)
    pictures, first = [], 0  # the first end that no caption has covered
    for shown in (number * (len(ends) - 1) // max(1, count - 1) for number in range(count)):
        turn, table_map, figures, items = ends[shown]
        picture = draw(replace(scenario, map=table_map), figures, items)
        pictures.append(_TurnPicture(range(ends[first][0], turn + 1), picture))
        first = shown + 1
        yield len(pictures) / count
    return pictures
