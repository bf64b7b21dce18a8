"""A replay written out: as text for people, and as JSON for programs."""

import json
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from skirmish.engine.scenario import Scenario
from skirmish.engine.state import Outcome
from skirmish.geometry.map import Map, square_at
from skirmish.geometry.points import Point
from skirmish.session.replay import Replay
from skirmish.storage.formats.maps import map_data
from skirmish.tabletop.events import Rolled
from skirmish.tabletop.figures import Figure
from skirmish.text import counted

_CLOSING = "]}"


def verdict(scenario: Scenario, outcome: Outcome | None, people: Collection[int] = ()) -> str:
    """A battle's result in a few words. It is a defeat if the `people` all played other sides."""
    if outcome is None:
        return "The battle is not over"
    turns = counted(outcome.turns, "turn")
    if outcome.winner is None:
        return f"A draw after {turns}"
    if people and outcome.winner not in people:
        return f"Defeat for {scenario.army_names[min(people)]} after {turns}"
    return f"Victory for {scenario.army_names[outcome.winner]} after {turns}"


def as_text(replay: Replay) -> Iterator[str]:
    names, players = replay.scenario.army_names, replay.record.settings.players
    yield f"{replay.scenario.name} ({replay.game.title})"
    yield " against ".join(
        f"{name} ({player})" for name, player in zip(names, players, strict=True)
    )
    turn, phase = -1, ""
    for step in replay.steps:
        if step.turn != turn:
            yield f"\nTurn {step.turn}" if step.turn else "\nDeployment"
        if step.turn and step.phase and (step.turn, step.phase) != (turn, phase):
            yield f"  {replay.game.phases.get(step.phase, step.phase)}"
        turn, phase = step.turn, step.phase
        yield f"    {step.text}"
    ending = verdict(replay.scenario, replay.outcome)
    yield f"\n{ending}: {replay.outcome.text}" if replay.outcome else f"\n{ending}"


def as_json(replay: Replay) -> Iterator[str]:
    """A replay as JSON, in pieces. Each step lists every figure, so the whole can be gigabytes."""
    table_map = replay.scenario.map
    map_json = map_data(replace(table_map, underlay=None))
    map_json = map_json | {"areas": map_json.get("areas", [])}
    battle = {"rules": replay.game.name, "table": map_json, "result": result_data(replay.outcome)}
    yield _open_list(battle, "steps")
    texts: dict[str, str] = {}  # of the figures, most of which a step leaves as they are
    for number, (step, figures) in enumerate(replay.walk()):
        changed = figures.keys() & (replay.lines[step.line].changes if number else figures)
        texts |= {each: json.dumps(_figure(table_map, figures[each])) for each in changed}
        step_json = {
            "turn": step.turn,
            "phase": step.phase,
            "text": step.text,
            "rolls": [_roll(roll) for roll in step.report.rolls],
            "moves": [
                {"figure": move.figure, "path": [_coordinates(table_map, at) for at in move.path]}
                for move in step.report.moves
            ],
        }
        yield (", " if number else "") + _open_list(step_json, "figures")
        yield ", ".join(texts[figure_id] for figure_id in figures) + _CLOSING
    yield _CLOSING


def _open_list(data: dict[str, Any], key: str) -> str:
    """The JSON of an object whose last value is a list, up to where that list's items begin."""
    return json.dumps(data | {key: []}).removesuffix(_CLOSING)


def result_data(outcome: Outcome | None) -> dict[str, Any] | None:
    if outcome is None:
        return None
    return {"winner": outcome.winner, "reason": outcome.reason, "turns": outcome.turns}


def _coordinates(table_map: Map, at: Point) -> Point:
    return square_at(at) if table_map.grid else at


def _roll(roll: Rolled) -> dict[str, Any]:
    return {
        "for": roll.purpose,
        "side": roll.side,
        "figure": roll.figure,
        "target": roll.target,
        "needs": roll.needs,
        "dice": roll.dice,
        "passed": roll.passed,
    }


def _figure(table_map: Map, figure: Figure[Any]) -> dict[str, Any]:
    x, y = _coordinates(table_map, figure.at)
    return {
        "id": figure.id,
        "side": figure.side,
        "name": figure.profile.name,
        "x": x,
        "y": y,
        "base": figure.radius * 2,
        "wounds": figure.wounds,
    }
