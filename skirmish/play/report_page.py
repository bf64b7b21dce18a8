"""The battle report as one web page that needs no other file and runs no script."""

import base64
from collections.abc import Callable, Collection, Iterator
from html import escape
from pathlib import Path
from typing import Any

from skirmish.engine.display import percent, spoken
from skirmish.engine.scenario import Scenario
from skirmish.engine.state import Figure
from skirmish.files.saves.record import Record
from skirmish.files.writing import write_bytes
from skirmish.games import HUMAN
from skirmish.play.replay import Replay
from skirmish.play.report import BattleReport, Deeds, SideReport, report_of
from skirmish.play.web_page import chart, document, row, table

# Paints the table with those figures on it, as PNG or JPEG.
Draw = Callable[[Scenario, Collection[Figure[Any]]], bytes]

_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 880, 50, 290  # of the chart's plot


def write_page(record: Record, path: Path, draw: Draw) -> None:
    write_bytes(path, page(record, draw).encode())


def page(record: Record, draw: Draw) -> str:
    report, replay = report_of(record), Replay(record)
    title, outcome = escape(record.scenario.name), report.outcome
    winner = f" side{outcome.winner}" if outcome and outcome.winner is not None else ""
    moved = "Squares" if record.scenario.map.grid else "Inches"
    body = f"""<header>
<p class="kicker">{escape(replay.game.title)} · battle report</p>
<h1>{title}</h1>
<p class="verdict{winner}">{escape(report.verdict)}</p>
<p class="muted">{escape(outcome.text if outcome else f"It stands in turn {report.turns}")}</p>
<p class="briefing">{escape(record.scenario.briefing)}</p>
</header>
{_pair(report, lambda side: _summary(side, report.unit))}
<h2>Losses by turn</h2>
<div class="card">{_chart(report)}</div>
<h2>Turn by turn</h2>
<div class="turns">{"".join(_turns(replay, report, draw))}</div>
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
    if hero := side.hero:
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
                for (east, south), lost in zip(spots, side.lost, strict=True)
            ),
            "</g>",
        ]
    return chart("The share of each army lost by the end of each turn", 326, parts)


def _turns(replay: Replay, report: BattleReport, draw: Draw) -> Iterator[str]:
    for turn, figures in _positions(replay):
        picture = draw(replay.scenario, figures)
        kind = "png" if picture.startswith(b"\x89PNG") else "jpeg"
        source = f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"
        title = f"Turn {turn}" if turn else "Deployment"
        yield (
            f'\n<figure><img src="{source}" alt="The table after {title.lower()}">'
            f"<figcaption><h3>{title}</h3>{_story(report, turn)}</figcaption></figure>"
        )


def _positions(replay: Replay) -> Iterator[tuple[int, Collection[Figure[Any]]]]:
    """The figures after each turn, but for turns in which nobody moved or was hurt."""
    ends, before = [*list(replay.turn_starts.values())[1:], len(replay.steps)], None
    for turn, end in zip(replay.turn_starts, ends, strict=True):
        figures = replay.figures_at(end - 1).values()
        after = [(each.id, each.at, each.wounds) for each in figures]
        if after != before:
            yield turn, figures
        before = after


def _story(report: BattleReport, turn: int) -> str:
    sentences = []
    for number, side in enumerate(report.sides):
        gone = [each for each in side.figures if each.turn == turn]
        fates = {
            fate: ", ".join(each.figure.label for each in gone if each.fate == fate)
            for fate in ("slain", "fled", "escaped")
        }
        if told := "; ".join(f"{who} {fate}" for fate, who in fates.items() if who):
            sentences.append(
                f'<p class="side{number}"><b>{escape(side.name)}</b>: {escape(told)}</p>'
            )
    quiet = "No losses" if turn else "The armies take the field"
    return "".join(sentences) or f'<p class="muted">{quiet}</p>'


def _deeds(side: SideReport, moved: str) -> str:
    def deeds_row(each: Deeds) -> str:
        counts = (
            number or "·" for number in (round(each.moved), each.attacks, each.hits, each.kills)
        )
        return row((each.figure.label, *counts, each.ending), "gone" if each.fate else "")

    titles = ("Figure", moved, "Attacks", "Hits", "Kills", "Fate")
    return table(titles, map(deeds_row, side.figures), "deeds")


def _luck(side: SideReport) -> str:
    if not side.luck.rolls:
        return f"<p>{side.luck.text}</p>"
    lucks = {spoken(name): each for name, each in side.luck_by_roll.items()}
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
