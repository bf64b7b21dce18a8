"""Words for the limits that weather and prizes put on a figure (H2, H5)."""

from typing import Any

from skirmish.engine.battle import AnyBattle
from skirmish.engine.prizes import carried_by
from skirmish.tabletop.figures import Figure
from skirmish.text import length_text


def range_note(battle: AnyBattle, usual_range: float) -> str:
    """The weather that shortens a range, such as " (fog)", or "" if none does."""
    reach, weather = battle.max_range(usual_range), battle.scenario.weather_with(battle.items)
    names = [each.title for each in weather if each.max_range == reach < usual_range]
    return f" ({names[0]})" if names else ""


def limit_traits(
    battle: AnyBattle, figure: Figure[Any], move: float, shot: float, *, flies: bool = False
) -> tuple[str, ...]:
    """The lines of a figure's card for its prize, and for any limit on its usual move and range."""
    carried, grid = carried_by(battle, figure.id), battle.map.grid
    traits = [f"Carries {carried[1].name}"] if carried else []
    if (limit := battle.max_move(figure, flies)) < move:
        traits.append(f"Moves {length_text(limit, grid)} at most")
    if note := range_note(battle, shot):
        traits.append(f"Shots reach {length_text(battle.max_range(shot), grid)}{note}")
    return tuple(traits)
