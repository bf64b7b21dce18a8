"""A replay written out: as text for people, and as JSON for programs."""

import json
from collections.abc import Iterator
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


def verdict(scenario: Scenario, outcome: Outcome | None) -> str:
    if outcome is None:
        return "The battle is not over"
    turns = counted(outcome.turns, "turn")
    if outcome.winner is None:
        return f"A draw after {turns}"
    return f"Victory for {scenario.army_names[outcome.winner]} after {turns}"


def as_text(replay: Replay) -> Iterator[str]:
    names, players = replay.scenario.army_names, replay.record.settings.players
    yield f"{replay.scenario.name} ({replay.game.title})"
    yield f"{names[0]} ({players[0]}) against {names[1]} ({players[1]})"
    turn, phase = -1, ""
    for step in replay.steps:
        if step.turn != turn:
            yield f"\nTurn {step.turn}" if step.turn else "\nDeployment"
        if step.turn and (step.turn, step.phase) != (turn, phase):
            yield f"  {replay.game.phases.get(step.phase, step.phase)}"
        turn, phase = step.turn, step.phase
        yield f"    {step.text}"
    ending = verdict(replay.scenario, replay.outcome)
    yield f"\n{ending}: {replay.outcome.text}" if replay.outcome else f"\n{ending}"


def as_json(replay: Replay) -> Iterator[str]:
    """One JSON value, in pieces: each step lists every figure, so the whole can be gigabytes."""
    table = replay.scenario.map
    ground = map_data(replace(table, underlay=None))
    shown: dict[int, str] = {}  # most figures are the same from one step to the next

    def figure_text(figure: Figure[Any]) -> str:
        if id(figure) not in shown:
            shown[id(figure)] = json.dumps(_figure(table, figure))
        return shown[id(figure)]

    battle = {
        "rules": replay.game.name,
        "table": ground | {"areas": ground.get("areas", [])},
        "result": _result(replay.outcome),
    }
    yield _up_to_list(battle, "steps")
    for number, (step, figures) in enumerate(replay.walk()):
        told = {
            "turn": step.turn,
            "phase": step.phase,
            "text": step.text,
            "rolls": [_roll(roll) for roll in step.report.rolls],
            "moves": [
                {"figure": move.figure, "path": [_spot(table, at) for at in move.path]}
                for move in step.report.moves
            ],
        }
        yield ", " * bool(number) + _up_to_list(told, "figures")
        yield ", ".join(map(figure_text, figures.values())) + _CLOSING
    yield _CLOSING


def _up_to_list(data: dict[str, Any], key: str) -> str:
    """An object as far as the first item of a list, which is its last value."""
    return json.dumps(data | {key: []}).removesuffix(_CLOSING)


def _result(outcome: Outcome | None) -> dict[str, Any] | None:
    if outcome is None:
        return None
    return {"winner": outcome.winner, "reason": outcome.reason, "turns": outcome.turns}


def _spot(table: Map, at: Point) -> Point:
    return square_at(at) if table.grid else at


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


def _figure(table: Map, figure: Figure[Any]) -> dict[str, Any]:
    x, y = _spot(table, figure.at)
    return {
        "id": figure.id,
        "side": figure.side,
        "name": figure.profile.name,
        "x": x,
        "y": y,
        "base": figure.radius * 2,
        "wounds": figure.wounds,
    }
