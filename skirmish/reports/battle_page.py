"""The battle report as one web page that needs no other file and runs no script."""

import base64
from collections.abc import Callable, Collection
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any

from skirmish.engine.scenario import Scenario
from skirmish.games import game_named
from skirmish.reports.battle import BattleReport, FigureStats, SideReport, make_report
from skirmish.reports.web_page import chart, document, row, table
from skirmish.session.tasks import Task, as_part, complete
from skirmish.storage.files.writing import write_bytes
from skirmish.storage.saves.record import Record, apply_changes
from skirmish.tabletop.figures import Figure
from skirmish.tabletop.seats import HUMAN
from skirmish.text import percent, title_of_key

# Paints the table with those figures on it, as PNG or JPEG.
Draw = Callable[[Scenario, Collection[Figure[Any]]], bytes]
# A turn, and the figures on the table at its end.
_Position = tuple[int, Collection[Figure[Any]]]

MOST_PICTURES = 40
_MOST_DOTS = 50  # a chart of more turns has a dot only for each turn with a loss
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 880, 50, 290  # of the chart's plot


def write_page(record: Record, path: Path, draw: Draw) -> Task[None]:
    """A task that writes the page. If it is stopped, nothing is written."""
    write_bytes(path, (yield from _make_page(record, draw)).encode())


def page(record: Record, draw: Draw) -> str:
    return complete(_make_page(record, draw))


def _make_page(record: Record, draw: Draw) -> Task[str]:
    report = yield from as_part(make_report(record), 0, 0.2)
    positions = yield from as_part(_positions(record), 0.2, 0.3)
    turns = yield from as_part(_turns(record.scenario, positions, report, draw), 0.3, 1)
    title, outcome = escape(record.scenario.name), report.outcome
    winner = f" side{outcome.winner}" if outcome and outcome.winner is not None else ""
    moved = "Squares" if record.scenario.map.grid else "Inches"
    body = f"""<header>
<p class="kicker">{escape(game_named(record.scenario.rules).title)} · battle report</p>
<h1>{title}</h1>
<p class="verdict{winner}">{escape(report.verdict)}</p>
<p class="muted">{escape(outcome.text if outcome else f"It stands in turn {report.turns}")}</p>
<p class="briefing">{escape(record.scenario.briefing)}</p>
</header>
{_pair(report, lambda side: _summary(side, report.unit))}
<h2>Losses by turn</h2>
<div class="card">{_chart(report)}</div>
<h2>Turn by turn</h2>
<div class="turns">{turns}</div>
<h2>What each figure did</h2>
{_pair(report, lambda side: _deeds(side, moved))}
<h2>Luck</h2>
{_pair(report, _luck)}"""
    return document(f"{record.scenario.name}: a battle report", body)


def _pair(report: BattleReport, content: Callable[[SideReport], str]) -> str:
    cards = (
        f'<section class="card side{number}"><h3>{escape(side.name)}</h3>{content(side)}</section>'
        for number, side in enumerate(report.sides)
    )
    return '<div class="pair">' + "\n".join(cards) + "</div>"


def _summary(side: SideReport, unit: str) -> str:
    player = "a person" if side.player == HUMAN else f"the computer ({side.player})"
    notes = [side.luck.text]
    if hero := side.best_figure:
        notes.insert(0, f"Best in the field: {hero.figure.label}, with {hero.harm}")
    return (
        f'<p class="muted">Played by {escape(player)}</p>'
        f'<p><span class="big">{side.lost[-1]}</span> of {side.fielded} {unit} lost</p>'
        + "".join(f"<p>{escape(note)}</p>" for note in notes)
    )


def _chart(report: BattleReport) -> str:
    """Each side's losses so far, as a share of what it fielded."""
    turns = max(1, report.turns)

    def x(turn: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * turn / turns, 1)

    def y(share: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * share, 1)

    parts = [
        f'<line x1="{_LEFT}" x2="{_RIGHT}" y1="{y(share)}" y2="{y(share)}"/>'
        f'<text x="24" y="{y(share) + 5}">{share:.0%}</text>'
        for share in (0, 0.25, 0.5, 0.75, 1)
    ]
    parts += [
        f'<text x="{x(turn)}" y="{_BOTTOM + 26}">{turn or "Start"}</text>'
        for turn in range(0, turns + 1, 1 + turns // 25)
    ]
    for number, side in enumerate(report.sides):
        spots = [(x(turn), y(lost / max(1, side.fielded))) for turn, lost in enumerate(side.lost)]
        left = _LEFT + number * 420
        parts += [
            f'<g class="side{number}"><polyline points="{left},15 {left + 34},15"/>',
            f'<text class="key" x="{left + 44}" y="20">{escape(side.name[:45])}</text>',
            f'<polyline points="{" ".join(f"{east},{south}" for east, south in spots)}"/>',
            *(
                f'<circle cx="{east}" cy="{south}" r="4.5">'
                f"<title>{lost} of {side.fielded} {report.unit}</title></circle>"
                for turn, ((east, south), lost) in enumerate(zip(spots, side.lost, strict=True))
                if turns <= _MOST_DOTS or not turn or lost != side.lost[turn - 1]
            ),
            "</g>",
        ]
    return chart("The share of each army lost by the end of each turn", 326, parts)


def _turns(
    scenario: Scenario, positions: list[_Position], report: BattleReport, draw: Draw
) -> Task[str]:
    """A picture of each position, or of evenly spaced ones if there are too many."""
    last, count = len(positions) - 1, min(len(positions), MOST_PICTURES)
    parts, untold = [], 0  # the first position that no caption has covered
    for shown in (number * last // max(1, count - 1) for number in range(count)):
        (first, _), (turn, figures) = positions[untold], positions[shown]
        picture = draw(scenario, figures)
        kind = "png" if picture.startswith(b"\x89PNG") else "jpeg"
        source = f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"
        title = f"Turn {turn}" if first == turn else f"Turns {first} to {turn}"
        title = title if turn else "Deployment"
        story = _story(report, range(first, turn + 1))
        parts.append(
            f'\n<figure><img src="{source}" alt="The table after {title.lower()}">'
            f"<figcaption><h3>{title}</h3>{story}</figcaption></figure>"
        )
        untold = shown + 1
        yield len(parts) / count
    return "".join(parts)


def _positions(record: Record) -> Task[list[_Position]]:
    """The figures after each turn, but for turns in which nobody moved or was hurt."""
    figures: dict[str, Figure[Any]] = {}
    positions: list[_Position] = []
    before, turns = None, max(1, record.turn)
    for turn, lines in groupby(record.lines(), key=lambda line: line.turn):
        for line in lines:
            apply_changes(figures, line.changes)
        after = [(each.id, each.at, each.wounds) for each in figures.values()]
        if after != before:
            positions.append((turn, tuple(figures.values())))
        before = after
        yield turn / turns
    return positions


def _story(report: BattleReport, turns: range) -> str:
    sentences = []
    for number, side in enumerate(report.sides):
        gone = [each for each in side.figures if each.fate and each.turn in turns]
        fates = {
            fate: ", ".join(each.figure.label for each in gone if each.fate == fate)
            for fate in ("slain", "fled", "escaped")
        }
        if told := "; ".join(f"{who} {fate}" for fate, who in fates.items() if who):
            sentences.append(
                f'<p class="side{number}"><b>{escape(side.name)}</b>: {escape(told)}</p>'
            )
    quiet = "No losses" if turns[-1] else "The armies take the field"
    return "".join(sentences) or f'<p class="muted">{quiet}</p>'


def _deeds(side: SideReport, moved: str) -> str:
    def deeds_row(each: FigureStats) -> str:
        counts = (
            number or "·" for number in (round(each.moved), each.attacks, each.hits, each.kills)
        )
        return row((each.figure.label, *counts, each.ending), "gone" if each.fate else "")

    titles = ("Figure", moved, "Attacks", "Hits", "Kills", "Fate")
    return table(titles, map(deeds_row, side.figures), "deeds")


def _luck(side: SideReport) -> str:
    if not side.luck.rolls:
        return f"<p>{side.luck.text}</p>"
    lucks = {title_of_key(name): each for name, each in side.luck_by_roll.items()}
    rows = (
        row((name, luck.rolls, luck.passed, f"{luck.expected:.1f}", _signed(luck.surplus)))
        for name, luck in (*lucks.items(), ("In all", side.luck))
    )
    return (
        f"<p><b>{side.luck.word}.</b> Better than {percent(side.luck.rank)} "
        "of all tries at these rolls.</p>"
        + table(("Roll", "Made", "Passed", "Expected", "Luck"), rows, "luck")
    )


def _signed(number: float) -> str:
    return f"{number:+z.1f}".replace("-", "−")
