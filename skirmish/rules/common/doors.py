"""Opening doors (T10)."""

from collections.abc import Iterable
from dataclasses import replace

from skirmish.engine.battle import AnyBattle
from skirmish.engine.display import Preview, Tip, TipRow
from skirmish.geometry.map import Area
from skirmish.rules.common.events import FigureEvent
from skirmish.rules.common.move_planner import PlannedMove


def doors_opened_by(battle: AnyBattle, plan: PlannedMove) -> list[int]:
    """The closed doors that a move ends against, by their places among the map's areas."""
    return battle.terrain.doors_touched(plan.end, plan.figure.radius) if plan.order.stops else []


def open_doors(battle: AnyBattle, plan: PlannedMove) -> None:
    """Open the doors that a figure touches, now that it has made its move."""
    for number in doors_opened_by(battle, plan):
        words = f"opens {_name(battle.map.areas[number])}"
        event = FigureEvent(battle.figures[plan.figure.id], words, "T10")
        battle.change_map(battle.map.with_open_doors([number]), event)


def with_door_tip(battle: AnyBattle, plans: Iterable[PlannedMove], preview: Preview) -> Preview:
    """The preview of a move, with a tip that names any door that it would open."""
    doors = [number for plan in plans for number in doors_opened_by(battle, plan)]
    if not doors:
        return preview
    words = f"Opens {_name(battle.map.areas[doors[0]])}"
    if tip := preview.tip:
        return replace(preview, tip=replace(tip, rows=(*tip.rows, TipRow(words))))
    return replace(preview, tip=Tip(words, (TipRow("The move ends at the door"),)))


def _name(door: Area) -> str:
    return door.name or "the door"
